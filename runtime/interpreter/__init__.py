"""Runs a tool's program. Validation and serving share this, so what was proven is what is served."""

from http.cookiejar import CookieJar
from typing import Any

from msgspec.structs import replace

from webmorph.actors.ports import Answer, Browser, Reader, Web
from webmorph.events.base import Json
from webmorph.events.browser import Click, Errand, Navigate, Wait
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Data, Detail, Records, Tokens
from webmorph.events.http import Page, Request
from webmorph.events.program import Browse, CallerUrl, Extract, FromInput, Http, Route
from webmorph.events.tool import Tool
from webmorph.events.wire import acted
from webmorph.projections.page.extract import (
    Rows,
    extract_detail,
    extract_records,
    extract_tokens,
    offers_button,
)
from webmorph.projections.page.extract_data import extract_data
from webmorph.runtime.interpreter.bounds import bounded_content, bounded_items
from webmorph.runtime.interpreter.contract import check_result, checked_arguments
from webmorph.runtime.interpreter.cursors import Cursor, cursor_to, cursor_within, parse_cursor, route_for
from webmorph.runtime.interpreter.languages import in_language
from webmorph.runtime.interpreter.requests import caller_url, check_arrival, placed_values, request_for, wire_values


class Interpreter:
    def __init__(self, web: Web, browser: Browser, read: Reader) -> None:
        self._ports = (web, browser, read)

    async def call(self, tool: Tool, arguments: Json) -> Answer:
        given = checked_arguments(tool, arguments)
        cursor = parse_cursor(given.pop("cursor", ""))
        program, given = in_language(tool.program, given, cursor)
        call = _Call(*self._ports, route_for(program, given, cursor), given, cursor)
        result = await call.run()
        check_result(tool, result)
        return Answer(result, call.seconds)


class _Call:
    def __init__(self, web: Web, browser: Browser, read: Reader, route: Route, arguments: Json, cursor: Cursor) -> None:
        self._web, self._browser, self._read, self._route, self._cursor = web, browser, read, route, cursor
        self._values = wire_values(route, arguments)
        self._cookies = CookieJar()
        self._results: dict[str, Any] = {}
        self._request = Request("")  # The latest.
        self.seconds = 0.0

    async def run(self) -> Json:
        if self._cursor.target if self._carrier else self._cursor.place:
            raise CallError(ErrorCode.INPUT_INVALID, "That cursor is another tool's. Pass `next_cursor` unchanged.")
        last_request = [step for step in self._route.steps if isinstance(step, Http)][-1]
        for step in self._route.steps:
            if isinstance(step, Extract):
                self._results[step.name] = await self._extract(step)
            else:
                self._results[step.name] = await self._fetch(step, is_last=step is last_request)
        result = self._results[self._route.steps[-1].name]
        if isinstance(result, Rows):
            return await self._list(result, self._results[last_request.name])
        return self._detail(result, last_request)

    async def _fetch(self, step: Http, is_last: bool) -> Page:
        turn = (
            ((self._carrier, self._cursor.place),)
            if is_last and self._cursor.place and not isinstance(step, Browse)
            else ()
        )
        self._request = request_for(step, self._values, self._results, turn)
        if is_last and self._cursor.target:
            keys = {each.key for each in step.parameters if isinstance(each, FromInput) and each.input in self._values}
            self._request = self._cursor.request(self._route, self._request, keys, placed_values(step, self._values))
        if isinstance(step, Browse):
            page = await self._browse(step)
        else:
            page = await self._web.fetch(self._request, self._cookies)
        self.seconds += page.response.seconds
        if is_last:
            check_arrival(step, self._route, self._values, page.response)
        return page

    @property
    def _carrier(self) -> str:
        """The parameter that turns pages, if cursors carry its value."""
        last = self._route.steps[-1]
        turning = last.extractor.turning if isinstance(last, Extract) and isinstance(last.extractor, Records) else None
        return turning.key if turning and turning.carried else ""

    async def _browse(self, step: Browse) -> Page:
        actions = acted(
            step.actions, self._values | ({self._carrier: self._cursor.place} if self._cursor.place else {})
        )
        if self._cursor.target:  # The page that it names has been through them.
            actions = tuple(action for action in actions if isinstance(action, Wait))
        turns = (self._route.turn.action,) * self._cursor.turns if self._route.turn else ()
        return (await self._browser.run(Errand((Navigate(self._request.url), *actions, *turns))))[-1].page

    async def _extract(self, step: Extract) -> Json | Rows:
        page = self._results[step.page]
        match step.extractor:
            case Tokens() as tokens:
                return await self._read(extract_tokens, page, tokens)
            case Detail() as detail:
                return await self._read(extract_detail, page, detail)
            case Data() as data:
                return {**self._results.get(step.onto, {}), **await self._read(extract_data, page, data)}
            case Records() as records:
                return await self._read(extract_records, page, records, self._cursor.place)

    def _detail(self, found: Json, step: Http) -> Json:
        own = {"url": caller_url(step, self._values)} if isinstance(step.url, CallerUrl) else {}
        following = found.pop("next_cursor", None)
        result = bounded_content({"title": "", **own, "content": ""} | found, self._cursor.skip)
        here = self._cursor._replace(skip=0)
        if result["next_cursor"]:
            return result | {"next_cursor": f"{here}{result['next_cursor']}"}
        return result | {"next_cursor": following and cursor_within(following, own["url"])}

    async def _list(self, rows: Rows, page: Page) -> Json:
        cursor, route = self._cursor, self._route
        if cursor.skip >= max(1, len(rows.items)):
            if cursor.turns:  # Only scrolling once too often shows that a list has ended.
                return {"items": [], "next_cursor": None}
            raise CallError(ErrorCode.INPUT_INVALID, "The list has changed since that cursor. Start again.")
        shown = bounded_items(rows.items[cursor.skip :])
        given = cursor.skip + len(shown)
        # A page that was typed into is reached again by the same inputs, and has no URL of its own.
        here = cursor if isinstance(route.steps[0], Browse) or self._carrier else cursor_to(self._request, route)
        following = None
        if given < len(rows.items):
            following = here._replace(skip=given)
        elif rows.next and route.follows_next and self._carrier:
            following = Cursor(place=rows.next)
        elif rows.next and route.follows_next:
            following = cursor_to(replace(self._request, url=rows.next, method="GET"), route, self._request)
        elif route.turn and shown and await self._can_turn(page):
            following = here._replace(skip=given if route.turn.accumulates else 0, turns=cursor.turns + 1)
        return {"items": shown, "next_cursor": str(following) if following else None}

    async def _can_turn(self, page: Page) -> bool:
        action = self._route.turn.action if self._route.turn else None
        return not isinstance(action, Click) or await self._read(offers_button, page, action.target.fingerprint.name)
