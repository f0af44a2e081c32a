"""Pointing into JSON, as in RFC 6901, and walking all that can be pointed at."""

import re
from collections.abc import Iterator
from typing import Any

from webmorph.events.wire import steps_of
from webmorph.projections.page.text.decoding import is_encodable

ABSENT: Any = object()
_DEEPEST = 5


def at(value: Any, pointer: str) -> Any:
    """What a JSON Pointer names, or `ABSENT`.

    In an array, the step `*` takes every element, `-1` the last, and `rel=next` the first object with that value.
    """
    steps = steps_of(pointer)
    for index, step in enumerate(steps):
        if step == "*" and isinstance(value, list):
            rest = "".join(f"/{part}" for part in pointer.split("/")[index + 2 :])
            return [found for element in value if (found := at(element, rest)) is not ABSENT]
        if isinstance(value, list) and re.fullmatch(r"\d{1,9}|-1", step) and value[int(step) :]:
            value = value[int(step)]
        elif isinstance(value, list) and "=" in step:
            key, _, wanted = step.partition("=")
            value = next((each for each in value if isinstance(each, dict) and each.get(key) == wanted), ABSENT)
        elif isinstance(value, dict) and step in value:
            value = value[step]
        else:
            return ABSENT
    return value


def escaped(key: str) -> str:
    """As a step of a JSON Pointer."""
    return key.replace("~", "~0").replace("/", "~1")


def leaves_of(value: Any, pointer: str = "", depth: int = 3) -> Iterator[tuple[str, Any]]:
    """Each scalar with its pointer. The elements of an array share one, with `*`."""
    if isinstance(value, dict) and depth:
        for key, part in list(value.items())[:100]:
            yield from leaves_of(part, f"{pointer}/{escaped(key)}", depth - 1)
    elif isinstance(value, list) and depth and "*" not in pointer:
        for part in value[:5]:
            yield from leaves_of(part, f"{pointer}/*", depth)
    elif isinstance(value, str | int | float) and value != "":
        yield pointer, value


def containers(value: Any, pointer: str = "", depth: int = _DEEPEST) -> Iterator[tuple[str, Any]]:
    """Every object and array, outermost first."""
    if isinstance(value, dict | list) and is_encodable(pointer):
        yield pointer, value
        parts = value.items() if isinstance(value, dict) else enumerate(value) if len(value) == 1 else ()
        for key, part in list(parts)[:100] if depth else ():
            yield from containers(part, f"{pointer}/{escaped(str(key))}", depth - 1)
