"""Whatever a page or the browser does costs one errand at most, and no process is left behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import trio

from tests.browser.visiting import browsing, page, routes, texts, visit
from tests.safety.internet import failure_of
from tests.support.server import Reply
from webmorph.runtime.browser import visit as visits
from webmorph.runtime.browser.chromium import MOST_ERRANDS

HEALTHY = page("show('well')")
PROGRAM = """
import sys, trio
from tests.browser.visiting import browsing, visit

async def main():
    async with browsing(sys.argv[1]) as browser:
        print("playwright" in sys.modules, flush=True)
        await visit(browser, sys.argv[1])

trio.run(main)
"""


@pytest.fixture
def warm_browsers():
    """Not here, where a browser's own life is tested."""


def processes():
    """From each live process's id to its parent's id and its command line."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(None, 3) for line in listing.splitlines())
    return {int(pid): (int(parent), args) for pid, parent, state, args in rows if state[0] != "Z" and args[:3] != "ps "}


def descendants(root):
    table, found, parents = processes(), {}, {root}
    while children := {pid: args for pid, (parent, args) in table.items() if parent in parents}:
        found, parents = found | children, set(children)
    return found


def survivors_of(started):
    for _ in range(300):
        if not (alive := set(started) & set(processes())):
            break
        time.sleep(0.05)
    return alive


async def test_a_page_that_misbehaves_costs_that_errand_at_most(serve, monkeypatch):
    replies = {
        "/": HEALTHY,
        "/dialogs": page("alert(1); show(confirm('Sure?')); show(prompt('Name?')); onbeforeunload = () => 'Stay'"),
        "/pop-ups": page("open('/'); open('about:blank'); show('stayed')"),
        "/file": Reply("a,b", headers={"Content-Disposition": "attachment", "Content-Type": "text/csv"}),
        "/huge": page("hits.hidden = true; show('é'.repeat(6 << 20))"),
        "/loop": page("for (;;);"),
    }
    site = serve(routes(replies))

    async with browsing(site.url) as browser:
        assert texts(await visit(browser, f"{site.url}dialogs")) == ["false", ""]
        assert texts(await visit(browser, f"{site.url}pop-ups")) == ["stayed"]
        assert "is a download" in await failure_of(visit(browser, f"{site.url}file"))
        assert "larger than the limit" in await failure_of(visit(browser, f"{site.url}huge"))
        with monkeypatch.context() as impatient:
            impatient.setattr(visits, "ACTION_SECONDS", 1)
            assert (await failure_of(visit(browser, f"{site.url}loop"))).startswith("TIMEOUT")
        assert texts(await visit(browser, site.url)) == ["well"]


@pytest.mark.parametrize("mark", ["--type=renderer", "--remote-debugging-pipe", "run-driver"])
async def test_a_crash_of_the_renderer_the_browser_or_the_driver_is_survived(serve, mark):
    earlier, started = set(descendants(os.getpid())), set()

    def crash(_=None):
        ours = {pid: args for pid, args in descendants(os.getpid()).items() if pid not in earlier}
        started.update(ours)
        for pid in [pid for pid, args in ours.items() if mark in args]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    site = serve(routes({"/": HEALTHY, "/fatal": page("fetch('/crash')"), "/crash": crash}))

    async with browsing(site.url) as browser:
        await browser.warm()
        crash()  # While the spare page waits.
        assert texts(await visit(browser, site.url)) == ["well"]
        assert (await failure_of(visit(browser, f"{site.url}fatal"))).startswith("RUNTIME_ERROR")
        assert texts(await visit(browser, site.url)) == ["well"]
        started.update(set(descendants(os.getpid())) - earlier)

    assert survivors_of(started) == set()


async def test_errands_run_side_by_side_and_one_that_is_cancelled_harms_none(serve):
    site = serve(lambda asked: page(f"show('{asked.path}')"))
    paths, shown = [f"/{number}" for number in range(MOST_ERRANDS + 2)], []

    async def read(path):
        shown.extend(texts(await visit(browser, site.origin + path)))

    async def give_up(seconds):
        with trio.move_on_after(seconds):
            await visit(browser, site.url)

    async with browsing(site.url) as browser, trio.open_nursery() as nursery:
        for seconds in (0.05, 0.6, 1.2):
            nursery.start_soon(give_up, seconds)
        for path in paths:
            nursery.start_soon(read, path)

    assert sorted(shown) == paths


async def test_another_task_may_close_it_while_an_errand_runs(serve):
    site = serve(routes({"/": page("fetch('/started'); for (;;) await pause(20), show('more')")}))
    lifetime = browsing(site.url)
    browser = await lifetime.__aenter__()

    async def close():
        while "/started" not in site.targets:  # noqa: ASYNC110 - the server is in a thread
            await trio.sleep(0.02)
        await lifetime.__aexit__(None, None, None)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(close)
        assert (await failure_of(visit(browser, site.url))).startswith("RUNTIME_ERROR")
    assert "closed" in await failure_of(visit(browser, site.url))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_starts_before_the_first_errand_and_nothing_outlives_us(serve, ending):
    site = serve(routes({"/": page("navigator.sendBeacon('/started'); await pause(50); for (;;);")}))
    command, root = [sys.executable, "-c", PROGRAM, site.url], Path(__file__).parents[2]

    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as program:
        assert program.stdout.readline() == "False\n"
        while "/started" not in site.targets and program.poll() is None:
            time.sleep(0.02)
        started = descendants(program.pid)
        program.send_signal(ending)
        program.wait(30)

    assert any("--type=renderer" in args for args in started.values())
    assert survivors_of(started) == set()
