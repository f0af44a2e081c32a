import stat

import pytest

from tests.safety.hostile import PLANTED_MARKUP, leaky_shop
from tests.safety.leaks import everything_kept
from tests.support.server import bookshop
from webmorph.projections.page.secrets import redact
from webmorph.runtime.log.store import Store

HARMLESS_MARKUP = [
    '<a href="/books?page_token=abc&amp;nextPageToken=def&amp;continuationToken=ghi">Next</a>',
    '<a href="/story?sid=12">Story</a>',
    '<a href="/books?author=ann&amp;keyword=tea&amp;passage=3">Ann</a>',
    '<a href="/books?token=" class="plain">Books</a>',
    '<a href="https://social.example/@ann">ann@shop.example</a>',
    '<a href="https://shop.example:8443/@ann">Ann</a>',
    '<a href="/books?topic=1&amp;token=" class="plain">Books</a>',
    '<input name="q" value="password">',
    '<meta name="author" content="Ann">',
    "<p>The secret: <em>patience</em>. Her password = long.</p>",
    '<p>The secret: "patience</p><p class="next">More</p>',
]


@pytest.mark.parametrize("markup", PLANTED_MARKUP)
def test_a_secret_is_replaced_and_a_second_pass_changes_nothing(markup):
    once, _ = redact(markup.encode())

    assert b"PLANTED" not in once
    assert b"REDACTED" in once
    assert redact(once)[0] == once  # A rerun redacts the recorded pages again.


@pytest.mark.parametrize("markup", HARMLESS_MARKUP)
def test_what_only_resembles_a_secret_is_kept(markup):
    assert redact(markup.encode())[0] == markup.encode()


def test_a_secrets_plain_word_is_not_sought_in_the_rest_of_the_page():
    page = b'<meta name="csrf-param" content="authenticity_token"><input name="authenticity_token" value="x">'

    assert b'name="authenticity_token"' in redact(page)[0]


def test_no_planted_secret_reaches_the_log_the_export_or_the_terminal(serve, webmorph):
    site = serve(leaky_shop())

    done = webmorph("run", site.url, "--allow-private", "--delay", 0, "-v")

    assert done.returncode == 0, done.stderr
    assert {"/books?auth=PLANTED", "/specials", "/bargains"} <= set(site.targets)
    assert "auth=REDACTED" in done.stderr
    assert "PLANTED" not in done.stdout + done.stderr
    kept = everything_kept(webmorph, site.url)
    assert "shop_session" in kept
    assert "csrfmiddlewaretoken" in kept
    assert [line[max(0, line.find("PLANTED") - 80) :][:120] for line in kept.splitlines() if "PLANTED" in line] == []


@pytest.mark.parametrize("form", ["http://ann:PLANTED@{}/", "http://{}/?api_key=PLANTED"])
def test_a_start_url_with_a_secret_is_refused_before_anything_is_stored(serve, webmorph, form):
    site = serve(bookshop)

    message = webmorph.fails("run", form.format(site.origin.removeprefix("http://")), "--allow-private")

    assert "password or token" in message
    assert "PLANTED" not in message
    assert not webmorph.store.exists()


def test_only_its_owner_can_read_a_log_and_its_side_files(tmp_path):
    store = Store(tmp_path / "store")

    with store.open("shop.example"):
        modes = {path.suffix: stat.S_IMODE(path.stat().st_mode) for path in (store.folder, *store.folder.iterdir())}

    assert modes == {"": 0o700, ".sqlite": 0o600, ".sqlite-wal": 0o600, ".sqlite-shm": 0o600}
