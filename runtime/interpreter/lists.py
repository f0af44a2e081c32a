"""From a page's records to a list's answer: the items that were asked for, and the way to the rest."""

from webmorph.actors.ports import Called
from webmorph.events.base import Json
from webmorph.events.browser import Click
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.program import Browse
from webmorph.projections.page.extract import Rows
from webmorph.projections.page.scripts import offers_button
from webmorph.projections.page.totals.reading import Extent, total_in
from webmorph.runtime.interpreter.bounds import bounded_items
from webmorph.runtime.interpreter.cursors import STALE, Cursor, cursor_to
from webmorph.runtime.interpreter.execution import Execution
from webmorph.runtime.interpreter.paging import comes_round, cursor_after, mark_of, resumed_at
from webmorph.runtime.interpreter.requests import sent_inputs
from webmorph.runtime.interpreter.trimming import Trim


async def answer_list(execution: Execution, rows: Rows, trim: Trim) -> Called:
    cursor, records = execution.cursor, execution.records
    assert records, "only a list has rows"
    start = resumed_at(rows.items, cursor)
    if start >= max(1, len(rows.items)) and not cursor.turns:
        raise CallError(ErrorCode.INPUT_INVALID, STALE)
    # Only scrolling or turning once too often shows that some lists have ended.
    has_ended = start >= len(rows.items) or comes_round(rows.items, cursor)
    shown = [] if has_ended else bounded_items(trim.cut(rows.items[start:], records.fields))
    onward = None if has_ended or execution.left_the_list else await _next_page(execution, rows)
    following = onward
    if not has_ended and (given := start + len(shown)) < len(rows.items):
        following = _this_page(execution)._replace(skip=given, item=mark_of([rows.items[given]]))
    total: Json = {"total": await _total(execution, rows, bool(onward))} if records.total else {}
    result = {"items": shown, **total, "next_cursor": str(following) if following else None}
    return Called(result, execution.seconds, {"items": rows.items}, rows.is_mute, rows.unread)


def _this_page(execution: Execution) -> Cursor:
    cursor, route, request = execution.cursor, execution.route, execution.request
    # A page that was typed into, or that the site keeps for one visitor, has no URL of its own.
    is_kept = route.resuming in ("resubmit", "walk") or request.tokens
    is_unnamed = isinstance(execution.last_request, Browse) or execution.carrier or is_kept
    return cursor if is_unnamed or cursor.turns else cursor_to(request, route)._replace(marks=cursor.marks)


async def _next_page(execution: Execution, rows: Rows) -> Cursor | None:
    cursor, route = execution.cursor, execution.route
    if (rows.next or rows.postback) and route.follows_next:
        marks = (*cursor.marks[:1], mark_of(rows.items))
        if execution.carrier and rows.next:
            return Cursor(place=rows.next, marks=marks)
        asked = sent_inputs(execution.last_request, execution.values).values()
        return cursor_after(rows, cursor, route, execution.request, asked)._replace(marks=marks)
    if route.turn is None:
        return None
    action = route.turn.action
    if isinstance(action, Click) and not await execution.read(
        offers_button, execution.page, action.target.fingerprint.name
    ):
        return None
    skip = len(rows.items) if route.turn.accumulates else 0
    return _this_page(execution)._replace(skip=skip, item="", turns=cursor.turns + 1)


async def _total(execution: Execution, rows: Rows, goes_on: bool) -> int | None:
    cursor, route, records = execution.cursor, execution.route, execution.records
    assert records, "only a list has a total"
    is_first = not (cursor.marks or cursor.turns or cursor.place)
    if execution.left_the_list or not rows.items:
        return len(rows.items) if is_first else None
    has_all_so_far = is_first or bool(route.turn and route.turn.accumulates)
    extent = Extent(len(rows.items), has_all_so_far, goes_on or not route.follows_next)
    return await execution.read(total_in, execution.page, records, extent, execution.values.get("query", ""))
