"""The extractor for one thing, from today's pages and the values that were known."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Data, Detail, Field
from webmorph.events.http import Page
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import ABSENT, at, leaves_of
from webmorph.projections.page.data.values import json_value
from webmorph.projections.page.fields import text_at, value_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.selectors import path_to
from webmorph.projections.page.relearning.likeness import is_blank, likeness
from webmorph.projections.page.relearning.matching import Lesson, matched
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.things.belonging import own_labelled
from webmorph.projections.page.things.detail import learn_detail

_MOST_SIGHTINGS = 4
_LONGEST_SOUGHT = 300
_DEEPEST = 5


def _known(lesson: Lesson) -> Json:
    return lesson.known[0] if lesson.known else {}


def refound_detail(old: Detail, lessons: Sequence[Lesson], missing: Page | None) -> Detail | None:
    """With fields of its own. `missing` is the answer for a thing that does not exist."""
    titled = [lesson for lesson in lessons if "title" in _known(lesson)]
    learnt = (
        learn_detail([each.page for each in titled], [_known(each) for each in titled], missing) if titled else None
    )
    return learnt and replace(
        learnt, fields=(*learnt.fields, *old.fields), nothing=learnt.nothing if missing else old.nothing
    )


def refitted_detail(detail: Detail, wanted: Sequence[Field], lessons: Sequence[Lesson]) -> Detail:
    """With those of the wanted fields that it can read, and no others."""
    documents, title = [read(lesson.page) for lesson in lessons], detail.fields[0]
    labels = (
        label
        for each in documents
        for label in own_labelled(each, [] if title.embedded else each.select(title.selector)[:1])
    )
    sightings = (
        place
        for field in wanted
        for lesson, document in zip(lessons, documents, strict=True)
        for place in islice(_places_of(_known(lesson).get(field.name), field, document), _MOST_SIGHTINGS)
    )

    def trial(fields: Sequence[Field]) -> list[tuple[Json, Json]]:
        rows = (read_values([title, *fields], document) for document in documents)
        return list(zip(map(_known, lessons), rows, strict=True))

    fields = matched(
        wanted,
        detail.fields,
        [*(Field("", label=label) for label in labels), *sightings],
        trial,
        [*map(_known, lessons)],
    )
    rows = [row for _, row in trial(fields)]
    shown = (field for field in fields if field.name != "title" and field.embedded == detail.embedded)
    expected = tuple(field.name for field in shown if not any(is_blank(row[field.name]) for row in rows))
    return replace(detail, fields=tuple(fields), expected=expected)


def _places_of(known: object, field: Field, document: Document) -> Iterator[Field]:
    """The innermost elements that show a known value. One that is found by counting siblings would not last."""
    bare = Field("", type=field.type, notation=field.notation)
    for node in () if is_blank(known) else document.body.shown():
        is_short = node.own_text and len(node.text) < _LONGEST_SOUGHT
        if is_short and likeness(known, value_of(text_at(node, bare), bare, document)):
            selector = path_to(node, document)
            yield from [] if ":nth-" in selector else [replace(bare, selector=selector)]


def refitted_data(data: Data, wanted: Sequence[Field], lessons: Sequence[Lesson]) -> Data:
    """With those of the wanted fields that it can read, and no others."""
    answers = [json_of(lesson.page) for lesson in lessons]
    if not data.is_json or data.markdown:
        return replace(
            data, fields=tuple(field for field in data.fields if field.name in {each.name for each in wanted})
        )
    pointers = dict.fromkeys(pointer for answer in answers for pointer, _ in leaves_of(answer, depth=_DEEPEST))
    unnamed = [Field("", pointer) for pointer in pointers]

    def trial(fields: Sequence[Field]) -> list[tuple[Json, Json]]:
        return [
            (_known(lesson), {field.name: json_value(answer, field, lesson.page) for field in fields})
            for lesson, answer in zip(lessons, answers, strict=True)
        ]

    content = data.content
    if content is not None and all(at(answer, content) is ABSENT for answer in answers):
        content = next((each.selector for each in matched([Field("content")], (), unnamed, trial, ())), None)
    fields = matched(wanted, data.fields, unnamed, trial, [*map(_known, lessons)])
    root = data.root
    if root and fields and at(answers[0], root) is ABSENT:
        root = "/".join(fields[0].selector.split("/")[:-1][: root.count("/") + 1])
    return replace(data, fields=tuple(fields), content=content, root=root)
