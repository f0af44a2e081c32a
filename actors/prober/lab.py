"""Asking the site questions, and keeping what it answered."""

import re
from collections.abc import Collection, Sequence
from http.cookiejar import CookieJar
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports, Scene
from webmorph.events.base import Pairs
from webmorph.events.browser import Action, Errand, Navigate
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.extractor import Records, Tokens, Turning
from webmorph.events.http import Page, Request, Response
from webmorph.events.model import Endpoint, Observation, Parameter, Source
from webmorph.events.outline import Listing, Outline
from webmorph.events.program import UrlRule
from webmorph.events.urls import query_of
from webmorph.events.wire import acted, fill, is_place, overlaid, submission
from webmorph.projections.page.data_paging import speaks_of_more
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
    """The experiments on one endpoint of a subject, in order. A value whose key is empty stands for `{}` in its URL."""

    def __init__(self, subject: Subject, ports: Ports) -> None:
        self.subject = subject
        self.endpoint: Endpoint = subject.endpoint
        self.ports = ports
        self.full: list[Sighting] = []  # Pages with records.
        self.empty: list[Page] = []  # Pages that show the same list with nothing in it.
        self.error: CallError | None = None  # The latest.
        self.follows_next = True
        self.base: Pairs = ()  # Values that every request needs.
        self.telling_titles: Collection[str] = ()  # Of records that will be compared with another route's.
        self._last_status = 0  # Of the answer for a page after the last.
        self._asked_with: dict[Response, Pairs] = {}
        self._segments = [option.value for option in subject.siblings]
        self._observations: list[Observation] = []

    @property
    def observations(self) -> tuple[Observation, ...]:
        return tuple(self._observations)

    def at(self, endpoint: Endpoint) -> "Lab":
        """A lab for another way to the same subject, which writes in the same notebook."""
        other = Lab(self.subject, self.ports)
        other.endpoint, other.base, other._observations = endpoint, self.base, self._observations
        return other

    async def ask(self, question: str, values: Pairs = ()) -> Page | None:
        """Submit the endpoint with these values. None if that gave no answer."""
        page = await self._submit(question, overlaid(self.base, values))
        self._asked_with |= {page.response: values} if page else {}
        return page

    def values_behind(self, page: Page) -> Pairs:
        return self._asked_with.get(page.response, ())

    async def _submit(self, question: str, values: Pairs) -> Page | None:
        if self.endpoint.drawn:
            return _last_page(await self._browse(question, Errand(self._actions(values))))
        endpoint, cookies = self.endpoint, CookieJar()
        try:
            if endpoint.tokens:
                form_page = await self.ports.web.fetch(Request(endpoint.token_page), cookies)
                values += tuple((await self.ports.read(extract_tokens, form_page, Tokens(endpoint.tokens))).items())
        except CallError as error:
            self._note_error(question, endpoint.token_page, error)
            return None
        return await self._send(question, self._request(values), cookies)

    async def watch(self, question: str, values: Pairs = (), *then: Action) -> Sequence[Scene]:
        """Like `ask` in a browser, with a scene for each action. None at all if any failed."""
        return await self._browse(question, Errand((*self._actions(values), *then), observe=True))

    def _request(self, values: Pairs) -> Request:
        endpoint, segment = self.endpoint, dict(values).get("", "")
        self._segments += [value for key, value in values if not key or is_place(key)]
        blank = replace(endpoint.request, url=fill(endpoint.url, "", segment))
        return submission(
            blank, overlaid(endpoint.constants, tuple(pair for pair in values if pair[0])), endpoint.encodings
        )

    def _actions(self, values: Pairs) -> tuple[Action, ...]:
        url = self._request(tuple(pair for pair in values if pair[0] not in self.endpoint.typed_keys)).url
        return Navigate(url), *acted(self.endpoint.actions, dict(values))

    async def _send(self, question: str, request: Request, cookies: CookieJar | None = None) -> Page | None:
        try:
            page = await self.ports.web.fetch(request, cookies)
        except CallError as error:
            self._note_error(question, request.url, error)
            return None
        self._observations.append(Observation(question, request.url, f"status {page.response.status}"))
        return page

    async def _browse(self, question: str, errand: Errand) -> Sequence[Scene]:
        url = next(action.url for action in errand.actions if isinstance(action, Navigate))
        try:
            scenes = await self.ports.browser.run(errand)
        except CallError as error:
            self._note_error(f"in a browser, {question}", url, error)
            return ()
        requests = sum(len(scene.traffic) for scene in scenes)
        self._observations.append(
            Observation(f"in a browser, {question}", url, f"{requests} requests" if requests else "drawn")
        )
        return scenes

    def _note_error(self, question: str, url: str, error: CallError) -> None:
        self.error = error
        self._observations.append(Observation(question, url, str(error)))

    async def look(self, page: Page | None, records: Records) -> Sighting | None:
        return Sighting(page, await self.ports.read(survey, page, records)) if page else None

    async def see(self, question: str, values: Pairs, records: Records) -> Sighting | None:
        seen = await self.look(await self.ask(question, values), records)
        if seen and seen.page.response.ok:
            self.note(f"{len(seen.survey.rows) or 'no'} records")
        return seen

    def note(self, outcome: str) -> None:
        """Say what the last request showed."""
        self._observations[-1] = replace(self._observations[-1], outcome=outcome)

    async def turn_page(self, control: Sighting, records: Records) -> Sighting | None:
        """The list's second page, if it has one with other records."""
        if not control.survey.next:
            if records.syntax in ("json", "embedded") and records.turning in (None, Turning("header")):
                is_cut = len(control.survey.rows) == self._page_size
                self.follows_next &= not (is_cut or await self.ports.read(speaks_of_more, control.page, records))
            return None
        second = await self.look(await self._following(control, control.survey.next, records.turning), records)
        if second and set(second.survey.keys) - set(control.survey.keys):
            self.note(f"{len(second.survey.rows)} records, new ones among them")
            self.full.append(second)
            return second
        if second and second.is_empty_beside(control):  # Some sites link one page too far.
            self.note("no records")
            self.empty.append(second.page)
        elif not (second and second.page.response.status in (400, 404) and await self._is_whole(control, records)):
            self.follows_next = False
            return None
        self._last_status = second.page.response.status
        return None

    async def _following(self, control: Sighting, following: str, turning: Turning | None) -> Page | None:
        question = "the next page"
        if turning and turning.carried:
            return await self.ask(question, (*self.values_behind(control.page), (turning.key, following)))
        if self.endpoint.drawn:
            return _last_page(await self._browse(question, Errand((Navigate(following),))))
        return await self._send(question, replace(self.endpoint.request, url=following, method="GET", body=""))

    async def _is_whole(self, control: Sighting, records: Records) -> bool:
        """Whether only our own counting spoke of another page."""
        is_counted = records.syntax == "json" and records.turning and records.turning.by in ("page", "offset")
        return bool(is_counted) and not await self.ports.read(speaks_of_more, control.page, records)

    @property
    def _page_size(self) -> int:
        return self.subject.operation.page_size if self.subject.operation else 0

    def _ended(self, turning: Turning | None) -> Turning | None:
        """A list that ended after one page shows how the site says so, and was not cut short by a smaller limit."""
        if turning is None or not self._last_status or turning.by not in ("page", "offset"):
            return turning
        overrun = self._last_status if self._last_status >= 400 else 0
        return replace(turning, size=max(turning.size, self._page_size), overrun=overrun)

    def dismiss(self, reason: str) -> SubjectDismissed:
        return SubjectDismissed(subject=self.subject.id, reason=reason, observations=self.observations)

    async def conclude(
        self, outline: Outline, listing: Listing, parameters: Sequence[Parameter], paged: bool
    ) -> SourceProbed:
        pages = [sighting.page for sighting in self.full[:_MOST_STUDIED_PAGES]]
        records, rows = await self.ports.read(settle_records, listing.records, pages, self.empty)
        # Others will open these.
        rows = [row for row in rows if not (row.get("url") and acts(row["url"], row["title"]))]
        items = dict.fromkeys(item_of(row) for row in rows)
        titles = {item.title for item in items}
        sample = rows[:: max(1, len(rows) // _SAMPLE_ROWS)][:_SAMPLE_ROWS]
        telling = {row["title"]: row for row in rows if row["title"] in self.telling_titles and row not in sample}
        headings = (outline.heading, listing.heading, outline.title)
        return SourceProbed(
            subject=self.subject.id,
            source=Source(
                endpoint=self.endpoint,
                records=replace(records, drawn=self.endpoint.drawn, turning=self._ended(records.turning)),
                parameters=tuple(parameters),
                pages=self._pages(parameters, records.turning),
                paged=paged,
                follows_next=self.follows_next,
            ),
            items=tuple(items)[:MOST_ITEMS],
            rows=(*sample, *list(telling.values())[:_SAMPLE_ROWS]),
            headings=tuple(heading if heading not in titles else "" for heading in headings),
            markup_words=listing.markup_words,
            observations=self.observations,
        )

    def _pages(self, parameters: Sequence[Parameter], turning: Turning | None) -> UrlRule:
        turns = [] if turning and turning.carried else [seen.survey.next for seen in self.full if seen.survey.next]
        used = [
            parameter
            for parameter in parameters
            if parameter.key and parameter.role != "nothing" and not is_place(parameter.key)
        ]
        keys = {parameter.key for parameter in used} | {key for each in used for key, _ in each.companions}
        keys |= {key for key, _ in self.endpoint.constants} | set(self.endpoint.tokens)
        keys |= {key for sighting in self.full for key, _ in query_of(sighting.page.response.url)}
        keys |= {turning.key} if turning and turning.key else set()
        url = re.sub(r"\{\w+\}", "{}", self.endpoint.url)
        segments = list(filter(None, self._segments)) if "{}" in url else []
        return paging_rule(url, self.endpoint.constants, turns, keys, segments)


def _last_page(scenes: Sequence[Scene]) -> Page | None:
    return scenes[-1].page if scenes else None
