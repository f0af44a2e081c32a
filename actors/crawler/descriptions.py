"""Following the leads to a site's descriptions, within a small number of requests."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from webmorph.actors.common.advice import credential_gap
from webmorph.actors.common.credentials import fetch_unlocking
from webmorph.actors.crawler.leads import (
    Crawled,
    Lead,
    customary_leads,
    documentation_leads,
    pointed_leads,
    standard_leads,
)
from webmorph.actors.crawler.reporting import described, host_gap, unreadable
from webmorph.actors.crawler.start import is_data
from webmorph.actors.ports import Ports
from webmorph.events.base import Event, Pairs
from webmorph.events.discovery import GapFound
from webmorph.events.errors import CallError
from webmorph.events.http import Page, Request
from webmorph.events.urls import identity, origin_of
from webmorph.projections.page.api.descriptions import Findings, read_description
from webmorph.projections.page.api.indexes import operation_at
from webmorph.projections.page.api.openapi import Site
from webmorph.projections.page.api.searches import operations_in_action

_MOST_FEEDS = 3
_MOST_SEARCH_ACTIONS = 2
_MOST_FILES = 20  # That descriptions refer to.
_MOST_ASKED = {"description": 16, "documentation": 3, "opensearch": 2, "feed": 5}
_ACCEPTED = {
    "description": "application/json, application/vnd.oai.openapi+json, application/linkset+json, "
    "application/yaml;q=0.9, text/plain;q=0.5, */*;q=0.1",
    "documentation": "text/html, application/json;q=0.9, */*;q=0.1",
    "opensearch": "application/opensearchdescription+xml, */*;q=0.1",
    "feed": "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.1",
}


async def read_descriptions(crawled: Crawled, is_described: bool, ports: Ports) -> Sequence[Event]:
    """`is_described` says that the operator gave a description, so that none need be guessed at."""
    search = _Search(crawled, is_described, ports)
    await search.follow(pointed_leads(crawled))
    await search.follow(standard_leads(crawled.start.url))
    for lead in (*documentation_leads(crawled), *customary_leads(crawled.start.url)):
        if not search.has_openapi:
            await search.follow([lead])
    events = search.events()
    actions = [each for each in crawled.pointers("search_action") if each.url in crawled.scope]
    for action in actions[:_MOST_SEARCH_ACTIONS]:
        events += described(action.url, operations_in_action(action), crawled)
    return events


class _Search:
    def __init__(self, crawled: Crawled, has_openapi: bool, ports: Ports) -> None:
        self.has_openapi = has_openapi
        self._crawled = crawled
        self._ports = ports
        self._events: list[Event] = []
        self._tried: set[tuple[object, bool]] = set()
        self._asked: Counter[str] = Counter()
        self._known: set[object] = set()  # What was read, since one description may be at several URLs.
        self._feeds = 0
        self._files: dict[str, Page | None] = {}
        self._elsewhere: list[str] = []
        self._statuses: dict[Lead, int] = {}

    async def follow(self, leads: Iterable[Lead]) -> None:
        waiting = list(leads)
        while waiting:
            lead = waiting.pop(0)
            try:
                page = await self._page_for(lead) if self._admits(lead) else None
                waiting += await self._study(lead, page) if page else []
            except CallError as error:
                # A file at a customary path that is too large to read is surely a description.
                if lead.source != "guess" or error.failure.is_of_size:
                    self._events.append(unreadable(lead.url, error.failure.message))

    def events(self) -> list[Event]:
        # Some sites answer 401 for any path that they do not know.
        refuses_all = all(status == 401 for lead, status in self._statuses.items() if lead.source == "guess")
        refused = (lead for lead, status in self._statuses.items() if status == 401)
        locked = {origin_of(lead.url): lead.url for lead in refused if lead.source != "guess" or not refuses_all}
        return [
            *self._events,
            *(GapFound(gap=credential_gap(url)) for url in locked.values()),
            *(host_gap(url, "The site's description is", self._crawled.settings) for url in self._elsewhere[:1]),
        ]

    def _admits(self, lead: Lead) -> bool:
        # One URL may give a page to a browser and data to a program.
        key = identity(lead.url), lead.kind == "documentation"
        if key in self._tried or (lead.kind == "feed" and self._feeds == _MOST_FEEDS):
            return False
        self._tried.add(key)
        if lead.url not in self._crawled.scope and lead.kind == "description" and lead.source != "guess":
            self._elsewhere.append(lead.url)
        return lead.url in self._crawled.scope

    async def _page_for(self, lead: Lead) -> Page | None:
        if lead.kind == "documentation" and (response := self._crawled.responses.get(lead.url)):
            return await self._ports.archive.load(response) if response.ok else None
        if lead.source != "operator" and self._asked[lead.kind] >= _MOST_ASKED[lead.kind]:
            return None
        self._asked[lead.kind] += lead.source != "operator"
        page = await self._fetch(lead.url, (("accept", _ACCEPTED[lead.kind]),))
        status = self._statuses[lead] = page.response.status
        if not page.response.ok and status != 401 and lead.source != "guess":
            self._events.append(unreadable(lead.url, f"It answered with status {status}."))
        return page if page.response.ok else None

    async def _fetch(self, url: str, headers: Pairs = ()) -> Page:
        request = Request(url, purpose="description", headers=headers)
        _, page = await fetch_unlocking(request, self._crawled.settings, self._ports)
        return page

    async def _study(self, lead: Lead, page: Page) -> list[Lead]:
        """Reports what the page describes, and gives the leads that it holds."""
        url, found = page.response.url, await self._read(page)
        self.has_openapi |= found.is_openapi
        operations = found.operations
        if found.fault and (found.is_openapi or lead.source != "guess"):
            self._events.append(unreadable(lead.url, found.fault))
        elif found == Findings() and lead.source == "operator":
            self._events.append(unreadable(lead.url, "It is not an OpenAPI description."))
        elif found == Findings() and url == self._crawled.start.url and is_data(page.response):
            operations = (operation_at(url),)
        if operations and (content := frozenset(found.entries) or operations) not in self._known:
            self._known.add(content)
            self._feeds += bool(found.entries)
            self._events += described(url, operations, self._crawled)
        return [
            *(Lead(each.url, each.kind) for each in found.pointers if each.kind in ("description", "opensearch")),
            *(Lead(guess, source="guess") for guess in found.guesses),
            *(Lead(each.url, each.kind, "guess") for each in found.pointers if each.kind in ("documentation", "feed")),
        ]

    async def _read(self, page: Page) -> Findings:
        """Again and again, while it refers to files that can still be fetched."""
        files: dict[str, Page] = {}
        while True:
            found = await self._ports.read(read_description, page, files, Site(self._crawled.scope))
            fetched = {url: file for url in found.wanted if (file := await self._file(url))}
            if not fetched:
                return found
            files |= fetched

    async def _file(self, url: str) -> Page | None:
        if url not in self._files and len(self._files) < _MOST_FILES:
            self._files[url] = None
            with suppress(CallError):  # The failure is in the log, and the rest of the description stands.
                file = await self._fetch(url)
                self._files[url] = file if file.response.ok else None
        return self._files.get(url)
