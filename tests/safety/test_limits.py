"""An answer that would cost without end costs one page."""

import gzip
import itertools
import os
import socket
import time
import zlib

import pytest
import trio
import trio.testing

from tests.safety.hostile import COSTLY, bomb, links_to, shop_with
from tests.safety.internet import SHOP, failure_of, get, pages
from tests.support.server import Reply, redirect
from tests.system.aids import eventually
from webmorph.runtime.log.processes import has_ended
from webmorph.runtime.readers.pool import QUICK_SECONDS, READING_SECONDS, Readers
from webmorph.runtime.web.client import MAX_REDIRECTS
from webmorph.runtime.web.exchange import PAGE_SECONDS

TEXT = b"<p>hello</p>" * 100


@pytest.fixture
def warm_readers():
    """Not here, where the readers' own lives are tested."""


def encoded(body, coding):
    return Reply(body, headers={"Content-Encoding": coding})


def test_a_run_outlives_every_costly_page(serve, webmorph):
    site = serve(shop_with(links_to(COSTLY), COSTLY | {"/sitemap.xml": COSTLY["/endless"]}))

    # With this budget they are all in one wave, so the two that time out do so together.
    report = webmorph.run(site.url, "--max-pages", 200)

    assert report["validated"] == 3
    failures = webmorph.succeeds("tail", site.url, "--type", "page.failed", "--type", "gap.found")
    assert set(site.targets) >= set(COSTLY)
    for finding in (
        "/loop redirects without end",
        "/huge is larger than",
        "/endless is larger than",
        "/bomb is larger than",
        "/sitemap.xml is larger than the limit of 50 MiB",
        "/dripping did not answer in time",
        "took too long to read",
    ):
        assert finding in failures


@pytest.mark.parametrize(
    "reply",
    [
        encoded(gzip.compress(TEXT), "gzip"),
        encoded(zlib.compress(TEXT), "deflate"),
        encoded(zlib.compress(TEXT, wbits=-15), "deflate"),
        encoded(gzip.compress(gzip.compress(TEXT)), "gzip"),
        encoded(gzip.compress(TEXT[:600]) + gzip.compress(TEXT[600:]), "gzip"),
        encoded(TEXT, "UTF-8"),
    ],
    ids=["gzip", "deflate", "bare deflate", "gzipped file", "gzip in two parts", "no coding at all"],
)
async def test_an_honest_compressed_body_is_read(internet, reply):
    shop = internet.host(SHOP, pages({"/": reply}))

    assert (await get(internet.client(), shop.url)).body == TEXT


@pytest.mark.parametrize(
    ("make", "finding"),
    [
        (lambda: bomb(layers=2), "larger than"),
        (lambda: encoded(zlib.compress(bytes(12 << 20)), "deflate"), "larger than"),
        (lambda: encoded(gzip.compress(bytes(1 << 20)) * 12, "gzip"), "larger than"),
        (lambda: encoded(gzip.compress(TEXT)[:-12], "gzip"), "cut short"),
        (lambda: encoded(b"\x1f\x8bnonsense", "gzip"), "damaged"),
        (lambda: encoded(TEXT, "br"), "did not ask for"),
        (lambda: Reply(TEXT, headers={"Content-Length": "99999"}), "broke"),
        (lambda: Reply(TEXT, headers={"Bad Header": "x"}), "broke"),
    ],
)
async def test_a_hostile_or_broken_body_is_an_error_and_never_half_a_page(internet, make, finding):
    shop = internet.host(SHOP, pages({"/": make()}))

    assert finding in await failure_of(get(internet.client(), shop.url))


async def test_a_dripping_body_meets_the_deadline_of_the_whole_page(internet, autojump_clock):
    shop = internet.host(SHOP, pages({"/": Reply(itertools.cycle([b"x", 1]))}))

    assert (await failure_of(get(internet.client(), shop.url))).startswith("TIMEOUT")
    assert trio.current_time() == PAGE_SECONDS


async def test_a_download_is_not_read(internet):
    shop = internet.host(SHOP, pages({"/": Reply(itertools.repeat(TEXT), headers={"Content-Type": "video/mp4"})}))

    assert (await get(internet.client(), shop.url)).body == b""


async def test_redirects_to_ever_new_pages_end(internet):
    shop = internet.host(SHOP, lambda asked: redirect(f"{asked.path}x"))

    assert "without end" in await failure_of(get(internet.client(ignore_robots=True), shop.url))
    assert len(shop.asked) == MAX_REDIRECTS + 1


@pytest.mark.parametrize("cookie", ["name=caf\xe9", "name=caf\xc3\xa9", "=", "a=b; Expires=never; Max-Age=x"])
async def test_an_odd_cookie_does_not_cost_the_page(internet, cookie):
    door = Reply(status=302, headers={"Location": "/in", "Set-Cookie": cookie})
    shop = internet.host(SHOP, pages({"/": door, "/in": "hello"}))

    assert (await get(internet.client(), shop.url)).body == b"hello"


async def test_a_reader_that_takes_too_long_is_killed_and_replaced(mock_clock):
    async def overrun():
        await trio.testing.wait_all_tasks_blocked()
        mock_clock.jump(READING_SECONDS + 1)

    async with Readers() as read, trio.open_nursery() as nursery:
        stuck = await read(os.getpid)
        nursery.start_soon(overrun)

        assert (await failure_of(read(time.sleep, 600))).startswith("TIMEOUT")
        assert await read(os.getpid) != stuck
        with pytest.raises(ProcessLookupError):
            os.kill(stuck, 0)


async def test_a_reader_that_crashes_or_runs_out_of_memory_costs_one_call():
    async with Readers() as read:
        assert "crashed" in await failure_of(read(os._exit, 1))
        assert "too large" in await failure_of(read(bytes, 1 << 50))
        assert await read(len, "next") == 4


async def test_slow_pages_wait_for_each_other_and_for_nothing_else(mock_clock, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr("webmorph.runtime.readers.pool.SLOW_PLACES", 1)
    gate, pids, results = tmp_path / "gate", tmp_path / "pids", []
    pids.touch()
    slow = f"""if 1:
        import os, time
        print(os.getpid(), file=open({str(pids)!r}, "a"), flush=True)
        while not os.path.exists({str(gate)!r}): time.sleep(0.01)"""

    async def read_slowly():
        results.append(await read(exec, slow, {}))

    async with Readers() as read, trio.open_nursery() as nursery:
        for _ in range(2):
            nursery.start_soon(read_slowly)
        await trio.to_thread.run_sync(eventually, lambda: len(pids.read_text().split()) == 2)
        await trio.testing.wait_all_tasks_blocked()
        mock_clock.jump(QUICK_SECONDS)

        assert await read(len, "quick") == 5
        await trio.to_thread.run_sync(eventually, lambda: sum(map(is_alive, pids.read_text().split())) == 1)
        assert results == []
        gate.touch()

    assert results == [None, None]
    assert len(pids.read_text().split()) == 3


def is_alive(pid):
    return not has_ended(socket.gethostname(), int(pid))
