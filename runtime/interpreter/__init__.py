"""Runs a tool's program. Validation and serving share this, so what was proven is what is served."""

from http.cookiejar import CookieJar
from typing import Any

from webmorph.actors.ports import Browser, Called, Fetched, Reader, Web
from webmorph.events.base import Json
from webmorph.events.browser import Click, Errand, Navigate, OnlyRead, Wait
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Data, Detail, Records, Tokens
from webmorph.events.http import Page, Request
from webmorph.events.program import Browse, CallerUrl, Extract, Http, Route
from webmorph.events.tool import Tool
from webmorph.events.wire import acted
from webmorph.projections.page.data.extract import extract_data
from webmorph.projections.page.extract import (
    Rows,
    extract_detail,
    extract_records,
    offers_button,
)
from webmorph.projections.page.forms.tokens import extract_tokens
from webmorph.projections.page.lists.lone import only_hit
from webmorph.projections.page.lists.survey import reports_nothing, wall_at
from webmorph.runtime.interpreter.bounds import bounded_content, bounded_items
from webmorph.runtime.interpreter.contract import check_result, checked_arguments
from webmorph.runtime.interpreter.cursors import Cursor, cursor_to, cursor_within, parse_cursor, route_for
from webmorph.runtime.interpreter.languages import in_language
from webmorph.runtime.interpreter.paging import comes_round, cursor_after, mark_of, request_after
from webmorph.runtime.interpreter.requests import (
    caller_url,
    misdirection,
    placed_values,
    request_for,
    sent_inputs,
    wire_values,
)

_STALE = "The list has changed since that cursor. Start again."


class Interpreter:
    def __init__(self, web: Web, browser: Browser, read: Reader) -> None:
        self._ports = (web, browser, read)

    async def call(self, tool: Tool, arguments: Json) -> Called:
        given = checked_arguments(tool, arguments)
        cursor = parse_cursor(given.pop("cursor", ""))
        program, given = in_language(tool.program, given, cursor)
        call = _Call(*self._ports, route_for(program, given, cursor), given, cursor)
        result = await call.run()
        check_result(tool, result)
        return Called(result, call.seconds, call.untrimmed, call.is_mute)

    async def fetch(self, tool: Tool, arguments: Json) -> Fetched:
        program, given = in_language(tool.program, checked_arguments(tool, arguments), Cursor())
        route = route_for(program, given, Cursor())
        return Fetched(route, await _Call(*self._ports, route, given, Cursor()).pages())


class _Call:
    def __init__(self, web: Web, browser: Browser, read: Reader, route: Route, arguments: Json, cursor: Cursor) -> None:
        self._web, self._browser, self._read, self._route, self._cursor = web, browser, read, route, cursor
        self._values = wire_values(route, arguments)
        self._cookies = CookieJar()
        self._results: dict[str, Any] = {}
        self._request = Request("")  # The latest.
        self.seconds = 0.0
        self.untrimmed: Json = {}
        self.is_mute = False

    async def run(self) -> Json:
        if self._cursor.target if self._carrier else self._cursor.place:
            raise CallError(ErrorCode.INPUT_INVALID, "That cursor is another tool's. Pass `next_cursor` unchanged.")
        last_request = [step for step in self._route.steps if isinstance(step, Http)][-1]
        for step in self._route.steps:
            if isinstance(step, Extract):
                self._results[step.name] = await self._extract(step)
                continue
            page = self._results[step.name] = await self._fetch(step, is_last=step is last_request)
            if step is last_request and (rows := await self._redirected(step, page)):
                self.untrimmed = {"items": rows.items}
                return {"items": rows.items, "next_cursor": None}
        result = self._results[self._route.steps[-1].name]
        if not isinstance(result, Rows):
            return self._detail(result, last_request)
        if not (isinstance(last_request, Browse) or self._carrier):
            result = await self._walk(result)
        return await self._list(result, last_request)

    async def pages(self) -> dict[str, Page]:
        requests = [step for step in self._route.steps if isinstance(step, Http)]
        for step in self._route.steps:
            if isinstance(step, Http):
                self._results[step.name] = await self._fetch(step, is_last=step is requests[-1])
            elif isinstance(step.extractor, Tokens):
                self._results[step.name] = await self._extract(step)
        if error := misdirection(requests[-1], self._route, self._values, self._results[requests[-1].name].response):
            raise error
        return {step.name: self._results[step.name] for step in requests}

    async def _fetch(self, step: Http, is_last: bool) -> Page:
        is_turned = is_last and self._cursor.place and not isinstance(step, Browse)
        turn = ((self._carrier, self._cursor.place),) if is_turned else ()
        self._request = first = request_for(step, self._values, self._results, turn)
        if is_last and self._cursor.target:
            keys, placed = sent_inputs(step, self._values), placed_values(step, self._values)
            self._request = self._cursor.request(self._route, first, keys, placed)
            if self._route.resuming == "resubmit":
                await self._rows_at(first)  # A search that failed must not pass for one that the site remembers.
        if not isinstance(step, Browse):
            return await self._send(self._request)
        page = await self._browse(step)
        self.seconds += page.response.seconds
        return page

    async def _send(self, request: Request) -> Page:
        page = await self._web.fetch(request, self._cookies)
        self.seconds += page.response.seconds
        return page

    async def _rows_at(self, request: Request) -> Rows:
        assert self._records, "only a list has later pages"
        return await self._read(extract_records, await self._send(request), self._records)

    async def _redirected(self, step: Http, page: Page) -> Rows | None:
        """The answer, if a search was sent on to its only hit or to a page that says it has none."""
        route, records = self._route, self._records
        if not page.response.redirects:
            return None
        words = self._values.get("query", "") if self._cursor == Cursor() else ""
        if (
            words
            and records
            and route.things
            and (hit := await self._read(only_hit, page, records, route.things, words))
        ):
            return Rows([hit], None)
        if (error := misdirection(step, route, self._values, page.response)) is None:
            return None
        is_blank = records is not None and await self._read(reports_nothing, page, records)
        if words and is_blank:
            return Rows([], None)
        raise await self._read(wall_at, page) or error

    async def _walk(self, rows: Rows) -> Rows:
        """Turn pages that have no address outside this call's session."""
        for _ in range(self._cursor.turns):
            if (request := request_after(rows, self._request)) is None:
                raise CallError(ErrorCode.INPUT_INVALID, _STALE)
            rows = await self._rows_at(request)
        return rows

    @property
    def _records(self) -> Records | None:
        last = self._route.steps[-1]
        return last.extractor if isinstance(last, Extract) and isinstance(last.extractor, Records) else None

    @property
    def _carrier(self) -> str:
        """The parameter that turns pages, if cursors carry its value."""
        turning = self._records.turning if self._records else None
        return turning.key if turning and turning.carried else ""

    async def _browse(self, step: Browse) -> Page:
        actions = acted(
            step.actions, self._values | ({self._carrier: self._cursor.place} if self._cursor.place else {})
        )
        if self._cursor.target:  # The page that it names has been through them.
            actions = tuple(action for action in actions if isinstance(action, Wait | OnlyRead))
        turns = (self._route.turn.action,) * self._cursor.turns if self._route.turn else ()
        return (await self._browser.run(Errand((Navigate(self._request.url), *actions, *turns))))[-1].page

    async def _extract(self, step: Extract) -> Json | Rows:
        page = self._results[step.page]
        match step.extractor:
            case Tokens() as tokens:
                return await self._read(extract_tokens, page, tokens)
            case Detail() if step.optional and (page.response.status == 404 or page.response.redirects):
                return {}
            case Detail() as detail:
                found = await self._read(extract_detail, page, detail)
                texts = (self._results.get(step.onto, {}).get("content"), found["content"])
                return found | {"content": "\n\n".join(filter(None, texts))}
            case Data() as data:
                return {**self._results.get(step.onto, {}), **await self._read(extract_data, page, data)}
            case Records() as records:
                return await self._read(extract_records, page, records, self._cursor.place)

    def _detail(self, found: Json, step: Http) -> Json:
        own = {"url": caller_url(step, self._values)} if isinstance(step.url, CallerUrl) else {}
        following = found.pop("next_cursor", None)
        self.untrimmed = {"title": "", **own, "content": ""} | found
        result = bounded_content(self.untrimmed, self._cursor.skip)
        here = self._cursor._replace(skip=0)
        if result["next_cursor"]:
            return result | {"next_cursor": f"{here}{result['next_cursor']}"}
        return result | {"next_cursor": following and cursor_within(following, own["url"])}

    async def _list(self, rows: Rows, step: Http) -> Json:
        cursor, route = self._cursor, self._route
        self.untrimmed, self.is_mute = {"items": rows.items}, rows.is_mute
        if cursor.skip >= max(1, len(rows.items)) and not cursor.turns:
            raise CallError(ErrorCode.INPUT_INVALID, _STALE)
        # Only scrolling or turning once too often shows that some lists have ended.
        if cursor.skip >= len(rows.items) or comes_round(rows.items, cursor):
            return {"items": [], "next_cursor": None}
        shown = bounded_items(rows.items[cursor.skip :])
        given = cursor.skip + len(shown)
        # A page that was typed into, or that the site keeps for one visitor, has no URL of its own.
        is_unnamed = (
            isinstance(step, Browse) or self._carrier or route.resuming in ("resubmit", "walk") or self._request.tokens
        )
        here = cursor if is_unnamed or cursor.turns else cursor_to(self._request, route)._replace(marks=cursor.marks)
        following = None
        if given < len(rows.items):
            following = here._replace(skip=given)
        elif (rows.next or rows.postback) and route.follows_next:
            following = self._cursor_after(rows, step)._replace(marks=(*cursor.marks[:1], mark_of(rows.items)))
        elif route.turn and await self._can_turn(self._results[step.name]):
            following = here._replace(skip=given if route.turn.accumulates else 0, turns=cursor.turns + 1)
        return {"items": shown, "next_cursor": str(following) if following else None}

    def _cursor_after(self, rows: Rows, step: Http) -> Cursor:
        if self._carrier and rows.next:
            return Cursor(place=rows.next)
        return cursor_after(rows, self._cursor, self._route, self._request, sent_inputs(step, self._values).values())

    async def _can_turn(self, page: Page) -> bool:
        action = self._route.turn.action if self._route.turn else None
        return not isinstance(action, Click) or await self._read(offers_button, page, action.target.fingerprint.name)
