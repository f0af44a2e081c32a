"""Reading the pages of an experiment, where an odd page is a finding and not an error."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Records
from webmorph.events.http import Page, Request
from webmorph.events.outline import Listing
from webmorph.projections.page.data.values import learn_blank, read_json_rows
from webmorph.projections.page.embedded.paging import settled
from webmorph.projections.page.extract import postback_of
from webmorph.projections.page.lists.files import with_file_fields
from webmorph.projections.page.lists.headers import with_headers
from webmorph.projections.page.lists.lead import learn_lead
from webmorph.projections.page.lists.records import find_listings, refine
from webmorph.projections.page.lists.turning import following
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.refusals.nothing import holders_of, learn_nothing, learn_recommending, says_nothing
from webmorph.projections.page.taking import read_rows, records_on


class Survey(NamedTuple):
    rows: list[Json]
    next: str | None
    other_text: int  # How much the page says besides its records.
    postback: Request | None = None  # Where no link leads on.

    @property
    def keys(self) -> list[str]:
        """What tells the records apart, in order."""
        return [str(row.get("url") or list(row.values())[:3]) for row in self.rows]


def survey(page: Page, records: Records) -> Survey:
    if records.syntax != "html":
        items = read_json_rows(replace(records, nothing=learn_blank(records, [page])), page)
        later = following(page, records, len(items)) if items else None
        return Survey(items or [], later, sys.maxsize if items is None else 0)
    document = read(page)
    rows = read_rows(records, document) if page.response.ok else []
    found = records_on(document, records) if rows else []
    listed = sum(part.shown_length for record in found for part in record)
    later = following(page, records, len(rows))
    postback = postback_of(records, document) if rows and not later else None
    return Survey(rows, later, document.body.shown_length - listed, postback)


def listings_anywhere(page: Page) -> list[Listing]:
    """Furniture too: a search box in the header shows its hits there."""
    return find_listings(Document(page))


def reports_nothing(page: Page, records: Records) -> bool:
    return records.syntax == "html" and page.response.ok and says_nothing(read(page), records.nothing)


def _with_files(records: Records, documents: Sequence[Document]) -> Records:
    found = [(record, each) for each in documents for record in records_on(each, records)]
    rows = [row for each in documents for row in read_rows(records, each)]
    return replace(records, fields=with_file_fields(records.fields, found, rows))


def settle_records(records: Records, full: Sequence[Page], empty: Sequence[Page]) -> tuple[Records, list[Json]]:
    """The extractor that all the pages of an experiment support, and what it reads on the full ones."""
    if records.syntax != "html":
        records = replace(records, nothing=learn_blank(records, empty))
        records = settled(records, full, empty) if records.syntax == "embedded" else records
        return records, [row for page in full for row in read_json_rows(records, page) or ()]
    with_records, without = [read(page) for page in full], [read(page) for page in empty]
    # The page behind a pop-up is the same whatever that holds, so all of the page counts then.
    is_pop_up = any(node.furniture for node in with_records[0].select(records.selector))
    if is_pop_up:
        with_records, without = [Document(page) for page in full], [Document(page) for page in empty]
    records = with_headers(_with_files(refine(records, with_records), with_records), with_records)
    urls = [[row["url"] for row in read_rows(records, each) if row.get("url")] for each in with_records]
    records = replace(records, lead=learn_lead(records, with_records, urls) if any(urls) else "")
    shown = [node for each in without if read_rows(records, each) for node in each.select(records.selector)]
    nothing = learn_recommending(without, with_records, shown) if shown else learn_nothing(without, with_records)
    holders = [holder for document in without for holder in holders_of(records, document)]
    nothing = replace(nothing, vacant=bool(holders) and not any(holder.text for holder in holders))
    if is_pop_up:  # One that has words for no hits and shows nothing at all has not searched yet.
        nothing = replace(nothing, frame="", anywhere=True, vacant=nothing.vacant and not nothing.phrases)
    return replace(records, nothing=nothing), [row for each in with_records for row in read_rows(records, each)]
