"""Asking the site questions, and keeping what it answered."""

from collections.abc import Sequence
from http.cookiejar import CookieJar
from typing import NamedTuple

from webmorph.actors.ports import Ports
from webmorph.events.base import Pairs
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.errors import CallError, Failure
from webmorph.events.extractor import Records, Tokens
from webmorph.events.http import Page, Request
from webmorph.events.model import Endpoint, Observation, Parameter, Source
from webmorph.events.outline import Listing, Outline
from webmorph.events.program import UrlRule, fill, overlaid, submission
from webmorph.events.urls import query_of
from webmorph.projections.page.extract import extract_tokens
from webmorph.projections.page.records import MOST_ITEMS, item_of
from webmorph.projections.page.risk import acts
from webmorph.projections.page.survey import Survey, settle_records, survey
from webmorph.projections.page.templates import paging_rule

_MOST_STUDIED_PAGES = 6
_SAMPLE_ROWS = 4
_NOTICE_LENGTH = 400


class Sighting(NamedTuple):
    page: Page
    survey: Survey

    def is_empty_beside(self, control: "Sighting") -> bool:
        """An empty list keeps the page around it, and adds no more than a notice."""
        is_terse = self.survey.other_text <= control.survey.other_text + _NOTICE_LENGTH
        return self.page.response.ok and not self.survey.rows and is_terse


class Lab:
    """The experiments on one subject, in order."""

    def __init__(self, subject: Subject, ports: Ports) -> None:
        self.subject = subject
        self.endpoint: Endpoint = subject.endpoint
        self.ports = ports
        self.full: list[Sighting] = []  # Pages with records.
        self.empty: list[Page] = []  # Pages that show the same list with nothing in it.
        self.failure: Failure | None = None
        self._observations: list[Observation] = []
        self._follows_next = True

    async def ask(self, question: str, values: Pairs = (), segment: str = "") -> Page | None:
        """Submit the endpoint with these values. None if that gave no answer."""
        endpoint, cookies = self.endpoint, CookieJar()
        pairs = overlaid(endpoint.constants, values)
        url = fill(endpoint.url, "", segment)
        try:
            if endpoint.tokens:
                form_page = await self.ports.web.fetch(Request(endpoint.token_page), cookies)
                pairs += tuple((await self.ports.read(extract_tokens, form_page, Tokens(endpoint.tokens))).items())
        except CallError as error:
            return self._note_failure(question, url, error)
        return await self.send(question, submission(url, endpoint.method, pairs), cookies)

    async def send(self, question: str, request: Request, cookies: CookieJar | None = None) -> Page | None:
        try:
            page = await self.ports.web.fetch(request, cookies)
        except CallError as error:
            return self._note_failure(question, request.url, error)
        self._observations.append(Observation(question, request.url, f"status {page.response.status}"))
        return page

    def _note_failure(self, question: str, url: str, error: CallError) -> Page | None:
        self.failure = error.failure
        self._observations.append(Observation(question, url, str(error)))
        return None

    async def look(self, page: Page | None, records: Records) -> Sighting | None:
        return Sighting(page, await self.ports.read(survey, page, records)) if page else None

    def note(self, outcome: str) -> None:
        """Say what the last request showed."""
        last = self._observations.pop()
        self._observations.append(Observation(last.question, last.url, outcome))

    async def turn_page(self, control: Sighting, records: Records) -> Sighting | None:
        """The list's second page, if it has one with other records."""
        if not control.survey.next:
            return None
        second = await self.look(await self.send("the next page", Request(control.survey.next)), records)
        if second and set(second.survey.keys) - set(control.survey.keys):
            self.note(f"{len(second.survey.rows)} records, new ones among them")
            self.full.append(second)
            return second
        if second and second.is_empty_beside(control):  # Some sites link one page too far.
            self.note("no records")
            self.empty.append(second.page)
        else:
            self._follows_next = False
        return None

    def dismiss(self, reason: str) -> SubjectDismissed:
        return SubjectDismissed(subject=self.subject.id, reason=reason, observations=tuple(self._observations))

    async def conclude(
        self, outline: Outline, listing: Listing, parameters: Sequence[Parameter], paged: bool
    ) -> SourceProbed:
        pages = [sighting.page for sighting in self.full[:_MOST_STUDIED_PAGES]]
        records, rows = await self.ports.read(settle_records, listing.records, pages, self.empty)
        # Others will open these.
        rows = [row for row in rows if not (row.get("url") and acts(row["url"], row["title"]))]
        items = dict.fromkeys(item_of(row) for row in rows)
        titles = {item.title for item in items}
        headings = (outline.heading, listing.heading, outline.title)
        return SourceProbed(
            subject=self.subject.id,
            source=Source(
                endpoint=self.endpoint,
                records=records,
                parameters=tuple(parameters),
                pages=self._pages(parameters),
                paged=paged,
                follows_next=self._follows_next,
            ),
            items=tuple(items)[:MOST_ITEMS],
            rows=tuple(rows[:: max(1, len(rows) // _SAMPLE_ROWS)][:_SAMPLE_ROWS]),
            headings=tuple(heading if heading not in titles else "" for heading in headings),
            markup_words=listing.markup_words,
            observations=tuple(self._observations),
        )

    def _pages(self, parameters: Sequence[Parameter]) -> UrlRule:
        turns = [sighting.survey.next for sighting in self.full if sighting.survey.next]
        used = [parameter for parameter in parameters if parameter.key and parameter.role != "nothing"]
        keys = {parameter.key for parameter in used} | {key for each in used for key, _ in each.companions}
        keys |= {key for key, _ in self.endpoint.constants} | set(self.endpoint.tokens)
        keys |= {key for sighting in self.full for key, _ in query_of(sighting.page.response.url)}
        segments = [option.value for option in self.subject.siblings] if "{}" in self.endpoint.url else []
        return paging_rule(self.endpoint.url, self.endpoint.constants, turns, keys, segments)
