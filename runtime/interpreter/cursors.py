"""Cursors: a page's path and query, then `#` and how much of it has been given already. Either part may be absent."""

import re
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Request
from webmorph.events.program import Program, Route, UrlRule
from webmorph.events.urls import origin_of, query_of, resolve, target_of, with_query, without_keys
from webmorph.projections.page.parameters import routes, sizes_pages, turns_pages
from webmorph.projections.page.templates import fits

_CURSOR = re.compile(r"(/[^#\s]*)?(?:#(\d{1,9}))?", re.ASCII)


class Cursor(NamedTuple):
    target: str
    skip: int

    def url_in(self, route: Route) -> str | None:
        """Where it leads, if that is a page of the route's list."""
        if route.pages is None:
            return None
        url = resolve(origin_of(route.pages.templates[0]) + self.target)
        return url if url and fits(url, _widened(route.pages, url)) else None

    def request(self, route: Route) -> Request:
        if url := self.url_in(route):
            return Request(url)
        raise CallError(
            ErrorCode.OUT_OF_SCOPE,
            "That cursor leads outside this tool's own pages. Pass `next_cursor` unchanged, with the same inputs.",
        )


def parse_cursor(text: str) -> Cursor:
    if match := _CURSOR.fullmatch(text):
        return Cursor(match[1] or "", int(match[2] or 0))
    raise CallError(ErrorCode.INPUT_INVALID, "That is no cursor of this tool. Pass `next_cursor` unchanged, or none.")


def route_for(program: Program, arguments: Json, cursor: Cursor) -> Route:
    """The route that the inputs ask for. A cursor that comes without them finds its own."""
    for route in program.routes:
        if route.when in arguments:
            return route
    fitting = [route for route in program.routes if cursor.target and not arguments and cursor.url_in(route)]
    return fitting[-1] if fitting else program.routes[-1]


def cursor_to(request: Request, route: Route, skip: int, after: Request | None = None) -> str:
    """`after` is the request whose "next" link this is."""
    rest = f"#{skip}" if skip else ""
    if request.method == "POST" or route.pages is None:
        return rest
    url = request.url
    known = {*_widened(route.pages, url).keys, *(key for each in route.pages.templates for key, _ in query_of(each))}
    if strange := {key for key, value in query_of(url) if value} - known:
        # They may be the site's other way of writing the caller's inputs, so those are put back.
        url = without_keys(url, strange)
        present = dict(query_of(url))
        url = with_query(url, tuple(pair for pair in query_of(after.url if after else "") if pair[0] not in present))
    return target_of(url) + rest


def _widened(rule: UrlRule, url: str) -> UrlRule:
    """A list that fitted on one page when it was studied may page in any customary way later."""
    customary = [
        key
        for key, value in query_of(url)
        if (turns_pages(key) or sizes_pages(key)) and (value.isdigit() or not routes(key))
    ]
    address, mark, query = rule.templates[0].partition("?")
    return UrlRule((*rule.templates, f"{address.rstrip('/')}/page/{{n}}{mark}{query}"), (*rule.keys, *customary))
