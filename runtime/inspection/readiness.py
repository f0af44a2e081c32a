"""How much a page gives discovery to work with, and what it lacks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from webmorph.events.base import Json, Value
from webmorph.events.browser import Widget
from webmorph.events.outline import Outline
from webmorph.events.urls import authority_of

_SHORTEST_CONTENT = 200
_FEWEST_LINKS = 3


class Readiness(Value, frozen=True):
    score: int  # Out of 100.
    missing: dict[str, str]  # For each signal that the page lacks, what follows from that.


class Findings(NamedTuple):
    outline: Outline
    records: Sequence[Json]
    fields: Json
    content: str | None
    widgets: Sequence[Widget]
    is_drawn: bool


class Signal(NamedTuple):
    name: str
    points: int
    is_in: Callable[[Findings], bool]
    when_missing: str


def _has_data(found: Findings) -> bool:
    return bool(found.records) or len(found.content or "") >= _SHORTEST_CONTENT


def _has_fields(found: Findings) -> bool:
    return any(name not in ("title", "url") for values in found.records or [found.fields] for name in values)


def _has_search(found: Findings) -> bool:
    in_markup = any(form.kind == "search" for form in found.outline.forms)
    declared = any(pointer.kind in ("opensearch", "search_action") for pointer in found.outline.pointers)
    return in_markup or declared or any(widget.purpose == "search" for widget in found.widgets)


def _has_links(found: Findings) -> bool:
    site = authority_of(found.outline.url)
    return sum(not link.acts and authority_of(link.url) == site for link in found.outline.links) >= _FEWEST_LINKS


def _is_served_whole(found: Findings) -> bool:
    is_shell = found.outline.wall == "script" or (found.outline.scripted == "content" and not _has_data(found))
    return bool(found.outline.text_length) and not (found.is_drawn or is_shell)


SIGNALS = (
    Signal("data", 40, _has_data, "No list of records and no main content. Try a page that lists things."),
    Signal("search", 20, _has_search, "No search form or search box, so this page gives no search tool."),
    Signal("fields", 15, _has_fields, "No values besides a title, such as labelled ones, table columns or JSON-LD."),
    Signal("links", 15, _has_links, "Hardly any links to the site's other pages, so a crawl from here ends soon."),
    Signal("html", 10, _is_served_whole, "Its HTML says little. If scripts draw the page, discovery needs a browser."),
)

UNREAD = Readiness(0, {"page": "The page itself was not read."})


def readiness_of(found: Findings) -> Readiness:
    missing = [signal for signal in SIGNALS if not signal.is_in(found)]
    return Readiness(
        score=100 - sum(signal.points for signal in missing),
        missing={signal.name: signal.when_missing for signal in missing},
    )
