"""The site as the model may know it: what the run has concluded, and the pages that it holds."""

from collections.abc import Sequence
from typing import NamedTuple

from webmorph.actors.modeller.harness.guards import Guard, invalid
from webmorph.events.base import Entry, Json, Pairs
from webmorph.events.browser import Snapshot
from webmorph.events.discovery import PageInspected, SourceProbed
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.harness import BrowsingDone, FetchDone
from webmorph.events.http import Response
from webmorph.events.lifecycle import RequestAnswered
from webmorph.events.model import Capability, Entity
from webmorph.events.outline import Link, Outline
from webmorph.events.tool import BROWSER_SUFFIX, PAGE_READER
from webmorph.events.urls import absolute, identity, without_query
from webmorph.projections.page.addresses.templates import family_of, template_of
from webmorph.projections.page.sets import group_by
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.website import Website

_MOST_VARIANTS = 4  # Of one path, which may be all that a site has.


class Stored(NamedTuple):
    response: Response
    position: int


class Catalogue:
    def __init__(self) -> None:
        self.website, self.registry, self.guard = Website(), Registry(), Guard()
        self.outlines: dict[str, Outline] = {}  # Of the crawled pages.
        self._pages: dict[tuple[str, Pairs], Stored] = {}
        self._rows: dict[int, tuple[Json, ...]] = {}  # By the position of their study.

    def apply(self, entry: Entry) -> None:
        """What took the operator's credential is left out: it may be private, and the model is somebody else's."""
        for part in (self.website, self.registry, self.guard):
            part.apply(entry)
        match entry.event:
            case RequestAnswered(request=request, response=response) if request.method == "GET":
                for url in () if request.credential else (request.url, response.url):
                    self._pages.setdefault(identity(url), Stored(response, entry.position))
            case PageInspected(visit=visit, outline=outline, snapshot=snapshot, drawn=drawn):
                self.outlines[visit.url] = outline
                if known := self._pages.get(identity(visit.url)):
                    self._keep(visit.url, snapshot.response if snapshot and drawn else known.response, entry)
                self._keep_traffic(snapshot, entry)
            case FetchDone(response=response):
                for url in (*response.redirects[:1], response.url):
                    self._keep(url, response, entry)
            case BrowsingDone(snapshot=snapshot):
                self._pages.setdefault(identity(snapshot.response.url), Stored(snapshot.response, entry.position))
                self._keep_traffic(snapshot, entry)
            case SourceProbed(source=source, rows=rows) if not source.endpoint.credential:
                self._rows[entry.position] = rows

    def _keep(self, url: str, response: Response, entry: Entry) -> None:
        self._pages[identity(url)] = Stored(response, entry.position)

    def _keep_traffic(self, snapshot: Snapshot | None, entry: Entry) -> None:
        for exchange in snapshot.traffic if snapshot else ():
            if exchange.response.status and not exchange.request.credential:
                self._keep(exchange.request.url, exchange.response, entry)

    def stored(self, url: str) -> Stored:
        if found := self._pages.get(identity(absolute(url, self.website.url) or "")):
            return found
        raise CallError(ErrorCode.NOT_FOUND, f"{url!r} has not been read, so it is no evidence. Use read_page first.")

    def unread_links(self) -> list[Link]:
        """Those of the menus, and one to each other kind of page of which none has been read."""
        read = {family_of(stored.response.url) for stored in self._pages.values()}
        kinds: dict[str, Link] = {}
        for link in (link for _, outline in sorted(self.outlines.items()) for link in outline.links):
            kind = template_of(link.url) if link.place == "furniture" else family_of(link.url)
            if not (link.acts or kind in read or identity(link.url) in self._pages) and link.url in self.guard.scope:
                kinds.setdefault(kind, link)
        variants = group_by(kinds.values(), lambda link: without_query(link.url))
        return [link for alike in variants for link in alike[:_MOST_VARIANTS]]

    def cited(self, urls: Sequence[str]) -> tuple[int, ...]:
        if not urls:
            raise invalid("Give as `evidence` the URL of a page that shows it.")
        return tuple(dict.fromkeys(self.stored(url).position for url in urls))

    @property
    def tools(self) -> list[Listed]:
        """An action has no capability, and is the operator's alone."""
        own = (each for each in self.registry.tools if each.id != PAGE_READER and each.latest.tool.effect == "read")
        return [listed for listed in own if not self.registry.fronted_by(listed)]

    @property
    def working(self) -> list[Listed]:
        return [listed for listed in self.tools if listed.status == "validated"]

    def tool(self, name: str) -> Listed:
        if found := next((listed for listed in self.tools if name in (listed.name, listed.id)), None):
            return found
        names = ", ".join(listed.name for listed in self.tools) or "none"
        raise CallError(ErrorCode.NOT_FOUND, f"The site has no tool {name!r}. It has: {names}.")

    def entity(self, name: str) -> Entity:
        if found := next((entity for entity in self.website.entities if entity.name == name), None):
            return found
        names = ", ".join(entity.name for entity in self.website.entities) or "none"
        raise CallError(ErrorCode.NOT_FOUND, f"There is no entity {name!r}. There are: {names}. add_entity adds one.")

    def capability_of(self, listed: Listed) -> Capability:
        name = listed.id.removesuffix(BROWSER_SUFFIX)
        return next(
            each for each in reversed(self.website.capabilities) if each.name.removesuffix(BROWSER_SUFFIX) == name
        )

    def rows_of(self, listed: Listed) -> list[Json]:
        return [row for position in listed.latest.tool.evidence for row in self._rows.get(position, ())]

    def names_besides(self, own: Listed | None = None) -> set[str]:
        """Those that are taken. A tool that failed validation may be proposed again."""
        others = [listed for listed in self.tools if listed is not own and (own or listed.passes)]
        others += [listed for listed in self.registry.tools if listed.latest.tool.effect != "read"]
        return {name.removesuffix(BROWSER_SUFFIX) for listed in others for name in (listed.id, listed.name)}
