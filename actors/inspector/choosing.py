"""Asking a language model which of the crawled pages deserve the browser."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated

from msgspec import Meta

from webmorph.actors.actor import Job
from webmorph.actors.common.consulting import DATA_RULE, Act, act_in, labelled, offer_of
from webmorph.actors.inspector.pages import inspect_in_browser
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event, Json
from webmorph.events.dialogue import Message, Prompt
from webmorph.events.discovery import PageFetched, PageInspected
from webmorph.events.errors import CallError
from webmorph.events.harness import ModelEngaged, PagesChosen, Terms
from webmorph.events.http import Response

_MOST_CHOSEN = 5
_MOST_OFFERED = 40
_LEAST_TOKENS = 50_000  # A smaller budget is kept for the harness.
_INSTRUCTIONS = (
    "A crawler has read these pages of a website without running their scripts. Choose those where scripts may draw "
    "a list, a search or data that the crawler missed, such as a page with little text for what its title promises. "
    "They are then opened in a browser, which is slow, so choosing none is often right. Call choose_pages once. "
    + DATA_RULE
)


class ChoosePages(Act, frozen=True):
    """Name the pages to open in a browser."""

    urls: Annotated[list[str], Meta(description="Best first, exactly as they were given.")]


class SecondLooks:
    def __init__(self) -> None:
        self._terms: Terms | None = None
        self._responses: dict[str, Response] = {}
        self._pages: dict[str, PageInspected] = {}  # As they were first read.
        self._chosen: tuple[tuple[str, ...], int] = ((), 0)

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case ModelEngaged(terms=terms):
                self._terms = terms
            case PageFetched(visit=visit, response=response):
                self._responses[visit.url] = response
            case PageInspected(visit=visit) as inspected:
                self._pages.setdefault(visit.url, inspected)
            case PagesChosen(urls=urls):
                self._chosen = (urls, entry.position)

    def stages(self, menu: Collection[str], crawled_at: int) -> Iterator[Sequence[Job]]:
        if self._terms and _most_chosen(self._terms) and (unseen := _unseen_among(self._pages.values())):
            yield [Job("choose pages", partial(_choose, unseen, self._terms), (crawled_at,))]
            urls, chosen_at = self._chosen
            yield [Job(f"look at {url}", partial(self._look, url, menu), (chosen_at,)) for url in urls]

    async def _look(self, url: str, menu: Collection[str], ports: Ports) -> Sequence[Event]:
        return await inspect_in_browser(self._pages[url], await ports.archive.load(self._responses[url]), menu, ports)


def _most_chosen(terms: Terms) -> int:
    """Half of the browser's budget is kept for the harness."""
    is_asked = not terms.only_describes and terms.budget.tokens >= _LEAST_TOKENS
    return min(_MOST_CHOSEN, terms.budget.inspections // 2) * is_asked


def _unseen_among(pages: Collection[PageInspected]) -> list[PageInspected]:
    """One page of each template that no browser has opened, nearest to the start first."""
    seen = {page.visit.template for page in pages if page.snapshot}
    firsts: dict[str, PageInspected] = {}
    for page in sorted(pages, key=lambda each: (each.visit.depth, each.visit.url)):
        if page.visit.template not in seen and page.outline.shape and not page.outline.wall:
            firsts.setdefault(page.visit.template, page)
    return list(firsts.values())[:_MOST_OFFERED]


async def _choose(pages: Sequence[PageInspected], terms: Terms, ports: Ports) -> Sequence[Event]:
    most = _most_chosen(terms)
    question = await ports.read(labelled, {"at_most": most, "goal": terms.goal}, [_signs(page) for page in pages])
    offered, urls = {page.visit.url for page in pages}, []
    with suppress(CallError):  # The log has the model's answer or failure, and the heuristics' choice stands.
        reply = await ports.model.reply(Prompt(_INSTRUCTIONS, (offer_of(ChoosePages),), (Message(question),)))
        urls = [url for call in reply.calls[:1] for url in act_in(call, ChoosePages).urls if url in offered]
    return [PagesChosen(urls=tuple(dict.fromkeys(urls))[:most])]


def _signs(page: PageInspected) -> Json:
    outline = page.outline
    return {
        "url": page.visit.url,
        "title": outline.heading or outline.title,
        "text_length": outline.text_length,
        "rows": len(outline.listings[0].items) if outline.listings else 0,
        "forms": len(outline.forms),
    }
