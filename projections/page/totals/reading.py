"""Reading a list's total. A wrong one is worse than none, so it must agree with the page that states it."""

from typing import NamedTuple

from webmorph.events.extractor import Records
from webmorph.events.http import Page
from webmorph.projections.page.totals.statements import key_of, statements_in


class Extent(NamedTuple):
    """What a page shows of its list."""

    size: int
    is_first: bool  # No records come before these.
    may_go_on: bool


def total_in(page: Page, records: Records, extent: Extent, asked: str) -> int | None:
    if (place := records.total) is None:
        return None
    statements = statements_in(page, records, extent.size, asked)
    values = {each.value for each in statements if key_of(each.place) == key_of(place)}
    if len(values) != 1 or (total := values.pop()) < extent.size:
        return None
    if total == extent.size:
        # Unless it has been seen to count more than one page's records, it may never do so.
        return total if extent.is_first and (place.page_size or not extent.may_go_on) else None
    is_cut_short = 0 < place.page_size <= extent.size
    return total if extent.may_go_on or is_cut_short or not extent.is_first else None
