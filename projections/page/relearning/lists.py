"""A list's extractor, from today's pages and the records that were known."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Records
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import elements_of, plain_text
from webmorph.projections.page.data.json_pointers import leaves_of
from webmorph.projections.page.data.shaping import MOST_STUDIED, lists_in, shape_records
from webmorph.projections.page.data.values import data_of, json_value, learn_blank
from webmorph.projections.page.lists.headers import with_headers
from webmorph.projections.page.lists.records import find_listings, refine
from webmorph.projections.page.lists.schema import every_field
from webmorph.projections.page.lists.survey import settle_records
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.relearning.likeness import paired
from webmorph.projections.page.relearning.matching import Lesson, matched
from webmorph.projections.page.taking import read_rows, records_on


def refound(old: Records, lessons: Sequence[Lesson], blanks: Sequence[Page]) -> Records | None:
    """The list that holds the known records today, with fields of its own. None if none does.

    `blanks` are answers with no hits.
    """
    rivals = _in_markup(old, lessons) if old.syntax == "html" else _in_data(old, lessons)
    found, best = max(rivals, key=lambda rival: rival[0], default=(0, old))
    if not found:
        return None
    moved = replace(old, selector=best.selector, span=best.span, keyed=best.keyed, header=best.header)
    if old.syntax != "html":
        shaped = shape_records(lessons[0].page, old.syntax, within=old.within + best.selector)
        fields = (*(shaped.fields if shaped and not old.within else ()), *old.fields)
        return replace(moved, fields=fields, nothing=learn_blank(moved, blanks) if blanks else old.nothing)
    settled, _ = settle_records(replace(moved, fields=best.fields), [lesson.page for lesson in lessons], blanks)
    nothing = settled.nothing if blanks else replace(old.nothing, usual=settled.nothing.usual)
    kept = old.fields if settled.selector == old.selector else ()
    return replace(settled, fields=(*settled.fields, *kept), nothing=nothing)


def _in_markup(old: Records, lessons: Sequence[Lesson]) -> Iterator[tuple[int, Records]]:
    documents = [read(lesson.page) for lesson in lessons]
    listed = (listing.records for document in documents for listing in find_listings(document))
    for records in {(each.selector, each.span): each for each in (old, *listed)}.values():
        records = refine(records, documents)
        rows = [read_rows(records, document) for document in documents]
        yield _count_known(lessons, rows), records


def _in_data(old: Records, lessons: Sequence[Lesson]) -> Iterator[tuple[int, Records]]:
    answer = data_of(lessons[0].page, old.syntax, old.within)
    for records in (old, *(replace(each, syntax=old.syntax, within=old.within) for each in lists_in(answer))):
        rows = [[_texts_in(each, lesson.page) for each in _elements(records, lesson.page)] for lesson in lessons]
        yield _count_known(lessons, rows), records


def _count_known(lessons: Sequence[Lesson], rows: Sequence[Sequence[Json]]) -> int:
    return sum(len(list(paired(lesson.known, own))) for lesson, own in zip(lessons, rows, strict=True))


def _elements(records: Records, page: Page) -> list[object]:
    return (elements_of(data_of(page, records.syntax, records.within), records) or [])[:MOST_STUDIED]


def _texts_in(element: object, page: Page) -> Json:
    return {pointer: plain_text(value, page) for pointer, value in leaves_of(element)}


def refitted(records: Records, wanted: Sequence[Field], pages: Sequence[Page], known: Sequence[Json]) -> Records:
    """With those of the wanted fields that it can read, and no others."""
    if records.syntax != "html":
        return replace(records, fields=tuple(_matched_in_data(records, wanted, pages, known)))
    documents = [read(page) for page in pages]
    found = [(record, each) for each in documents for record in records_on(each, records)]
    studied = found[:MOST_STUDIED]
    unnamed = every_field([record for record, _ in studied], [each for _, each in studied], records.selector)
    anchors = list({each.name: each for each in reversed(records.fields) if each.name in ("title", "url")}.values())

    def trial(fields: Sequence[Field]) -> list[tuple[Json, Json]]:
        reading = replace(records, fields=(*anchors, *fields), lead="")
        return _after_known(known, [row for document in documents for row in read_rows(reading, document)])

    # These are told by their names, and have no place of their own.
    of_file = [field for field in wanted if field.of_file]
    named = [field for field in records.fields if not field.of_file]
    fields = matched([field for field in wanted if not field.of_file], named, unnamed, trial, known)
    return with_headers(replace(records, fields=(*fields, *of_file)), documents)


def _matched_in_data(
    records: Records, wanted: Sequence[Field], pages: Sequence[Page], known: Sequence[Json]
) -> list[Field]:
    elements = [(element, page) for page in pages for element in _elements(records, page)]
    pointers = dict.fromkeys(pointer for element, _ in elements for pointer, _ in leaves_of(element))
    links = [field for field in records.fields if field.name == "url"][:1]

    def trial(fields: Sequence[Field]) -> list[tuple[Json, Json]]:
        rows = [{field.name: json_value(each, field, page) for field in (*links, *fields)} for each, page in elements]
        return _after_known(known, rows)

    return matched(wanted, records.fields, (Field("", pointer) for pointer in pointers), trial, known)


def _after_known(known: Sequence[Json], rows: Sequence[Json]) -> list[tuple[Json, Json]]:
    before = {id(row): was for was, row in paired(known, rows)}
    return [(before.get(id(row), {}), row) for row in rows]
