"""How much a page gives discovery to work with, and what it lacks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from webmorph.events.base import Json, Value
from webmorph.events.browser import Widget
from webmorph.events.outline import Outline
from webmorph.events.urls import authority_of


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
    """Plain data, so that the extension judges a page by the same definition."""

    name: str
    points: int
    needs: Mapping[str, int]  # The page has the signal if any one of these measures reaches its number.
    when_missing: str

    def is_in(self, measures: Mapping[str, int]) -> bool:
        return any(measures[name] >= least for name, least in self.needs.items())


_DATA = Signal(
    "data",
    40,
    {"records": 1, "content_length": 200},
    "No list of records and no main content. Try a page that lists things.",
)
SIGNALS = (
    _DATA,
    Signal("search", 20, {"searches": 1}, "No search form or search box, so this page gives no search tool."),
    Signal("fields", 15, {"fields": 1}, "No values besides a title, such as labelled ones, table columns or JSON-LD."),
    Signal(
        "links", 15, {"own_links": 3}, "Hardly any links to the site's other pages, so a crawl from here ends soon."
    ),
    Signal(
        "html", 10, {"served_whole": 1}, "Its HTML says little. If scripts draw the page, discovery needs a browser."
    ),
)

UNREAD = Readiness(0, {"page": "The page itself was not read."})


def readiness_of(found: Findings) -> Readiness:
    measures = _measures_of(found)
    missing = [signal for signal in SIGNALS if not signal.is_in(measures)]
    return Readiness(
        score=100 - sum(signal.points for signal in missing),
        missing={signal.name: signal.when_missing for signal in missing},
    )


def _measures_of(found: Findings) -> dict[str, int]:
    outline, site = found.outline, authority_of(found.outline.url)
    data = {"records": len(found.records), "content_length": len(found.content or "")}
    is_shell = outline.wall == "script" or (outline.scripted == "content" and not _DATA.is_in(data))
    return data | {
        "searches": _searches_in(found),
        "fields": sum(name not in ("title", "url") for values in found.records or [found.fields] for name in values),
        "own_links": sum(not link.acts and authority_of(link.url) == site for link in outline.links),
        "served_whole": bool(outline.text_length) and not (found.is_drawn or is_shell),
    }


def _searches_in(found: Findings) -> int:
    in_markup = sum(form.kind == "search" for form in found.outline.forms)
    declared = sum(pointer.kind in ("opensearch", "search_action") for pointer in found.outline.pointers)
    return in_markup + declared + sum(widget.purpose == "search" for widget in found.widgets)
