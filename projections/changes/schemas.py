"""Differences between two JSON Schemas. An input breaks a caller by allowing less, and an output by allowing more."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from webmorph.events.base import Json
from webmorph.projections.changes.change import Change, within

Side: TypeAlias = Literal["input", "output"]

_WORDING = ("description", "examples")
_MEMBERS = ("properties", "required")


def schema_changes(side: Side, before: Json, after: Json, place: str = "") -> Iterator[Change]:
    for keyword in before | after:
        old, new = before.get(keyword), after.get(keyword)
        if old == new or keyword in _MEMBERS:
            continue
        if keyword in _WORDING:
            yield Change("wording", within(within(side, place).rstrip("."), keyword), old, new)
        elif keyword == "items":
            yield from schema_changes(side, old or {}, new or {}, f"{place}[]")
        else:
            narrower, wider = (old, new) if side == "input" else (new, old)
            yield Change(side, within(place, keyword), old, new, breaks=not _allows_all(keyword, wider, narrower))
    yield from _property_changes(side, before, after, place)


def _property_changes(side: Side, before: Json, after: Json, place: str) -> Iterator[Change]:
    old, new = before.get("properties", {}), after.get("properties", {})
    for name in old | new:
        was_required, is_required = (name in schema.get("required", ()) for schema in (before, after))
        own = within(place, name)
        if name not in new:
            yield Change(side, own, old[name], None, breaks=True)
        elif name not in old:
            yield Change(side, own, None, new[name], breaks=side == "input" and is_required)
        else:
            if was_required != is_required:
                breaks = is_required if side == "input" else was_required
                yield Change(side, within(own, "required"), was_required, is_required, breaks)
            yield from schema_changes(side, old[name], new[name], own)


def _allows_all(keyword: str, wider: Any, narrower: Any) -> bool:
    """Whether the one value of a keyword allows all that the other does. Of an unknown keyword we cannot tell."""
    if wider is None:
        return keyword != "default"
    if narrower is None:
        return False
    if keyword == "type":
        return _types(narrower) <= _types(wider)
    if keyword == "enum":
        return all(value in wider for value in narrower)
    if keyword.startswith(("min", "max")):
        return bool(wider >= narrower if keyword.startswith("max") else wider <= narrower)
    return keyword == "additionalProperties" and wider is True


def _types(declared: str | list[str]) -> set[str]:
    types = {declared} if isinstance(declared, str) else set(declared)
    return types | {"integer"} if "number" in types else types
