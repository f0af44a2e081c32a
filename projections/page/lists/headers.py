"""A table's headings, as the anchors of fields that are found by their column's number."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.events.extractor import Records
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.tables import cells_of, header_of
from webmorph.projections.page.text.words import plain


def _headers_in(records: Records, document: Document) -> tuple[str, ...]:
    rows = (node for node in document.select(records.selector) if node.tag == "tr" and node.find_all("td"))
    row = next(rows, None)
    return tuple(plain(header_of(cell)) for cell in cells_of(row)) if row else ()


def with_headers(records: Records, documents: Sequence[Document]) -> Records:
    """Only if all the pages have the same."""
    is_counted = any(":nth-" in field.selector for field in records.fields)
    found = {headers for document in documents if is_counted and any(headers := _headers_in(records, document))}
    return replace(records, columns=found.pop() if len(found) == 1 else ())


def have_columns_moved(records: Records, document: Document) -> bool:
    """A heading that is only reworded, or a column that is added at the end, moves no value."""
    today = _headers_in(records, document) if records.columns else ()
    return any(
        header and header in today and today[place : place + 1] != (header,)
        for place, header in enumerate(records.columns)
    )
