"""All that is read on one page. This runs in a reader's process."""

import msgspec

from webmorph.actors.inspector.pages import main_lists
from webmorph.events.base import Json
from webmorph.events.browser import Widget
from webmorph.events.errors import Failure
from webmorph.events.http import Page
from webmorph.events.outline import Form, Outline
from webmorph.projections.page.forms.reading import read_forms
from webmorph.projections.page.lists.paging import next_link
from webmorph.projections.page.lists.survey import survey
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.walls import refusal_of, wall_at
from webmorph.projections.page.things.alone import read_alone
from webmorph.runtime.inspection.readiness import UNREAD, Findings, Readiness, readiness_of


class Report(msgspec.Struct, frozen=True):
    """Its fields are the keys of `inspect --json`."""

    url: str
    title: str = ""
    forms: list[Form] = []
    candidates: list[Json] | None = None  # None if no browser saw the page.
    records: list[Json] = []
    next: str | None = None
    fields: Json = {}
    content: str | None = None
    readiness: Readiness = UNREAD
    error: str | None = None


def unread(url: str, failure: Failure) -> Report:
    return Report(url, error=str(failure))


def report_on(page: Page, widgets: list[Widget] | None = None, is_drawn: bool = False) -> Report:
    """`widgets` are what the scanner found there. A page that `is_drawn` is the browser's, and not the server's."""
    document, outline, alone = Document(page), outline_of(page), read_alone(page)
    onward = next_link(document) if outline.next else None
    records = _records_of(page, outline)
    refusal = _refusal(page, outline, records)
    findings = Findings(outline, records, alone["fields"], alone["content"], widgets or [], is_drawn)
    return Report(
        url=page.response.url,
        title=outline.title,
        forms=read_forms(document),  # The outline has only one of each sort.
        candidates=None if widgets is None else [_candidate(widget) for widget in widgets],
        records=records,
        next=document.as_written(onward.get("href")) if onward else None,
        fields=alone["fields"],
        content=alone["content"],
        readiness=UNREAD if refusal else readiness_of(findings),
        error=str(refusal) if refusal else None,
    )


def _refusal(page: Page, outline: Outline, records: list[Json]) -> Failure | None:
    if outline.wall == "challenge" or not page.response.ok:
        return refusal_of(page)
    wall = wall_at(page) if outline.wall and not records else None  # A sign-in box may stand beside a short list.
    return wall.failure if wall else None


def _records_of(page: Page, outline: Outline) -> list[Json]:
    found = next(main_lists([outline]), None)
    return survey(page, found.listing.records).rows if found else []


def _candidate(widget: Widget) -> Json:
    """Without its locators, which only a tool's program needs."""
    return {key: getattr(widget, key) for key in ("name", "kind", "purpose", "risk", "confidence", "schema")}
