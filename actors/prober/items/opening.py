"""Opening a few items of each kind that the lists lead to, and one that cannot exist."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.common.credentials import fetch_unlocking
from webmorph.actors.ports import Ports
from webmorph.actors.prober.experiments.traffic import endpoint_of, with_fewest_headers
from webmorph.actors.prober.items.kinds import Kind, item_urls
from webmorph.actors.prober.items.tabs import open_tab
from webmorph.actors.prober.items.twins import TwinFinder
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Operation
from webmorph.events.base import Event, Json, Pairs
from webmorph.events.browser import Errand, Exchange, Navigate
from webmorph.events.discovery import ItemsOpened, Sample
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request, Response
from webmorph.events.program import UrlRule
from webmorph.events.urls import has_route
from webmorph.projections.page.addresses.templates import (
    fits,
    generalise,
    key_in,
    kind_of,
    url_of_nothing,
    with_opening,
)
from webmorph.projections.page.lists.files import is_file
from webmorph.projections.page.media import is_document, is_html
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.refusals.walls import refusal_of
from webmorph.projections.page.scripts import awaits_scripts

_SAMPLES = 3
_MOST_PARTS = 4


def without_repeats(rows: Mapping[str, Json]) -> dict[str, Json]:
    """By URL. A hit may link to a place in a listed page, which beside itself would seem to be all furniture."""

    def is_repeat(url: str) -> bool:
        starts = (url[: mark.start()] for mark in re.finditer("[?&#]", url))
        return any(start in rows and rows[start]["title"] == rows[url]["title"] for start in starts)

    return {url: row for url, row in rows.items() if not is_repeat(url)}


async def open_items(kind: Kind, site: CrawledSite, operations: Sequence[Operation], ports: Ports) -> Sequence[Event]:
    urls = [url for url in item_urls(kind.probed) if url in site.scope]
    richest = sorted(kind.probed, key=lambda probed: -len(probed.source.records.fields) * probed.source.paged)
    rows = {
        row["url"]: row for probed in richest for row in probed.rows if (url := row.get("url")) and url in site.scope
    }
    rows = without_repeats(rows)
    rule = await ports.read(generalise, urls)
    usual = [row for url, row in rows.items() if kind_of([url]) == kind.id] or list(rows.values())
    if len(usual) < _SAMPLES:  # Things of one kind may lie in many folders.
        commonest = replace(rule, templates=rule.templates[:1])
        usual += [row for url, row in rows.items() if row not in usual and fits(url, commonest)]
    opener = _Opener(site, ports, rule)
    samples: list[Sample] = []
    for row in [] if kind.are_lists else [row for row in usual if not is_file(row)][: 2 * _SAMPLES]:
        with suppress(CallError):
            samples += filter(None, [await opener.open(row)])
        if len(samples) == _SAMPLES:
            break
    accepts = await ports.read(generalise, [*urls, *(sample.response.url for sample in samples)])
    needs_twin = len(samples) > 1 and not samples[0].parts
    return [
        ItemsOpened(
            kind=kind.id,
            subjects=tuple(probed.subject for probed in kind.probed),
            accepts=accepts,
            samples=tuple(samples),
            missing=await opener.open_missing(samples[0].row["url"]) if samples else None,
            drawn=bool(opener.drawn),
            tab=None if opener.drawn else await open_tab(opener.pages, ports),
            twin=await TwinFinder(site, operations, accepts, ports).find(samples, opener.pages) if needs_twin else None,
        )
    ]


class _Opener:
    def __init__(self, site: CrawledSite, ports: Ports, rule: UrlRule) -> None:
        self._site, self._ports, self._rule = site, ports, rule
        self.drawn: bool | None = None  # The first page decides for its kind.
        self.pages: list[Page] = []  # Of the samples.

    async def open(self, row: Json) -> Sample | None:
        url, read = row["url"], self._ports.read
        if not self.drawn:
            page = await self._served(url)
            refusal = await read(refusal_of, page)
            if refusal or not page.body:
                return None
            if not is_html(page):
                return self._sample(row, page)
            if self.drawn is None:
                self.drawn = has_route(url) or await read(awaits_scripts, page, row["title"])
            if not self.drawn:
                return self._sample(row, page)
        page, traffic = await self._shown(url)
        name = key_in(url, self._rule) or ""
        about = [each.request for each in traffic if each.response.ok and with_opening(each.request.url, name)]
        parts = [await self._ask_again(request) for request in about[:_MOST_PARTS]]
        return self._sample(row, page, tuple(filter(None, parts)))

    async def _served(self, url: str) -> Page:
        """A redirect on the crawler's way there may have set a cookie that changes the page."""
        crawled = self._site.pages.get(url)
        if crawled and not (crawled.drawn or crawled.response.redirects) and crawled.response.ok:
            return await self._ports.archive.load(crawled.response)
        return await self._ports.web.fetch(Request(url))

    async def _shown(self, url: str) -> tuple[Page, Sequence[Exchange]]:
        """The page in a browser, and what its scripts fetched."""
        if (crawled := self._site.pages.get(url)) and (snapshot := crawled.snapshot) and snapshot.response.ok:
            return await self._ports.archive.load(snapshot.response), snapshot.traffic
        scene = (await self._ports.browser.run(Errand((Navigate(url),), observe=True)))[-1]
        return scene.page, scene.snapshot.traffic

    def _sample(self, row: Json, page: Page, parts: tuple[Exchange, ...] = ()) -> Sample:
        self.pages.append(page)
        return Sample(row, page.response, parts)

    async def _ask_again(self, request: Request) -> Exchange | None:
        """Without the browser and its cookies, and without the script's headers unless they are needed."""
        if request.method != "GET" or not self._site.may_call(request.url):
            return None

        async def attempt(headers: Pairs) -> Exchange | None:
            with suppress(CallError):
                bare, page = await fetch_unlocking(
                    Request(request.url, headers=headers), self._site.settings, self._ports
                )
                return Exchange(bare, page.response) if page.response.ok and not is_document(page) else None
            return None

        found = await with_fewest_headers(endpoint_of(request).headers, attempt)
        return found[1] if found else None

    async def open_missing(self, url: str) -> Response | None:
        if (missing := url_of_nothing(self._rule, url, NONSENSE)) is None:
            return None
        try:
            if self.drawn:
                return (await self._ports.browser.run(Errand((Navigate(missing),))))[-1].page.response
            return (await self._ports.web.fetch(Request(missing))).response
        except CallError:
            return None
