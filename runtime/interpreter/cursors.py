"""Cursors: a page's path and query, `#` and how much of it has been given, and `@` and how often to turn from there.

After `-` stands the mark of the first item that was not given, which finds it again if the list has moved.
After `~` stand the marks of the list's first page and of the one before, by which a list that comes round is ended.
Any part may be absent. Where a page has no URL of its own, `=` and the value that asks for it stand for the path.
"""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import quote, unquote

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Request
from webmorph.events.program import Program, Route, UrlRule
from webmorph.events.urls import (
    identity,
    origin_of,
    path_of,
    query_of,
    resolve,
    segments_of,
    target_of,
    with_query,
    without_keys,
    without_query,
)
from webmorph.projections.page.addresses.parameters import routes, sizes_pages, turns_pages
from webmorph.projections.page.addresses.templates import fits
from webmorph.projections.page.lists.paging import PAGE_IN_PATH

MOST_TURNS = 30
MARK_LENGTH = 6
STALE = "The list has changed since that cursor. Start again."
_CURSOR = re.compile(
    r"(?:(/\S*?)|=([\w%.~-]+))?(?:#(\d{1,9})(?:-(\w+))?(?:@(\d{1,4}))?(?:~(\w+(?:\.\w+)?))?)?", re.ASCII
)


class Cursor(NamedTuple):
    target: str = ""
    skip: int = 0
    turns: int = 0
    place: str = ""
    marks: tuple[str, ...] = ()
    item: str = ""

    def __str__(self) -> str:
        page = f"={quote(self.place, safe='')}" if self.place else self.target
        parts = (("-", self.item), ("@", self.turns), ("~", ".".join(self.marks)))
        rest = "".join(f"{sign}{part}" for sign, part in parts if part)
        return page + (f"#{self.skip}{rest}" if self.skip or rest else "")

    def url_in(self, route: Route) -> str | None:
        """Where it leads, if that is a page of the route's list."""
        if route.pages is None:
            return None
        url = resolve(origin_of(route.pages.templates[0]) + self.target)
        return url if url and fits(url, _widened(route.pages, url)) else None

    def request(self, route: Route, first: Request, keys: Collection[str], placed: Collection[str]) -> Request:
        """`first` is what the inputs alone ask for: they set the parameters `keys`, and put `placed` in its path."""
        url = self.url_in(route) if route.pages else resolve(origin_of(first.url) + self.target)
        if url is None or not (route.pages or cursor_within(url, first.url) == self.target):
            raise CallError(
                ErrorCode.OUT_OF_SCOPE,
                "That cursor leads outside this tool's own pages. Pass `next_cursor` unchanged, with the same inputs.",
            )
        own = dict(query_of(url))
        asked = {key: value for key, value in (*query_of(first.url), *first.form) if key in keys}
        segments = zip(segments_of(first.url), segments_of(url), strict=False)
        is_elsewhere = any(ours in placed and not _names_the_same(ours, theirs) for ours, theirs in segments)
        if is_elsewhere or any(own.get(key, value).casefold() != value.casefold() for key, value in asked.items()):
            raise CallError(ErrorCode.INPUT_INVALID, "That cursor is from a call with other inputs. Leave it out.")
        return Request(url, headers=first.headers if first.method == "GET" else (), credential=first.credential)


def _names_the_same(ours: str, theirs: str) -> bool:
    """A site's own links may add a slug to a number."""
    return theirs.casefold() == ours.casefold() or (ours.isdecimal() and theirs.startswith(f"{ours}-"))


def parse_cursor(text: str) -> Cursor:
    match = _CURSOR.fullmatch(text)
    if match is None:
        raise CallError(
            ErrorCode.INPUT_INVALID, "That is no cursor of this tool. Pass `next_cursor` unchanged, or none."
        )
    target, place, skip, item, turns, marks = match.groups("")
    if int(turns or 0) > MOST_TURNS:
        message = f"This list is turned at most {MOST_TURNS} times for one call. Narrow it with a filter or a search."
        raise CallError(ErrorCode.INPUT_INVALID, message)
    return Cursor(target, int(skip or 0), int(turns or 0), unquote(place), tuple(filter(None, marks.split("."))), item)


def route_for(program: Program, arguments: Json, cursor: Cursor) -> Route:
    """The route that the inputs ask for. A cursor that comes without them finds its own."""
    for route in program.routes:
        if route.when in arguments:
            return route
    fitting = [route for route in program.routes if cursor.target and not arguments and cursor.url_in(route)]
    return fitting[-1] if fitting else program.routes[-1]


def cursor_to(request: Request, route: Route, after: Request | None = None) -> Cursor:
    """`after` is the request whose "next" link this is."""
    if request.method == "POST" or route.pages is None:
        return Cursor()
    url = without_keys(request.url, request.tokens) if request.tokens else request.url
    known = {*_widened(route.pages, url).keys, *(key for each in route.pages.templates for key, _ in query_of(each))}
    if strange := {key for key, value in query_of(url) if value} - known:
        # They may be the site's other way of writing the caller's inputs, so those are put back.
        url = without_keys(url, strange)
        present = {*dict(query_of(url)), *request.tokens}
        url = with_query(url, tuple(pair for pair in query_of(after.url if after else "") if pair[0] not in present))
    # A site that keeps its language in a cookie leaves it out of its links, and a call has no cookie yet.
    pinned = (pair for pair in query_of(route.pages.templates[0]) if not routes(pair[0]) and "{" not in pair[1])
    return Cursor(target_of(with_query(url, tuple(pair for pair in pinned if pair[0] not in dict(query_of(url))))))


def cursor_within(following: str, first: str) -> str | None:
    """The cursor for a later page of one thing: its own URL with what turns the page, and nothing else."""
    own, theirs = dict(query_of(first)), dict(query_of(following))
    turns = tuple((key, value) for key, value in theirs.items() if turns_pages(key) and value.isdecimal())
    is_same = all(theirs.get(key, value) == value for key, value in own.items())
    paths = [PAGE_IN_PATH.sub("", path_of(url)).rstrip("/") for url in (following, first)]
    if not is_same or paths[0] != paths[1]:
        return None
    query = first.partition("?")[2]
    url = with_query(without_query(following) + (f"?{query}" if query else ""), turns)
    return target_of(url) if identity(url) != identity(first) else None


def _widened(rule: UrlRule, url: str) -> UrlRule:
    """A list that fitted on one page when it was studied may page in any customary way later."""
    customary = [
        key
        for key, value in query_of(url)
        if (turns_pages(key) or sizes_pages(key)) and (value.isdigit() or not routes(key))
    ]
    address, mark, query = rule.templates[0].partition("?")
    return UrlRule((*rule.templates, f"{address.rstrip('/')}/page/{{n}}{mark}{query}"), (*rule.keys, *customary))
