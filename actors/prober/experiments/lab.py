"""Asking the site questions, and keeping what it answered."""

from collections.abc import Collection, Iterable, Sequence
from http.cookiejar import CookieJar
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports, Scene
from webmorph.events.base import Json, Pairs
from webmorph.events.browser import Action, Errand, Navigate
from webmorph.events.discovery import Subject, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.extractor import Records, Tokens
from webmorph.events.http import Page, Request, Response
from webmorph.events.model import Endpoint, Observation
from webmorph.events.program import Resuming
from webmorph.events.wire import acted, fill, is_place, overlaid, submission
from webmorph.projections.page.forms.tokens import extract_tokens
from webmorph.projections.page.lists.survey import Survey, survey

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
        self.turned: tuple[Sighting, Sighting] | None = None  # A first page and its second.
        self.repeated: Page | None = None  # The control once more, if another experiment has loaded it.
        self.error: CallError | None = None  # The latest.
        self.follows_next = True
        self.resuming: Resuming = "unknown"
        self.needs_post = False  # To turn its pages.
        self.base: Pairs = ()  # Values that every request needs.
        self.telling_titles: Collection[str] = ()  # Of records that will be compared with another route's.
        self.last_status = 0  # Of the answer for a page after the last.
        self._asked_with: dict[Response, Pairs] = {}
        self.segments = [option.value for option in subject.siblings]
        self._observations: list[Observation] = []

    @property
    def observations(self) -> tuple[Observation, ...]:
        return tuple(self._observations)

    @property
    def is_plain(self) -> bool:
        """Whether it asks as a visitor without scripts does, and not through a browser or an API."""
        return not (self.endpoint.drawn or self.endpoint.body or self.endpoint.headers or self.endpoint.credential)

    @property
    def page_size(self) -> int:
        return self.subject.operation.page_size if self.subject.operation else 0

    def at(self, endpoint: Endpoint) -> "Lab":
        """A lab for another way to the same subject, which writes in the same notebook."""
        other = Lab(self.subject, self.ports)
        other.endpoint, other.base, other._observations = endpoint, self.base, self._observations
        return other

    async def ask(self, question: str, values: Pairs = (), cookies: CookieJar | None = None) -> Page | None:
        """Submit the endpoint with these values. None if that gave no answer."""
        page = await self._submit(question, overlaid(self.base, values), CookieJar() if cookies is None else cookies)
        self._asked_with |= {page.response: values} if page else {}
        return page

    def values_behind(self, page: Page) -> Pairs:
        return self._asked_with.get(page.response, ())

    async def _submit(self, question: str, values: Pairs, cookies: CookieJar) -> Page | None:
        if self.endpoint.drawn:
            return _last_page(await self._browse(question, Errand(self._actions(values))))
        try:
            tokens = await self._fresh_tokens(cookies)
        except CallError as error:
            self._note_error(question, self.endpoint.token_page, error)
            return None
        request = self._request(overlaid(values, tuple(tokens.items())))
        return await self.send(question, replace(request, tokens=tuple(tokens)), cookies)

    async def _fresh_tokens(self, cookies: CookieJar) -> dict[str, str]:
        if not self.endpoint.tokens:
            return {}
        page = await self.ports.web.fetch(Request(self.endpoint.token_page), cookies)
        wanted = Tokens(self.endpoint.tokens, self.subject.form.query if self.subject.form else "")
        return await self.ports.read(extract_tokens, page, wanted)

    async def watch(self, question: str, values: Pairs = (), *then: Action) -> Sequence[Scene]:
        """Like `ask` in a browser, with a scene for each action. None at all if any failed."""
        return await self._browse(question, Errand((*self._actions(values), *then), observe=True))

    def _request(self, values: Pairs) -> Request:
        endpoint, segment = self.endpoint, dict(values).get("", "")
        self.segments += [value for key, value in values if not key or is_place(key)]
        blank = replace(endpoint.request, url=fill(endpoint.url, "", segment))
        return submission(
            blank, overlaid(endpoint.constants, tuple(pair for pair in values if pair[0])), endpoint.encodings
        )

    def _actions(self, values: Pairs) -> tuple[Action, ...]:
        url = self._request(tuple(pair for pair in values if pair[0] not in self.endpoint.typed_keys)).url
        return Navigate(url), *acted(self.endpoint.actions, dict(values))

    async def send(self, question: str, request: Request, cookies: CookieJar | None = None) -> Page | None:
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

    async def open(self, question: str, url: str) -> Page | None:
        """Follow a link of the subject's own pages."""
        if self.endpoint.drawn:
            return _last_page(await self._browse(question, Errand((Navigate(url),))))
        return await self.send(question, replace(self.endpoint.request, url=url, method="GET", body=""))

    def dismiss(self, reason: str) -> SubjectDismissed:
        return SubjectDismissed(subject=self.subject.id, reason=reason, observations=self.observations)


def links_in(rows: Iterable[Json]) -> dict[str, str]:
    """Their URLs by title, and "" for a row that has none."""
    return {row["title"]: row.get("url") or "" for row in rows}


def _last_page(scenes: Sequence[Scene]) -> Page | None:
    return scenes[-1].page if scenes else None
