"""What `run` and `demo` say and store."""

import os
import pty
import re
import shlex
from contextlib import suppress

import pytest

from tests.support.command import LOOPBACK_FLAGS
from tests.support.server import Reply, bookshop
from tests.system.aids import PATIENCE, TOOLS, ending, held, statuses


def test_a_run_ends_with_the_tools_the_gaps_and_a_next_command_that_works(webmorph, shop, tmp_path):
    out = tmp_path / "my store"

    done = webmorph("run", shop.origin.removeprefix("http://"), *LOOPBACK_FLAGS, "--out", out)

    assert (done.returncode, done.stderr) == (0, "")
    assert all(words in done.stdout for words in (*TOOLS, "Gaps", "Add to basket"))
    assert not webmorph.store.exists()
    publish = shlex.split(done.stdout.rpartition("Next: webmorph ")[2])
    serve = shlex.split(webmorph.succeeds(*publish).rpartition("Next: webmorph ")[2])
    assert statuses(webmorph.json("tools", shop.url, "--out", out)) == dict.fromkeys(TOOLS, "published")
    assert serve == ["serve", *publish[1:]]


def test_every_setting_is_stored_with_the_run(webmorph, shop):
    flags = "--max-pages 7 --delay 1.5 --include /a --include /b --post-search --ignore-robots --no-model --publish"

    # Without --allow-private it ends before any request.
    webmorph.fails("run", shop.url, *flags.split(), "--exclude", f"{shop.url}c", "--allow-host", shop.origin)

    typed = {
        "url": shop.url,
        "max_pages": 7,
        "delay": 1.5,
        "include": ["/a", "/b"],
        "exclude": ["/c"],
        "allow_origins": [shop.origin],
        "allow_private": False,
        "post_search": True,
        "ignore_robots": True,
        "ca_bundle": None,
        "no_model": True,
        "publish": True,
    }
    assert typed.items() <= webmorph.json("runs", shop.url)[0]["settings"].items()
    assert shop.asked == []


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--max-pages 0", "above 0"),
        ("--delay nan", "give seconds"),
        ("--allow-host *.shop.example", "one exact host"),
        ("--ca-bundle missing.pem", "missing.pem"),
        ("--fast", "unrecognized"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_stored(webmorph, shop, flags, cause):
    assert cause in webmorph.fails("run", shop.url, *flags.split())
    assert not webmorph.store.exists()


def test_a_url_with_a_password_is_neither_stored_nor_echoed(webmorph, shop):
    said = webmorph.fails("run", shop.url.replace("//", "//me:hunter2@"), *LOOPBACK_FLAGS)

    assert "password" in said
    assert "hunter2" not in said
    assert not webmorph.store.exists()


def test_a_site_with_nothing_to_offer_fails_with_the_reason(webmorph, serve):
    site = serve(lambda asked: "<h1>Hello</h1><p>Only a greeting.</p>" if asked.path == "/" else None)

    assert "No tool could be made" in webmorph.fails("run", site.url, *LOOPBACK_FLAGS)
    assert "webmorph show" in webmorph.fails("publish", site.url)


def test_verbose_diagnostics_go_to_stderr_and_leave_the_report_alone(webmorph, serve):
    site = serve(lambda asked: bookshop(asked) if asked.path == "/" else Reply("Gone", 404))

    done = webmorph("run", site.url, *LOOPBACK_FLAGS, "-v", "--json")

    assert f"{site.url}robots.txt" in done.stderr
    assert done.stdout.startswith("{")
    assert "[debug" not in done.stdout


def read_terminal(terminal, until=None):
    seen = b""
    with suppress(OSError):  # The last process that wrote to it has ended.
        while not (until and re.search(until, seen)) and (chunk := os.read(terminal, 4096)):
            seen += chunk
    return seen.decode(errors="replace")


def test_a_terminal_shows_progress_while_the_run_works_and_gets_its_cursor_back(webmorph, study, shop):
    terminal, device = pty.openpty()
    env = {name: value for name, value in webmorph.env.items() if not name.startswith("TTY_")} | {"TERM": "xterm"}
    with (
        held(shop, at=study.requests // 2) as (_, released),
        ending(webmorph.start("run", shop.url, *LOOPBACK_FLAGS, stdout=device, stderr=device, env=env)) as process,
    ):
        os.close(device)
        during = read_terminal(terminal, until=rb"[1-9]\d* pages, 0 tools[^\n]*\n[^\n]*(crawler|prober): ")
        assert process.poll() is None
        released.set()
        after = read_terminal(terminal)
        assert process.wait(PATIENCE) == 0
    os.close(terminal)

    assert re.search(r"[1-9]\d* requests, [1-9]\d* pages", during)
    assert "Next: webmorph publish" in after.rpartition("\x1b[?25h")[2]
    assert "\x1b[?25h" in after


def test_the_demo_makes_and_calls_tools_and_leaves_nothing_behind(webmorph, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    webmorph.env["TMPDIR"] = str(scratch)

    said = webmorph.succeeds("demo")

    assert all(words in said for words in (*TOOLS, "Calling search_books", "Calling get_book", '"content"'))
    assert list(tmp_path.rglob("*")) == [scratch]


def test_the_demo_keeps_its_log_where_out_says(webmorph, tmp_path):
    webmorph.succeeds("demo", "--out", tmp_path / "kept")

    assert [each["published"] for each in webmorph.json("sites", "--out", tmp_path / "kept")] == [len(TOOLS)]
