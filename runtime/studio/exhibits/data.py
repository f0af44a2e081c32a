"""An answer that was made for programs, written as a tree. Branches from which nothing is taken are folded."""

import json
from collections.abc import Hashable, Iterator
from html import escape
from typing import Any

from webmorph.events.extractor import Data, Records
from webmorph.events.http import Page
from webmorph.events.wire import steps_of
from webmorph.projections.page.data.answers import elements_of
from webmorph.projections.page.data.json_pointers import at
from webmorph.projections.page.data.values import json_value, take_json_rows
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.studio.exhibits.marks import Marks

_LONGEST_TEXT = 400
_DEEPEST = 40


def mark_records(answer: Any, records: Records, page: Page, marks: Marks) -> Any:
    """Gives what to show: the answer, or its records if they are made from it and are no part of it."""
    taken = take_json_rows(records, answer, page) or []
    for row, element in taken:
        marks.record([id(element)], row)
        for field in records.fields:
            if row.get(field.name) not in (None, "", []):
                marks.field(field.name, _places(element, field.selector))
    is_remade = (records.keyed or records.header) and elements_of(answer, records)
    return [element for _, element in taken] if taken and is_remade else answer


def mark_thing(answer: Any, data: Data, page: Page, marks: Marks) -> None:
    for field in data.fields:
        if json_value(answer, field, page) not in (None, []):
            marks.field(field.name, _places(answer, field.selector))
    if data.content is not None:
        marks.field("content", _places(answer, data.content))


def _places(holder: Any, pointer: str) -> list[Hashable]:
    """Equal scalars may be one object, so a value's place is its container and its key there."""
    pointer = pointer.partition("/*")[0]
    if not pointer:
        return [id(holder)]
    container, key = at(holder, pointer.rpartition("/")[0]), steps_of(pointer)[-1]
    return [(id(container), key) if isinstance(container, dict) else id(container)]


def written(answer: Any, marks: Marks) -> str:
    def write(key: str, value: Any, place: Hashable, depth: int) -> tuple[str, bool]:
        """With whether anything in it is marked."""
        label, is_marked = f'<span class="key">{escape(key)}</span> ' * bool(key), place in marks.places
        if not (value and isinstance(value, dict | list)):
            text = escape(shorten(json.dumps(value, ensure_ascii=False), _LONGEST_TEXT))
            return f"<div>{label}<span{marks.attributes(place)}>{text}</span></div>", is_marked
        parts = [write(name, part, (id(value), name), depth + 1) for name, part in _parts(value) if depth < _DEEPEST]
        is_marked = is_marked or id(value) in marks.places or any(inner for _, inner in parts)
        is_open = is_marked or (depth < 2 and not marks.places) or not depth
        size = f"[{len(value)}]" if isinstance(value, list) else f"{{{len(value)}}}"
        summary = f"<summary>{label}<span{marks.attributes(place)}>{size}</span></summary>"
        inside = "".join(text for text, _ in parts)
        return f"<details{' open' * is_open}{marks.attributes(id(value))}>{summary}{inside}</details>", is_marked

    return f'<div class="data">{write("", answer, None, 0)[0]}</div>'


def _parts(value: dict[str, Any] | list[Any]) -> Iterator[tuple[str, Any]]:
    return ((str(key), part) for key, part in (value.items() if isinstance(value, dict) else enumerate(value)))
