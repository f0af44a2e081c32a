"""The tool that reads any page of the site, for what no other tool covers."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from webmorph.actors.actor import Job
from webmorph.actors.generator import schemas
from webmorph.actors.generator.tools import HTTP_ERRORS, TIMEOUT
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import DetailFound, PageInspected, ToolGenerated
from webmorph.events.errors import CallError
from webmorph.events.escaping import unescape
from webmorph.events.extractor import AnyPage, Field, Nothing
from webmorph.events.http import REDACTED
from webmorph.events.program import Binding, CallerUrl, Extract, Open, Program, Route, UrlRule
from webmorph.events.settings import Settings
from webmorph.events.tool import PAGE_READER, Tool, Trials
from webmorph.events.urls import absolute, authority_of, has_route, origin_of
from webmorph.projections.page.addresses.acting import ActingAddresses, is_among, links_judged
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.instructions import holds_instructions
from webmorph.projections.page.things.any_page import likeness_of

_LAST_RANK = 1_000_000
_MOST_PHRASES = 8
_MOST_UNSEEN = 2


class PageReader:
    def __init__(self) -> None:
        self._pages: dict[str, tuple[PageInspected, int]] = {}
        self._phrases: set[str] = set()  # How the site says that a thing is missing.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected(visit=visit) as page:
                self._pages[visit.url] = (page, entry.position)
            case DetailFound(reading=reading) if reading.detail:
                self._phrases.update(reading.detail.nothing.phrases)

    def jobs(self, settings: Settings, adopted: Sequence[str]) -> list[Job]:
        """None if no page could be read. Those that need no browser make the quicker examples."""
        readable = [pair for pair in self._pages.values() if _is_readable(pair[0])]
        readable.sort(key=lambda pair: (_needs_browser(pair[0]), pair[0].visit.depth, pair[0].visit.url))
        if not readable:
            return []
        (example, position), *others = readable
        unseen = [page.outline.url for page, _ in others if not _needs_browser(page)]
        trials = Trials({"url": example.outline.url}, {}, tuple({"url": url} for url in unseen[:_MOST_UNSEEN]))

        async def work(ports: Ports) -> Sequence[Event]:
            reader = AnyPage(self._fronts(settings), Nothing(tuple(sorted(self._phrases)[:_MOST_PHRASES])))
            step = self._step(settings, adopted, example.outline.url)
            # A site that has no 404 shows here what it has in its place.
            unknown = absolute(NONSENSE, example.outline.url.partition("#")[0])
            with suppress(CallError):
                if not _needs_browser(example):
                    called = await ports.tools.call(_tool(step, reader, example.outline.url), {"url": unknown})
                    reader = replace(reader, missing=likeness_of(called.untrimmed))
            tool = replace(_tool(step, reader, example.outline.url), evidence=(position,))
            return [ToolGenerated(tool=tool, trials=trials, basis="capability")]

        return [Job(f"make {PAGE_READER}", work, (position,))]

    def _fronts(self, settings: Settings) -> tuple[str, ...]:
        landings = sorted(page.outline.url for page, _ in self._pages.values() if not page.visit.depth)
        return tuple(dict.fromkeys([f"{origin_of(settings.url)}/", settings.url, *landings]))

    def _step(self, settings: Settings, adopted: Sequence[str], example: str) -> Open:
        places = (example, settings.url, *settings.allow_origins, *sorted(adopted))
        rule = UrlRule(tuple(dict.fromkeys(f"{origin_of(url)}/{{...}}" for url in places)))
        acting = ActingAddresses()
        for page, _ in self._pages.values():
            acting.note(links_judged(page.outline))
        # What the crawl has read is harmless, whatever some other link calls it.
        avoided = (each for each in acting.patterns() if not any(is_among(url, [each]) for url in self._pages))
        return Open("page", CallerUrl("url", rule), avoids=tuple(each for each in avoided if REDACTED not in each))


def _is_readable(page: PageInspected) -> bool:
    outline = page.outline
    is_shell = outline.scripted == "content" and page.snapshot is None
    is_fit_to_show = REDACTED not in outline.url and not holds_instructions(unescape(outline.url))
    return bool(outline.text_length) and not outline.wall and is_fit_to_show and not is_shell


def _needs_browser(page: PageInspected) -> bool:
    return page.drawn or page.outline.scripted == "content" or has_route(page.outline.url)


def _tool(step: Open, reader: AnyPage, example: str) -> Tool:
    url = schemas.url_input("Its URL, or its path.", [example])
    return Tool(
        name=PAGE_READER,
        description=f"Read any page on {authority_of(example)[0]} as Markdown, with its links. "
        "Use it for what no other tool covers.",
        transport="http",
        effect="read",
        input_schema=schemas.inputs({"url": url} | schemas.DETAIL_INPUTS, ["url"]),
        output_schema=schemas.detail_output([Field("title"), Field("url", type="url")]),
        program=Program((Route((step, Extract("result", step.name, reader)), (Binding("url"),)),)),
        timeout=TIMEOUT,
        errors=HTTP_ERRORS,
        examples=({"url": example},),
        rank=_LAST_RANK,
    )
