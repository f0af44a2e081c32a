"""An inert copy of a page, on which what an extractor takes is marked. This runs in a reader's process.

The marks come from the functions that do the taking, so a wrong extractor is shown as wrong as it is.
"""

from html import escape
from typing import NamedTuple, TypeAlias

from webmorph.events.base import Json
from webmorph.events.extractor import AnyPage, Data, Detail, Records
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import json_of, markdown_data
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.media import is_document, is_html
from webmorph.projections.page.text.decoding import text_of
from webmorph.runtime.studio.exhibits import data, markup
from webmorph.runtime.studio.exhibits.marks import Legend, Marks

Reading: TypeAlias = Records | Detail | Data | AnyPage

_LONGEST_TEXT = 200_000


class Exhibit(NamedTuple):
    body: str  # HTML.
    items: list[int]  # The places in the result of those that are marked.
    fields: dict[str, Legend]  # Those that are marked.
    start: str


def exhibit(page: Page, reading: Reading | None, result: Json) -> Exhibit:
    marks = Marks([field.name for field in getattr(reading, "fields", ())], result.get("items", ()))
    return Exhibit(_body(page, reading, marks), marks.items, marks.fields, marks.start)


def _body(page: Page, reading: Reading | None, marks: Marks) -> str:
    if isinstance(reading, Records) and reading.syntax != "html":
        if (answer := data_of(page, reading.syntax, reading.within)) is not ABSENT:
            return data.written(data.mark_records(answer, reading, page, marks), marks)
    elif isinstance(reading, Data) and (reading.markdown or reading.is_json):
        if (answer := markdown_data(page) if reading.markdown else json_of(page)) is not ABSENT:
            data.mark_thing(answer, reading, page, marks)
            return data.written(answer, marks)
    elif isinstance(reading, Records | Detail):
        document = read(page)
        if isinstance(reading, Records):
            markup.mark_records(document, reading, marks)
        else:
            markup.mark_thing(document, reading, marks)
        return markup.written(document, marks)
    return _unmarked(page, marks)


def _unmarked(page: Page, marks: Marks) -> str:
    if is_html(page) or is_document(page):
        return markup.written(read(page), marks)
    if (answer := json_of(page)) is not ABSENT:
        return data.written(answer, marks)
    return f"<pre>{escape(text_of(page)[:_LONGEST_TEXT])}</pre>"
