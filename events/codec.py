"""Events to JSON and back."""

import functools
import json
import operator
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import msgspec

from webmorph.events import actions, decisions, discovery, harness, lifecycle, queue, skill, teaching, transfer, upkeep
from webmorph.events.base import Entry, Event, Json, tag_of
from webmorph.events.errors import StoreError
from webmorph.events.tool import Tool

SCHEMA_VERSION = 1

EVENT_TYPES: Mapping[str, type[Event]] = {
    tag_of(member): member
    for module in (lifecycle, discovery, harness, decisions, skill, transfer, upkeep, actions, teaching, queue)
    for member in vars(module).values()
    if isinstance(member, type) and issubclass(member, Event) and member is not Event
}


class Upcaster(NamedTuple):
    successor: type[Event]
    rewrite: Callable[[Json], Json]  # From the old event's fields to the successor's.


# An event whose meaning changes gets a new tag, and its old tag goes here.
UPCASTERS: dict[str, Upcaster] = {}

_ANY_EVENT: Any = functools.reduce(operator.or_, EVENT_TYPES.values())
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(_ANY_EVENT)


def encode_event(event: Event) -> bytes:
    """Raises if the event would not read back: msgspec checks no types on encoding, and the log cannot forget."""
    data = msgspec.json.encode(event)
    _DECODER.decode(data)
    json.dumps(msgspec.to_builtins(event), allow_nan=False)  # Where any JSON may stand, NaN would read back as null.
    return data


def check_version(version: int) -> None:
    if version > SCHEMA_VERSION:
        raise StoreError("This log was written by a newer WebMorph. Upgrade WebMorph to open it.")


def decode_event(data: bytes | str, version: int = SCHEMA_VERSION) -> Event:
    check_version(version)
    try:
        try:
            return _DECODER.decode(data)
        except msgspec.ValidationError:
            return _upcast(msgspec.json.decode(data, type=dict[str, Any]))
    except (ValueError, LookupError, RecursionError) as error:
        raise StoreError(
            f"The log holds an event that this version cannot read ({error}). "
            "If a newer WebMorph wrote it, upgrade; otherwise it is damaged. Restore it from a copy."
        ) from error


def _upcast(fields: Json) -> Event:
    if upcaster := UPCASTERS.get(str(fields.get("type"))):
        fields = upcaster.rewrite(fields) | {"type": tag_of(upcaster.successor)}
    event: Event = msgspec.convert(fields, _ANY_EVENT)
    return event


def stored_tags(types: Collection[type[Event]]) -> list[str]:
    """Every tag under which events of these types may lie in a log."""
    return [*map(tag_of, types), *(tag for tag, upcaster in UPCASTERS.items() if upcaster.successor in types)]


def decode_entry(fields: Json) -> Entry:
    """An entry from its parsed JSON."""
    try:
        # The envelope first, with a blank event: its version says how to read the real one.
        entry = msgspec.convert(fields | {"event": {}}, Entry)
    except msgspec.ValidationError as error:
        raise StoreError(f"This is not an entry of a WebMorph log ({error}).") from error
    return msgspec.structs.replace(entry, event=decode_event(msgspec.json.encode(fields.get("event")), entry.version))


def schemas() -> Json:
    """JSON Schema for every event, by tag, and for a tool."""
    (tool, *events), definitions = msgspec.json.schema_components([Tool, *EVENT_TYPES.values()])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "version": SCHEMA_VERSION,
        "events": dict(zip(EVENT_TYPES, events, strict=True)),
        "tool": tool,
        "$defs": definitions,
    }
