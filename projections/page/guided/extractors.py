"""Extractors from proposed selectors. Types are settled from the values, as for any other, and never proposed."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from webmorph.events.extractor import Detail, Field, Records
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.data.shaping import shape_records
from webmorph.projections.page.fields import text_at
from webmorph.projections.page.guided.selecting import amiss, matches_of, some_matches_of
from webmorph.projections.page.lists.columns import typed
from webmorph.projections.page.lists.records import refine
from webmorph.projections.page.lists.schema import finish
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.selectors import path_to
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.taking import read_rows, read_values
from webmorph.projections.page.things.detail import learn_detail, soft_404
from webmorph.projections.page.things.headline import find_headline

_MOST_VALUES = 200


def proposed_records(page: Page, selector: str, fields: Sequence[Field], links: Mapping[str, str]) -> Records:
    """`links` has the URLs of the site's things, by title. Raises `CallError`, which says what is amiss with them."""
    if json_of(page) is not ABSENT:
        return _json_records(page, selector, fields, links)
    if not selector:
        if listings := outline_of(page).listings:
            return listings[0].records
        raise amiss(f"No list was found on {page.response.url}. Give the selector of its rows.")
    document = read(page)
    some_matches_of(selector, document)
    records = Records(selector, typed_fields(fields, [document], selector))
    records = records if fields else refine(records, [document])
    if not (records.fields and read_rows(records, document)):
        raise amiss(f"What {selector!r} matches gives no rows with a title and one more value. Give `fields`.")
    return records


def _json_records(page: Page, pointer: str, fields: Sequence[Field], links: Mapping[str, str]) -> Records:
    if fields:
        raise amiss("The answer is JSON, whose fields are found by code. Give none.")
    if records := shape_records(page, "json", links, pointer):
        return records
    raise amiss(f"The answer is JSON, and has no array of records{f' at the pointer {pointer!r}' * bool(pointer)}.")


def proposed_detail(pages: Sequence[Page], missing: Page | None, content: str, fields: Sequence[Field]) -> Detail:
    """Raises `CallError`, which says what is amiss with them."""
    documents = [read(page) for page in pages]
    for document in documents if content else ():
        some_matches_of(content, document)
    own = typed_fields(fields, documents, "") or (title_in(documents[0]),)
    found = [read_values(own, document) for document in documents]
    if not all(values["title"] for values in found) or len({values["title"] for values in found}) < 2:
        raise amiss("The pages do not each have a title of their own. Give `fields`, with a selector for `title`.")
    learnt = learn_detail(pages, found, missing)
    if learnt and not fields:
        return replace(learnt, content=content, frame=content, omit=(), embedded=False) if content else learnt
    if not content and (learnt is None or learnt.embedded):
        raise amiss("The pages' own text was not found. Give its selector.")
    expected = tuple(each.name for each in own[1:] if all(values[each.name] is not None for values in found))
    layout = learnt if learnt and not content else Detail((), content, content)
    detail = replace(layout, fields=own, expected=expected)
    return replace(detail, nothing=soft_404(missing, documents, own[0])) if missing else detail


def title_in(document: Document) -> Field:
    headline = find_headline(document)
    return Field("title", path_to(headline, document) if headline else "title")


def typed_fields(fields: Sequence[Field], documents: Sequence[Document], rows: str) -> tuple[Field, ...]:
    """With the title first, and then any link."""
    settled = {field.name: _settled(field, documents, rows) for field in fields}
    leading = [settled.pop(name) for name in ("title", "url") if name in settled]
    return (*leading, *finish(settled.values()))


def _settled(field: Field, documents: Sequence[Document], rows: str) -> Field:
    field = replace(field, attribute=field.attribute or "href") if field.name == "url" else field
    selector = f"{rows} {field.selector}".strip()
    nodes = [node for document in documents for node in matches_of(selector, document)[:_MOST_VALUES]]
    texts = [text for node in nodes if (text := text_at(node, field))]
    if not texts:
        raise amiss(f"The field {field.name} has no value: {selector!r} matches {len(nodes)} elements.")
    if field.attribute in ("href", "src"):
        return replace(field, type="url")
    return field if field.name == "title" else typed(field, texts, "" if field.attribute else documents[0].language)
