"""The roots of everything that the log holds."""

import functools
import hashlib
from datetime import datetime
from typing import Any, TypeAlias

import msgspec

Json: TypeAlias = dict[str, Any]
Pairs: TypeAlias = tuple[tuple[str, str], ...]
Positions: TypeAlias = tuple[int, ...]


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """Data that an event carries.

    Defaults are not encoded, so a new optional field changes no stored hash, and a default may never change.
    """


class Event(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Something that happened. The log adds position, time and cause."""


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    """An event in its place in a site's log."""

    position: int
    time: datetime
    run: int | None  # None for what an operator decides between runs.
    actor: str
    job: str | None
    causes: Positions
    version: int
    event: Event


def tag_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(value: object) -> str:
    """A short hash of a value, the same in every process."""
    return digest_of(msgspec.json.encode(_canonical(value), order="sorted"))[:12]


def _canonical(value: Any) -> Any:
    """msgspec leaves out a default only if it is the very object, which one that came from another process is not."""
    if isinstance(value, (list, tuple)):
        return [_canonical(part) for part in value]
    if isinstance(value, str) or not isinstance(value, msgspec.Struct):
        return value
    parts = zip(value.__struct_fields__, msgspec.structs.astuple(value), _defaults_of(type(value)), strict=True)
    own = {name: _canonical(part) for name, part, default in parts if part != default}
    return own | {"": value.__struct_config__.tag}


@functools.cache
def _defaults_of(kind: type[msgspec.Struct]) -> tuple[object, ...]:
    """One for each field."""
    defaults = kind.__struct_defaults__
    return (msgspec.NODEFAULT,) * (len(kind.__struct_fields__) - len(defaults)) + defaults
