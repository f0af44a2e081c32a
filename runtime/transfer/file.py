"""The file's format. Whoever wrote a file is not trusted, so it is bounded and read strictly."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from webmorph.events.errors import WebMorphError
from webmorph.events.transfer import Portable
from webmorph.projections.page.text.words import shorten
from webmorph.runtime.files import read_text

FORMAT = "webmorph-tools"
VERSION = 1  # A change of meaning takes a new number, and a step in `_current` that brings older files up to it.
MAX_FILE_BYTES = 10 << 20
MOST_TOOLS = 200
_DEEPEST = 32
_LONGEST_TEXT = 100_000
_MOST_FAULTS_SHOWN = 10
_UNSTORABLE = re.compile("[\ud800-\udfff]")


class ToolFile(msgspec.Struct, frozen=True):
    format: Literal["webmorph-tools"]
    version: Literal[1]
    webmorph: str  # The release that wrote it.
    url: str
    tools: Annotated[tuple[Portable, ...], msgspec.Meta(min_length=1, max_length=MOST_TOOLS)]


class Fault(NamedTuple):
    place: str  # In the file's JSON, such as `.tools[0].tool.name`.
    problem: str


def fault_of(error: msgspec.ValidationError, place: str = "") -> Fault:
    problem, _, inner = str(error).rpartition(" - at ")
    if not problem:
        return Fault(place, f"{inner}.")
    return Fault(place + inner.rpartition("`$")[2].removesuffix("`"), f"{problem}.")


def refuse_any(name: str, faults: Iterable[Fault]) -> None:
    """Each problem is told once, at its first place."""
    places: dict[str, str] = {}
    for fault in faults:
        places.setdefault(fault.problem, fault.place)
    lines = [f"  ${_line(place, 200)}: {_line(problem, 400)}" for problem, place in places.items()]
    if lines:
        more = [f"  and {len(lines) - _MOST_FAULTS_SHOWN} more"] if len(lines) > _MOST_FAULTS_SHOWN else []
        raise WebMorphError("\n".join([f"Nothing was imported from {name}:", *lines[:_MOST_FAULTS_SHOWN], *more]))


def _line(text: str, length: int) -> str:
    """A place or a problem quotes the file, which must not add lines of its own."""
    return shorten(" ".join(text.split()), length)


def read_tool_file(path: Path) -> ToolFile:
    try:
        document = json.loads(read_text(path, MAX_FILE_BYTES), object_pairs_hook=_without_repeats)
    except OSError as error:
        raise WebMorphError(f"{path} cannot be read: {error.strerror}. Give a file from `webmorph export`.") from error
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else _line(str(error), 200)
        raise _foreign(path, cause) from error
    document = _current(document, path)
    refuse_any(path.name, _excesses(document, "", 0))
    try:
        file = msgspec.convert(document, ToolFile)
    except msgspec.ValidationError as error:
        refuse_any(path.name, [fault_of(error)])
    refuse_any(path.name, _unknown_fields(document, file, ""))
    return file


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reviewer would read the first of two values, and a parser take the second."""
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"an object has the key {repeated[0]!a} twice")
    return dict(pairs)


def _current(document: Any, path: Path) -> Any:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _foreign(path, f'it lacks "format": "{FORMAT}"')
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise WebMorphError(f"{path.name} was written by a newer WebMorph. Upgrade WebMorph to import it.")
    return document


def _foreign(path: Path, cause: str) -> WebMorphError:
    return WebMorphError(
        f"{path.name} is no file of tools: {cause}. `webmorph export SITE` writes one; a log is for `webmorph replay`."
    )


def _excesses(value: Any, place: str, depth: int) -> Iterator[Fault]:
    if depth > _DEEPEST:
        yield Fault(place, "It is nested too deeply.")
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from _excesses(key, place, depth)
            yield from _excesses(part, f"{place}.{key[:80]}", depth + 1)
    elif isinstance(value, list):
        for index, part in enumerate(value):
            yield from _excesses(part, f"{place}[{index}]", depth + 1)
    elif isinstance(value, str) and (len(value) > _LONGEST_TEXT or _UNSTORABLE.search(value)):
        yield Fault(place, f"A text must be valid Unicode of at most {_LONGEST_TEXT:,} characters.")
    elif isinstance(value, int | float) and not (abs(value) < 2**63 and math.isfinite(value)):
        yield Fault(place, "A number must be finite, and fit in 64 bits.")


def _unknown_fields(raw: Any, value: Any, place: str) -> Iterator[Fault]:
    """The log's own types overlook them. Here one may be a slip of the hand, or mean something to a later release."""
    if isinstance(value, msgspec.Struct):
        for key, part in raw.items():
            if key in value.__struct_fields__:
                yield from _unknown_fields(part, getattr(value, key), f"{place}.{key}")
            elif key != value.__struct_config__.tag_field:
                yield Fault(place, f"There is no field {key!a}. If a newer WebMorph wrote it, upgrade.")
    elif isinstance(value, tuple):
        for index, (part, typed) in enumerate(zip(raw, value, strict=True)):
            yield from _unknown_fields(part, typed, f"{place}[{index}]")
