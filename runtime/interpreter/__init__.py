"""Runs a tool's program. Validation and serving share this, so what was proven is what is served."""

from http.cookiejar import CookieJar
from typing import Any

from webmorph.actors.ports import Answer, Reader, Web
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Detail, Records, Tokens
from webmorph.events.http import Page, Request
from webmorph.events.program import Extract, Http, Route
from webmorph.events.tool import Tool
from webmorph.projections.page.extract import extract_detail, extract_records, extract_tokens
from webmorph.runtime.interpreter.bounds import bounded_content, bounded_items
from webmorph.runtime.interpreter.contract import check_result, checked_arguments
from webmorph.runtime.interpreter.cursors import Cursor, cursor_to, parse_cursor, route_for
from webmorph.runtime.interpreter.requests import check_arrival, request_for, wire_values


class Interpreter:
    def __init__(self, web: Web, read: Reader) -> None:
        self._web = web
        self._read = read

    async def call(self, tool: Tool, arguments: Json) -> Answer:
        given = checked_arguments(tool, arguments)
        cursor = parse_cursor(given.pop("cursor", ""))
        call = _Call(self._web, self._read, route_for(tool.program, given, cursor), given, cursor)
        result = await call.run()
        check_result(tool, result)
        return Answer(result, call.seconds)


class _Call:
    def __init__(self, web: Web, read: Reader, route: Route, arguments: Json, cursor: Cursor) -> None:
        self._web, self._read, self._route, self._cursor = web, read, route, cursor
        self._values = wire_values(route, arguments)
        self._cookies = CookieJar()
        self._results: dict[str, Any] = {}
        self._request = Request("")  # The latest.
        self.seconds = 0.0

    async def run(self) -> Json:
        last_request = [step for step in self._route.steps if isinstance(step, Http)][-1]
        for step in self._route.steps:
            if isinstance(step, Extract):
                self._results[step.name] = await self._extract(step)
            else:
                self._results[step.name] = await self._fetch(step, is_last=step is last_request)
        result: Json = self._results[self._route.steps[-1].name]
        return result

    async def _fetch(self, step: Http, is_last: bool) -> Page:
        resumes = is_last and self._cursor.target
        self._request = self._cursor.request(self._route) if resumes else request_for(step, self._values, self._results)
        page = await self._web.fetch(self._request, self._cookies)
        self.seconds += page.response.seconds
        if is_last:
            check_arrival(step, self._route, self._values, page.response)
        return page

    async def _extract(self, step: Extract) -> Json:
        page, skip = self._results[step.page], self._cursor.skip
        match step.extractor:
            case Tokens() as tokens:
                return await self._read(extract_tokens, page, tokens)
            case Detail() as detail:
                return bounded_content(await self._read(extract_detail, page, detail), skip)
            case Records() as records:
                items, following = await self._read(extract_records, page, records)
                if skip and skip >= len(items):
                    raise CallError(ErrorCode.INPUT_INVALID, "The list has changed since that cursor. Start again.")
                shown = bounded_items(items[skip:])
                cursor = None
                if skip + len(shown) < len(items):
                    cursor = cursor_to(self._request, self._route, skip + len(shown))
                elif following and self._route.follows_next:
                    cursor = cursor_to(Request(following), self._route, 0, after=self._request)
                return {"items": shown, "next_cursor": cursor}
