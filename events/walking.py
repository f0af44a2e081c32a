"""Visiting every part of a value."""

from collections.abc import Iterator

import msgspec


def parts_of(value: object, place: str = "") -> Iterator[tuple[str, object]]:
    """The value and all within it, each with its place in the value's JSON, such as `.steps[0].url`."""
    yield place, value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        for name, part in value.items():
            yield from parts_of(part, f"{place}.{name}")
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            yield from parts_of(part, f"{place}[{index}]")
