"""What the real command says: one line with the cause and the way out, and a site's text as text."""

import socket

from tests.safety.hostile import CHALLENGES, ESCAPES, escaping_shop
from tests.support.server import Reply, bookshop


def test_an_unreachable_host_is_named_with_the_cause(webmorph):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Held and not listening, so that nobody else can take the port meanwhile.
        origin = f"http://127.0.0.1:{closed.getsockname()[1]}"

        [message] = webmorph.fails("run", origin, "--allow-private").splitlines()

    assert f"{origin} cannot be reached: the connection was refused. Check the address" in message


def test_a_private_address_is_refused_with_its_flag(serve, webmorph):
    site = serve(bookshop)

    [message] = webmorph.fails("run", site.url).splitlines()

    assert "private" in message
    assert message.endswith("run again with --allow-private")
    assert site.asked == []


def test_a_bot_check_ends_the_run_and_is_not_tried_again(serve, webmorph):
    site = serve(lambda _: CHALLENGES["waiting room"])

    [message] = webmorph.fails("run", site.url, "--allow-private").splitlines()

    assert "BLOCKED" in message
    assert "bot check" in message
    assert "Ask the site's owner" in message
    assert site.targets == ["/robots.txt", "/"]


def test_a_sites_text_cannot_drive_the_terminal(serve, webmorph):
    site = serve(escaping_shop)
    commands = [
        ("run", site.url, "--allow-private", "--delay", 0, "-v"),
        ("show", site.url),
        ("tail", site.url),
        ("call", site.url, "get_book", "url=/books/1"),
    ]

    for words in commands:
        done = webmorph(*words)
        assert done.returncode == 0, done.stderr
        assert "owned" in done.stdout
        assert not set("\x1b\x07\x9b\u202e") & set(done.stdout + done.stderr)


def test_a_sites_header_cannot_drive_the_terminal_through_an_error(serve, webmorph):
    site = serve(lambda _: Reply("{}", headers={"Content-Type": "x/" + ESCAPES[: ESCAPES.index(";")]}))

    message = webmorph.fails("run", site.url, "--allow-private", "-v")

    assert "is not a web page (x/" in message
    assert "\x1b" not in message
