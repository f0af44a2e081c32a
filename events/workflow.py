"""A program that calls other tools. A reference is a path into data, and is never evaluated."""

import json
from collections.abc import Iterator
from typing import TypeAlias

from webmorph.events.base import Json, Value

INPUTS = "inputs"
ITEM = "item"
# Before a workflow's name in its id, so that no tool of a later run can take its place.
ID_PREFIX = "workflow:"


class Given(Value, frozen=True, tag="given"):
    value: str | int | float | bool

    def __str__(self) -> str:
        return json.dumps(self.value, ensure_ascii=False)


class Reference(Value, frozen=True, tag="reference"):
    source: str  # `INPUTS`, `ITEM` or an earlier step.
    path: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        return ".".join([f"${self.source}", *map(str, self.path)])


class Text(Value, frozen=True, tag="text"):
    parts: tuple[str | Reference, ...]

    def __str__(self) -> str:
        return json.dumps("".join(map(str, self.parts)), ensure_ascii=False)


class Several(Value, frozen=True, tag="several"):
    values: tuple[Given | Reference | Text, ...]

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.values))}]"


Term: TypeAlias = Given | Reference | Text | Several
Terms: TypeAlias = tuple[tuple[str, Term], ...]


def references_in(term: Term | str) -> Iterator[Reference]:
    match term:
        case Reference():
            yield term
        case Text(parts=inner) | Several(values=inner):
            yield from (reference for each in inner for reference in references_in(each))


class Loop(Value, frozen=True):
    over: Reference | Several
    limit: int
    keep: tuple[str, ...]  # The fields of each result.


class Use(Value, frozen=True):
    """One step. It holds a read to its contract, so that repairs reach it, and an action to its program too."""

    name: str
    tool: str  # As it was generated, whatever it has been renamed to.
    contract: str
    program: str = ""  # Set for an action only.
    arguments: Terms = ()
    loop: Loop | None = None

    @property
    def writes(self) -> bool:
        return bool(self.program)


class Workflow(Value, frozen=True):
    steps: tuple[Use, ...]
    defaults: Json
    output: Terms = ()  # Without any, it is the last step's result, and a `cursor` goes to that step.
