"""A run's pages load each static file once, and nothing else is ever answered from memory."""

import httpcore
import httpx
import pytest
import trio

from tests.browser.visiting import browsing, observe, page, routes, texts, visit
from tests.support.server import Reply
from webmorph.runtime.browser import shelf
from webmorph.runtime.browser.chromium import Shelved
from webmorph.runtime.browser.shelf import KEPT_SECONDS, Shelf

NOW = "Tue, 02 Jan 2024 00:00:00 GMT"
STATIC = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}


class Origin:
    """Each answer's body is its number."""

    def __init__(self, headers, status=200):
        self._headers, self._status, self._count = {"Date": NOW} | headers, status, 0
        self._shelf = Shelf()

    async def _answer(self, _):
        self._count += 1
        return httpcore.Response(self._status, headers=self._headers, content=b"%d" % self._count)

    async def open(self, path="/file", method="GET", headers=None, is_data=True):
        request = httpx.Request(method, f"http://shop.example{path}", headers=headers)
        return await self._shelf.send(self._answer, request, is_data)

    async def get(self, **how):
        return int(await (await self.open(**how)).aread())


async def test_pages_share_static_files_and_still_report_them(serve):
    script = "for (const path of ['/notes.txt', '/live']) show(await (await fetch(path)).text())"
    replies = {
        "/": page("window.show = show") + "<script type=module src=/app.js></script>",
        "/app.js": Reply(script, headers={"Content-Type": "text/javascript"} | STATIC),
        "/notes.txt": Reply("Notes", headers=STATIC),
        "/live": lambda _: f"Call {site.targets.count('/live')}",
    }
    site = serve(routes(replies))

    async with browsing(site.url) as browser:
        shelved = Shelved(browser, Shelf())
        await visit(shelved, site.url)
        site.asked.clear()
        [scene] = await observe(shelved, site.url)
        assert site.targets == ["/", "/live"]
        assert texts(scene) == ["Notes", "Call 1"]
        assert [answer.body for _, answer in scene.traffic] == [b"Notes", b"Call 1"]

        site.asked.clear()
        await visit(browser, site.url)
        assert site.targets == ["/", "/app.js", "/notes.txt", "/live"]


@pytest.mark.parametrize(
    ("headers", "how", "is_kept"),
    [
        (STATIC, {}, True),
        (STATIC | {"Cache-Control": "public, max-age=0"}, {"is_data": False, "path": "/app.js?v=2"}, True),
        ({"Cache-Control": "max-age=60"}, {"is_data": False}, True),
        ({}, {"is_data": False}, False),
        ({"Cache-Control": "max-age=60"}, {}, False),
        ({"Last-Modified": NOW}, {}, False),
        ({"Last-Modified": "yesterday"}, {}, False),
        (STATIC | {"Cache-Control": "max-age=0"}, {}, False),
        (STATIC | {"Cache-Control": "No-Store"}, {"is_data": False}, False),
        (STATIC | {"Cache-Control": "no-cache"}, {"is_data": False}, True),
        (STATIC | {"Cache-Control": "no-cache, max-age=60"}, {}, False),
        (STATIC | {"Set-Cookie": "visitor=1"}, {}, False),
        (STATIC | {"Vary": "*"}, {}, False),
        (STATIC, {"path": "/search?q=boots"}, False),
        (STATIC, {"method": "POST"}, False),
        (STATIC, {"headers": {"Authorization": "Bearer key"}}, False),
        (STATIC, {"headers": {"Range": "bytes=0-9"}}, False),
        (STATIC, {"headers": {"Cache-Control": "no-cache"}}, False),
    ],
)
async def test_only_static_files_are_kept(headers, how, is_kept):
    origin = Origin(headers)

    assert [await origin.get(**how), await origin.get(**how)] == [1, 1 if is_kept else 2]


async def test_an_error_or_half_a_file_is_not_kept():
    failing, cut = Origin(STATIC, 503), Origin(STATIC)
    await failing.get()
    await (await cut.open()).aclose()

    assert [await failing.get(), await cut.get()] == [2, 2]


async def test_a_file_is_kept_for_the_headers_that_it_varies_by():
    origin = Origin(STATIC | {"Vary": "Accept-Encoding, Accept-Language"})

    assert [await origin.get(headers={"Accept-Language": each}) for each in ("en", "en", "de")] == [1, 1, 2]


@pytest.mark.parametrize(("control", "seconds"), [("", KEPT_SECONDS), ("max-age=9", 9), ("max-age=9999", KEPT_SECONDS)])
async def test_a_file_is_loaded_again_when_it_is_old(autojump_clock, control, seconds):
    origin = Origin(STATIC | {"Cache-Control": control})
    await origin.get()

    await trio.sleep(seconds - 1)
    assert await origin.get() == 1
    await trio.sleep(1)
    assert await origin.get() == 2


async def test_the_oldest_file_makes_room(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_BYTES", 2)
    origin = Origin(STATIC)

    assert [await origin.get(path=path) for path in ("/a", "/b", "/c", "/b", "/a")] == [1, 2, 3, 2, 4]
