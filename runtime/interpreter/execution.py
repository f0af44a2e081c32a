"""Taking the steps of a route, as far as the page that a cursor names."""

from http.cookiejar import CookieJar
from typing import Any

from webmorph.actors.ports import Browser, Reader, Web
from webmorph.events.base import Json
from webmorph.events.browser import Errand, Navigate, OnlyRead, Wait, commits_in
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import AnyPage, Data, Detail, FirstHit, Outcome, Records, Tokens
from webmorph.events.http import Page, Request
from webmorph.events.program import Browse, Extract, Http, Open, Route
from webmorph.events.urls import has_route, with_name
from webmorph.events.wire import acted
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.extract import Rows, extract_detail, extract_records
from webmorph.projections.page.forms.outcomes import read_outcome
from webmorph.projections.page.forms.tokens import extract_tokens
from webmorph.projections.page.lists.lone import first_hit, only_hit
from webmorph.projections.page.lists.survey import reports_nothing
from webmorph.projections.page.refusals.walls import wall_at
from webmorph.projections.page.things.any_page import extract_any_page, needs_drawing
from webmorph.runtime.interpreter.cursors import STALE, Cursor
from webmorph.runtime.interpreter.paging import request_after
from webmorph.runtime.interpreter.requests import misdirection, placed_values, request_for, sent_inputs, wire_values


class Execution:
    page: Page  # The latest, as is the request.

    def __init__(self, web: Web, browser: Browser, read: Reader, route: Route, arguments: Json, cursor: Cursor) -> None:
        self._web, self._browser, self.read, self.route, self.cursor = web, browser, read, route, cursor
        self._cookies = CookieJar()
        self._results: dict[str, Any] = {}
        self.values = wire_values(route, arguments)
        self.last_request = [step for step in route.steps if isinstance(step, Http)][-1]
        self.request = Request("")
        self.seconds = 0.0
        self.left_the_list = False  # A search was sent on to another page, which is all of its answer.

    @property
    def records(self) -> Records | None:
        last = self.route.steps[-1]
        return last.extractor if isinstance(last, Extract) and isinstance(last.extractor, Records) else None

    @property
    def carrier(self) -> str:
        """The parameter that turns pages, if cursors carry its value."""
        turning = self.records.turning if self.records else None
        return turning.key if turning and turning.carried else ""

    async def run(self) -> Rows | Json:
        if self.cursor.target if self.carrier else self.cursor.place:
            raise CallError(ErrorCode.INPUT_INVALID, "That cursor is another tool's. Pass `next_cursor` unchanged.")
        for step in self.route.steps:
            if isinstance(step, Extract):
                self._results[step.name] = await self._extract(step)
                continue
            self.page = self._results[step.name] = await self._fetch(step)
            if step is self.last_request and (rows := await self._redirected(step)):
                self.left_the_list = True
                return rows
        result: Rows | Json = self._results[self.route.steps[-1].name]
        if isinstance(result, Rows) and not (isinstance(self.last_request, Browse) or self.carrier):
            return await self._walk(result)
        return result

    async def pages(self) -> dict[str, Page]:
        """Each request's answer, unread."""
        for step in self.route.steps:
            if isinstance(step, Http):
                self.page = self._results[step.name] = await self._fetch(step)
            elif isinstance(step.extractor, Tokens | FirstHit):
                self._results[step.name] = await self._extract(step)
        if error := misdirection(self.last_request, self.route, self.values, self.page.response):
            raise error
        return {step.name: self._results[step.name] for step in self.route.steps if isinstance(step, Http)}

    async def _fetch(self, step: Http) -> Page:
        is_last = step is self.last_request
        is_turned = is_last and self.cursor.place and not isinstance(step, Browse)
        turn = ((self.carrier, self.cursor.place),) if is_turned else ()
        self.request = first = request_for(step, self.values, self._results, turn)
        if is_last and self.cursor.target:
            keys, placed = sent_inputs(step, self.values), placed_values(step, self.values)
            self.request = self.cursor.request(self.route, first, keys, placed)
            if self.route.resuming == "resubmit":
                await self._rows_at(first)  # A search that failed must not pass for one that the site remembers.
        if isinstance(step, Open):
            return await self._open()
        return await (self._browse(step) if isinstance(step, Browse) else self._send(self.request))

    async def _send(self, request: Request) -> Page:
        page = await self._web.fetch(request, self._cookies)
        self.seconds += page.response.seconds
        return page

    async def _open(self) -> Page:
        url = self.request.url
        if not has_route(url):
            page = await self._send(self.request)
            if not await self.read(needs_drawing, page):
                return page
            # To the scripts of such a page, a plain fragment may name what to show.
            url = with_name(url, name) if (name := self.values["url"].partition("#")[2].lstrip("!/")) else url
        return await self._draw(Errand((Navigate(url),)))

    async def _browse(self, step: Browse) -> Page:
        actions = acted(step.actions, self.values | ({self.carrier: self.cursor.place} if self.cursor.place else {}))
        if self.cursor.target:  # The page that it names has been through them.
            actions = tuple(action for action in actions if isinstance(action, Wait | OnlyRead))
        turns = (self.route.turn.action,) * self.cursor.turns if self.route.turn else ()
        return await self._draw(Errand((Navigate(self.request.url), *actions, *turns)))

    async def _draw(self, errand: Errand) -> Page:
        page = (await self._browser.run(errand))[-1].page
        self.seconds += page.response.seconds
        return page

    async def _rows_at(self, request: Request) -> Rows:
        assert self.records, "only a list has later pages"
        self.page = await self._send(request)
        return await self.read(extract_records, self.page, self.records)

    async def _redirected(self, step: Http) -> Rows | None:
        """The answer, if a search was sent on to its only hit or to a page that says it has none."""
        page, things, records = self.page, self.route.things, self.records
        # The browser checks a page before an action, and afterwards the site may send it anywhere.
        if not page.response.redirects or (isinstance(step, Browse) and commits_in(step.actions)):
            return None
        words = self.values.get("query", "") if self.cursor == Cursor() else ""
        if words and records and things and (hit := await self.read(only_hit, page, records, things, words)):
            return Rows([hit], None)
        if (error := misdirection(step, self.route, self.values, page.response)) is None:
            return None
        is_blank = records is not None and await self.read(reports_nothing, page, records)
        if words and is_blank:
            return Rows([], None)
        raise await self.read(wall_at, page) or error

    async def _walk(self, rows: Rows) -> Rows:
        """Turn pages that have no address outside this call's session."""
        for _ in range(self.cursor.turns):
            if (request := request_after(rows, self.request)) is None:
                raise CallError(ErrorCode.INPUT_INVALID, STALE)
            rows = await self._rows_at(request)
        return rows

    async def _extract(self, step: Extract) -> Json | Rows:
        page = self._results[step.page]
        match step.extractor:
            case Tokens() as tokens:
                return await self.read(extract_tokens, page, tokens)
            case Detail() if step.optional and (page.response.status == 404 or page.response.redirects):
                return {}
            case Detail() as detail:
                found = await self.read(extract_detail, page, detail)
                texts = (self._results.get(step.onto, {}).get("content"), found["content"])
                return found | {"content": "\n\n".join(filter(None, texts))}
            case FirstHit() as hit:
                self.values[step.name] = await self.read(first_hit, page, hit)
                return {}
            case Outcome():
                return await self.read(read_outcome, page)
            case AnyPage() as reader:
                return await self.read(extract_any_page, page, reader)
            case Data() as data:
                return {**self._results.get(step.onto, {}), **await self.read(extract_data, page, data)}
            case Records() as records:
                return await self.read(extract_records, page, records, self.cursor.place)
