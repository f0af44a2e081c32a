"""Finding the list of a page that has it only in its embedded data."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Records
from webmorph.events.http import Page
from webmorph.events.outline import Listing
from webmorph.events.urls import target_of
from webmorph.projections.page.data.answers import elements_of
from webmorph.projections.page.data.columns import Columns, columns_in, last_key, scalars
from webmorph.projections.page.data.json_pointers import at, escaped
from webmorph.projections.page.data.shaping import MOST_STUDIED, lists_in, record_fields, title_among
from webmorph.projections.page.data.values import read_json_rows
from webmorph.projections.page.embedded.facts import fields_for
from webmorph.projections.page.embedded.paging import guess_turning, tells_of_paging
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.embedded.subject import ASIDES
from webmorph.projections.page.lists.records import MOST_ITEMS, item_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import main_heading, read
from webmorph.projections.page.scripts import has_more_button, is_shell
from webmorph.projections.page.text.words import plain, words_of

_MOST_CANDIDATES = 40
_LEAST_RECORDS = 2
_TITLE_KEYS = ("title", "name", "headline", "subject")


def embedded_listing_of(page: Page, shown: Mapping[str, str]) -> Listing | None:
    return embedded_listing(read(page), shown)


def embedded_listing(document: Document, shown: Mapping[str, str] | None = None) -> Listing | None:
    """`shown` has the titles that the site displays, with their URLs. The page's own links count too."""
    may_be_in_state = shown is not None or is_shell(document)
    if not may_be_in_state and "ItemList" not in document.html:
        return None
    data = embedded_data(document.page, "/listed", "/own", *(["/state"] if may_be_in_state else []))
    if data.get("own", {}).keys() & {"price", "published", "author"}:
        return None  # A list on the page of a product or a work only accompanies it.
    anchors = {node.text: url for node in document.select("a[href]") if node.text and (url := document.link_of(node))}
    known = {plain(title): url for title, url in {**anchors, **(shown or {})}.items() if url}
    candidates = [*_item_list(data), *islice(_in_state(data, known, document), _MOST_CANDIDATES)]
    records = max(candidates, key=lambda each: _promise(each, data, known), default=None)
    if records is None:
        return None
    answer = at(data, records.within)
    turning = guess_turning(document.page, records, answer, has_button=has_more_button(document))
    return _described(replace(records, turning=turning), document)


def _item_list(data: Json) -> Iterator[Records]:
    fields = fields_for(data.get("listed", {}).get("items", [])[:MOST_STUDIED])
    if [field.name for field in fields[:1]] == ["title"]:
        yield Records("/items", tuple(fields), syntax="embedded", within="/listed")


def _in_state(data: Json, known: Mapping[str, str], document: Document) -> Iterator[Records]:
    # A site's reviews or countries are no aside on the page that is named after them.
    asides = ASIDES.difference(words_of(f"{target_of(document.url)} {main_heading(document)}"))
    for name, state in data.get("state", {}).items():
        for found in lists_in(state):
            elements = elements_of(state, found) or []
            if len(elements) < _LEAST_RECORDS or not asides.isdisjoint(words_of(found.selector or name)):
                continue
            columns = columns_in(elements[:MOST_STUDIED])
            if (title := title_among(columns, known)) and _are_things(columns, title):
                fields = record_fields(columns, title, known, "", document.page)
                yield _rooted(replace(found, fields=fields, syntax="embedded"), f"/state/{escaped(name)}", state)


def _are_things(columns: Columns, title: str) -> bool:
    """And not the points of a chart, the choices of a menu, or settings."""
    titles = scalars(columns[title])
    are_names = all(isinstance(each, str) and any(map(str.isalpha, each)) for each in titles)
    is_called_so = any(last_key(step).endswith(_TITLE_KEYS) for step in title.split("/")[-2:])
    return are_names and len(set(titles)) >= 0.7 * len(titles) and len(columns) >= (2 if is_called_so else 4)


def _rooted(records: Records, source: str, state: Any) -> Records:
    """Reading from the object around the list, which is to it what its answer is to an API's."""
    steps = records.selector.split("/")
    choices = []
    for root in ("/".join(steps[:-up]) for up in (1, 2, 3) if up < max(2, len(steps))):
        inner = {"selector": records.selector.removeprefix(root), "header": records.header.removeprefix(root)}
        choices.append((replace(records, within=source + root, **inner), at(state, root)))
    return next((each for each, answer in choices if tells_of_paging(answer, each)), choices[0][0])


def _promise(records: Records, data: Json, known: Mapping[str, str]) -> float:
    answer = at(data, records.within)
    elements = (elements_of(answer, records) or [])[:MOST_STUDIED]
    titles = [plain(str(at(element, records.fields[0].selector))) for element in elements]
    is_shown = sum(title in known for title in titles) > len(titles) / 2
    is_linked = any(field.name == "url" for field in records.fields)
    clues = 1 + is_shown + 2 * is_linked + 2 * tells_of_paging(answer, records)
    return min(len(elements), 12) * min(len(records.fields), 8) * clues


def _described(records: Records, document: Document) -> Listing | None:
    rows = read_json_rows(records, document.page) or []
    if sum(bool(row["title"]) for row in rows) < _LEAST_RECORDS:
        return None
    lengths = [sum(len(str(value)) for value in row.values() if value) for row in rows]
    return Listing(
        records=records,
        items=tuple(map(item_of, rows[:MOST_ITEMS])),
        score=round(sum(min(length, 300) ** 0.8 for length in lengths)),
        share=round(sum(lengths) / (sum(lengths) + document.body.shown_length), 2),
        markup_words=tuple(words_of(f"{records.within.rpartition('/')[2]} {records.selector}")),
        heading=main_heading(document),
    )
