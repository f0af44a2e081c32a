"""What the catalog says of tools, within the bounds of any result."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from webmorph.events.base import Json, fingerprint
from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.interpreter.bounds import bounded_content, bounded_items
from webmorph.runtime.serving.finder.definitions import CALL_ACTION, CALL_TOOL
from webmorph.runtime.serving.search import Entry
from webmorph.runtime.serving.skills import skill_uri

_LONGEST_SUMMARY = 400
_Thing = TypeVar("_Thing")


def page_of(things: Sequence[_Thing], show: Callable[[_Thing], Json], size: int, given: Json) -> Json:
    asked = (given.get("query"), given.get("site"))
    start = _offset(given.get("cursor"), asked)
    items = bounded_items([show(thing) for thing in things[start : start + size]])
    end = start + len(items)
    return {"items": items, "total": len(things), "next_cursor": _cursor(end, asked) if end < len(things) else None}


def summary_of(entry: Entry) -> Json:
    schema = entry.tool.input_schema
    inputs = ", ".join(name if name in schema["required"] else f"{name}?" for name in schema["properties"])
    return _facts_of(entry) | {"description": shorten(entry.tool.description, _LONGEST_SUMMARY), "inputs": inputs}


def description_of(entry: Entry, cursor: str | None) -> Json:
    """A schema with long lists of choices may not fit in one result."""
    tool = entry.tool
    facts = _facts_of(entry) | {"effect": tool.effect, "skill": skill_uri(entry.site)}
    contract = {"input_schema": tool.input_schema, "examples": list(tool.examples), "output_schema": tool.output_schema}
    text = msgspec.json.encode(contract).decode()
    start = _offset(cursor, text)
    part = bounded_content(facts | {"content": text}, start)
    if part["content"] == text:
        return {name: value for name, value in part.items() if name != "content"} | contract
    return part | {"next_cursor": part["next_cursor"] and _cursor(start + len(part["content"]), text)}


def _facts_of(entry: Entry) -> Json:
    caller = CALL_TOOL if entry.tool.effect == "read" else CALL_ACTION
    return {
        "name": entry.tool.name,
        "site": entry.site,
        "description": entry.tool.description,
        "call_with": caller.name,
    }


def _cursor(offset: int, subject: object) -> str:
    """It holds no state of ours, so any replica can go on from it."""
    return f"{offset}-{fingerprint(subject)[:6]}"


def _offset(cursor: str | None, subject: object) -> int:
    if cursor is None:
        return 0
    if (digits := re.match(r"[0-9]{1,9}", cursor)) and cursor == _cursor(int(digits[0]), subject):
        return int(digits[0])
    raise CallError(
        ErrorCode.INPUT_INVALID,
        "That cursor is not from this result. Give the same inputs as before with it, or start again without it.",
    )
