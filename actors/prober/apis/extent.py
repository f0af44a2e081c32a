"""How far an operation's list goes, and how to ask for the rest."""

import re

from msgspec.structs import replace

from webmorph.actors.prober.apis.pool import Sample
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.events.api import Operation
from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page
from webmorph.events.wire import overlaid
from webmorph.projections.page.addresses.parameters import sizes_pages
from webmorph.projections.page.data.answers import values_in
from webmorph.projections.page.data.paging import counts_more, paging_in, speaks_of_more
from webmorph.projections.page.lists.turning import following

_ROUND = 5  # Pages mostly hold a multiple of this many records.
_LARGE_PAGE = 100


async def measured(operation: Operation, records: Records, seen: Sighting, lab: Lab) -> Sample:
    read = lab.ports.read
    turning = operation.turning or await read(paging_in, seen.page, records, operation.parameters)
    if operation.endpoint.drawn:
        turning = replace(turning, carried=True) if turning and turning.key else None
    elif turning is None:
        operation, seen = await _enlarged(operation, records, seen, lab)
        turning = await _fallback(operation, seen.page, records, lab)
    if turning and turning.by == "page" and turning.first and not operation.turning:
        turning = replace(turning, first=await _first_number(turning, records, seen, lab))
    records, rows = replace(records, turning=turning), seen.survey.rows
    is_short = turning is not None and turning.by in ("page", "offset") and len(rows) % _ROUND > 0
    ends = is_short or not await read(following, seen.page, records, len(rows))
    is_whole = ends and not await read(counts_more, seen.page, records)
    return Sample(replace(operation, page_size=_page_size(operation, len(rows))), records, rows, is_whole)


async def _enlarged(operation: Operation, records: Records, seen: Sighting, lab: Lab) -> tuple[Operation, Sighting]:
    """A list that has a limit and no later pages gives more for a higher limit."""
    limit = next((each for each in operation.parameters if sizes_pages(each.name)), None)
    larger = ((limit.key, str(_LARGE_PAGE)),) if limit else ()
    more = await lab.see("a higher limit", (*lab.values_behind(seen.page), *larger), records) if larger else None
    if more is None or len(more.survey.rows) <= len(seen.survey.rows):
        return operation, seen
    endpoint = replace(operation.endpoint, constants=overlaid(operation.endpoint.constants, larger))
    return replace(operation, endpoint=endpoint), more


async def _fallback(operation: Operation, page: Page, records: Records, lab: Lab) -> Turning | None:
    """A list that fits on one page today may name its next in a header later."""
    is_unknown = operation.endpoint.method != "GET" or await lab.ports.read(speaks_of_more, page, records)
    return None if is_unknown else Turning("header")


async def _first_number(turning: Turning, records: Records, control: Sighting, lab: Lab) -> int:
    """Counting from 1 where the site counts from 0 would skip a page."""
    seen = await lab.see("page 1", (*lab.values_behind(control.page), (turning.key, "1")), records)
    return int(not (seen and seen.page.response.ok and seen.survey.keys != control.survey.keys))


def _page_size(operation: Operation, count: int) -> int:
    """Where a limit has no stated default, a round number of records is taken for it."""
    said = [*operation.endpoint.constants, *((each.name, each.default) for each in operation.parameters)]
    said += values_in(operation.endpoint.request)
    named = ((key.rpartition("/")[2].partition("|")[0], value) for key, value in said)
    sizes = [value for name, value in named if sizes_pages(name) or name == "first"]
    guess = count if sizes and count % _ROUND == 0 else 0
    return next((int(size) for size in sizes if re.fullmatch(r"[1-9]\d{0,5}", size, re.ASCII)), guess)
