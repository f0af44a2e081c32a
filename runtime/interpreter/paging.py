"""The way from one page of a list to the next, within a call and from one call to another."""

import hashlib
from collections.abc import Collection, Sequence

import msgspec
from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.http import Request
from webmorph.events.program import Route
from webmorph.events.urls import query_of
from webmorph.events.wire import SEVERAL
from webmorph.projections.page.addresses.resuming import repeats
from webmorph.projections.page.extract import Rows
from webmorph.runtime.interpreter.cursors import MARK_LENGTH, Cursor, cursor_to


def mark_of(items: Sequence[Json]) -> str:
    """Equal for pages with the same things, whatever counts and relative times they show."""
    things = msgspec.json.encode([item.get("url") or item for item in items])
    return hashlib.sha256(things).hexdigest()[:MARK_LENGTH]


def comes_round(items: Sequence[Json], cursor: Cursor) -> bool:
    """Asked for a page after its last, many a site shows the last again, or the first."""
    return not cursor.skip and mark_of(items) in cursor.marks


def resumed_at(items: Sequence[Json], cursor: Cursor) -> int:
    """Where the first item that was not given is now. A lively list gains and loses others between two calls."""
    places = (at for at, item in enumerate(items) if cursor.item and mark_of([item]) == cursor.item)
    return min(places, key=lambda at: abs(at - cursor.skip), default=cursor.skip)


def request_after(rows: Rows, latest: Request) -> Request | None:
    """What the page itself offers as the way on, with the tokens that it was given."""
    if not rows.next:
        return rows.postback
    return Request(rows.next, tokens=tuple(key for key, _ in query_of(rows.next) if key in latest.tokens))


def cursor_after(rows: Rows, cursor: Cursor, route: Route, latest: Request, asked: Collection[str]) -> Cursor:
    """For the page that a link or a postback leads to. `asked` are the values that the caller's inputs sent."""
    if rows.next and _can_be_named(rows.next, route, latest, asked):
        return cursor_to(replace(latest, url=rows.next, method="GET"), route, latest)
    return Cursor(cursor.target, turns=cursor.turns + 1)


def _can_be_named(link: str, route: Route, latest: Request, asked: Collection[str]) -> bool:
    if route.resuming != "unknown":
        return route.resuming != "walk"
    has_token = any(key in latest.tokens for key, _ in query_of(link))
    return not has_token and repeats(link, (part for value in asked for part in value.split(SEVERAL)))
