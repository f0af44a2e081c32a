"""Reading the answers that a page's scripts get: JSON, and pieces of text or HTML."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Records
from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.events.wire import fill, steps_of
from webmorph.projections.page.dates import read_date
from webmorph.projections.page.dom import Document, text_of
from webmorph.projections.page.fields import LONGEST_TEASER, LONGEST_VALUE, MOST_VALUES
from webmorph.projections.page.markdown import to_markdown
from webmorph.projections.page.words import shorten, tidy, visible

ABSENT: Any = object()
_MARKUP = re.compile(r"</[a-z]\w*>|<br ?/?>", re.I)


def json_of(page: Page) -> Any:
    """`ABSENT` if the body is no JSON."""
    try:
        return json.loads(text_of(page))
    except (ValueError, RecursionError):
        return ABSENT


def is_document(page: Page) -> bool:
    """A site that answers every unknown path with its shell must not have that taken for a piece of text."""
    return bool(re.match(rb"\s*<(!doctype|html)", page.body[:2000], re.I))


def at(value: Any, pointer: str) -> Any:
    """What a JSON Pointer names, or `ABSENT`. A step `*` takes every element of an array."""
    steps = steps_of(pointer)
    for index, step in enumerate(steps):
        if step == "*" and isinstance(value, list):
            rest = "".join(f"/{part}" for part in pointer.split("/")[index + 2 :])
            return [found for element in value if (found := at(element, rest)) is not ABSENT]
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict) and step in value:
            value = value[step]
        else:
            return ABSENT
    return value


def _as_document(markup: str, page: Page) -> Document:
    response = replace(page.response, headers=(("content-type", "text/html; charset=utf-8"),))
    return Document(Page(response, markup.encode(errors="replace")))


def plain_text(value: object, page: Page) -> str:
    text = str(value).encode(errors="replace").decode()  # JSON can hold half a surrogate pair.
    return _as_document(text, page).body.text if _MARKUP.search(text) else tidy(text)


def as_markdown(text: str, page: Page) -> str:
    """Text that is not HTML is taken to be Markdown already."""
    if not (_MARKUP.search(text) and text.lstrip().startswith("<")):
        return visible(text.encode(errors="replace").decode()).strip()
    document = _as_document(text, page)
    return to_markdown([document.body], (), document)


def json_value(holder: Any, field: Field, page: Page, longest: int = LONGEST_VALUE) -> Any:
    """None if it is not there, or not of the field's type."""
    raw = at(holder, field.selector)
    if field.many:
        values = raw[:MOST_VALUES] if isinstance(raw, list) else []
        return [shorten(plain_text(value, page), 100) for value in values if isinstance(value, str)]
    if not isinstance(raw, str | int | float) or raw == "":
        return None
    match field.type:
        case "boolean":
            return raw if isinstance(raw, bool) else None
        case "number" | "money":
            number = float(raw) if isinstance(raw, str) and re.fullmatch(r"-?\d{1,15}(\.\d+)?", raw) else raw
            return number if type(number) in (int, float) and math.isfinite(float(number)) else None
        case "date":
            return read_date(str(raw), field.notation, "")
        case "url":
            text = plain_text(raw, page)
            return resolve(fill(field.template, "", text) if field.template else text, page.response.url)
        case _:
            return shorten(plain_text(raw, page), longest) or None


def read_json_rows(records: Records, page: Page) -> list[Json] | None:
    """None if the answer lacks the list, or its elements lack the fields."""
    answer = json_of(page)
    found = at(answer, records.selector)
    if found == [] or (found is None and records.nothing.vacant):
        reports_error = isinstance(answer, dict) and (answer.get("error") or answer.get("errors"))
        return None if reports_error else []
    if not isinstance(found, list):
        return None
    linked = any(field.name == "url" for field in records.fields)
    longest = LONGEST_TEASER if linked else LONGEST_VALUE
    rows = ({field.name: json_value(each, field, page, longest) for field in records.fields} for each in found)
    return [row for row in rows if row["title"] and (row.get("url") or not linked)] or None


def leaves_of(value: Any, pointer: str = "", depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Each scalar with its pointer. The elements of an array share one, with `*`."""
    if isinstance(value, dict) and depth:
        for key, part in list(value.items())[:100]:
            yield from leaves_of(part, f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}", depth - 1)
    elif isinstance(value, list) and depth and "*" not in pointer:
        for part in value[:5]:
            yield from leaves_of(part, f"{pointer}/*", depth)
    elif isinstance(value, str | int | float) and value != "":
        yield pointer, value


def is_encodable(text: str) -> bool:
    """JSON can hold half a surrogate pair, which the log cannot."""
    return not re.search("[\ud800-\udfff]", text)
