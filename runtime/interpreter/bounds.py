"""Keeping a result under 20 KB."""

from collections.abc import Sequence
from typing import Any

import msgspec

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.text.words import shorten

# The rest is for the cursor, and for clients that write JSON with spaces.
_BUDGET = 15_000
_RECORD_BUDGET = 6_000


def _size(value: object) -> int:
    return len(msgspec.json.encode(value))


def _squeezed(record: Json) -> Json:
    """Cuts the longest texts of a record that is too large by itself."""

    def cut(value: Any, length: int) -> Any:
        if isinstance(value, list):
            return value[: length // 50 + 1]
        return shorten(value, length) if isinstance(value, str) else value

    length = 1024
    while _size(record) > _RECORD_BUDGET and length > 16:
        record = {name: value if name == "url" else cut(value, length) for name, value in record.items()}
        length //= 2
    return record


def bounded_items(items: Sequence[Json]) -> list[Json]:
    """As many of the first as fit, and at least one."""
    shown: list[Json] = []
    room = _BUDGET
    for item in map(_squeezed, items):
        room -= _size(item) + 1
        if room < 0 and shown:
            break
        shown.append(item)
    return shown


def bounded_content(result: Json, skip: int) -> Json:
    """The fields, and as much of the content from `skip` on as fits, ending with a paragraph if it can."""
    content = result["content"]
    if skip and skip >= len(content):
        raise CallError(ErrorCode.INPUT_INVALID, "The page has changed since that cursor. Start again without it.")
    fields = _squeezed({name: value for name, value in result.items() if name != "content"})
    room = _BUDGET - _size(fields)
    part = content[skip : skip + room]
    while _size(part) > room:
        part = part[: len(part) * 9 // 10]
    if skip + len(part) == len(content):
        return fields | {"content": part, "next_cursor": None}
    if (paragraph := part.rfind("\n\n")) > len(part) / 2:
        part = part[: paragraph + 2]
    return fields | {"content": part, "next_cursor": f"#{skip + len(part)}"}
