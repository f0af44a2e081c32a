"""The providers' side of each wire format. A module hears a request, holding it to the API's rules, and answers."""

import re
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

IDENTIFIER = re.compile(r"[A-Za-z0-9_-]{1,64}")
INPUT_TOKENS, CACHED_TOKENS, OUTPUT_TOKENS = 100, 60, 20  # What every turn uses.


@dataclass
class Heard:
    """A request, whatever its format. `text` and `results` are the last message's; a result is (text, is_error)."""

    instructions: str
    tools: list[str]
    text: str
    results: list[tuple[str, bool]]
    turn: int  # How many replies the dialogue holds already.
    body: dict = field(repr=False)
    headers: Any = field(default=None, repr=False)


@dataclass(frozen=True)
class Said:
    """A model's turn. A call is (name, arguments)."""

    text: str = ""
    calls: tuple = ()
    ending: str = "complete"


def check_type(value, expected):
    """Pydantic would let unknown keys pass, and check an `Iterable` only when it is iterated."""
    fault = _fault(value, expected, "request")
    assert not fault, fault


@cache
def _fields_of(typed_dict):
    return get_type_hints(typed_dict, include_extras=True)


def _fault(value, expected, place):
    origin, arguments = get_origin(expected), get_args(expected)
    if origin in (Annotated, Required, NotRequired):
        return _fault(value, arguments[0], place)
    if origin in (Union, UnionType):
        faults = [_fault(value, option, place) for option in arguments]
        return all(faults) and max(faults, key=lambda fault: len(fault.split()[0]))
    if is_typeddict(expected) and isinstance(value, dict):
        return _fault_in_fields(value, _fields_of(expected), place)
    if origin is dict and isinstance(value, dict):
        return _first(_fault(item, arguments[1], f"{place}.{key}") for key, item in value.items())
    if origin not in (None, dict, Literal) and isinstance(value, list):
        return _first(_fault(item, arguments[0], f"{place}[{index}]") for index, item in enumerate(value))
    if origin is Literal:
        fits = any(type(option) is type(value) and option == value for option in arguments)
    else:
        fits = expected in (object, Any, type(value)) or (expected, type(value)) in ((float, int), (None, NoneType))
    return not fits and f"{place} is {value!r:.80}, and not {expected}"


def _fault_in_fields(value, fields, place):
    if unknown := value.keys() - fields.keys():
        return f"{place} has the unknown keys {sorted(unknown)}"
    if missing := [name for name, hint in fields.items() if get_origin(hint) is Required and name not in value]:
        return f"{place} lacks {missing}"
    return _first(_fault(item, fields[name], f"{place}.{name}") for name, item in value.items())


def _first(faults):
    return next(filter(None, faults), None)


def check_tools(tools):
    """`tools` are (name, schema). The rules are those that either provider documents for strict tools."""
    names = [name for name, _ in tools]
    assert len(set(names)) == len(names) <= 20, f"too many tools, or one twice: {names}"
    for name, schema in tools:
        assert IDENTIFIER.fullmatch(name), f"{name!r} is no name for a tool"
        assert schema["type"] == "object", f"{name} does not take an object"
        _check_schema(schema, name, depth=1)


def _check_schema(schema, place, depth):
    unsupported = schema.keys() - {"type", "description", "enum", "items", "properties", "required"}
    assert unsupported <= {"additionalProperties"}, f"{place} uses {unsupported}"
    assert depth <= 10, f"{place} is nested too deeply"
    assert schema["type"] in ("object", "array", "string", "integer", "number", "boolean"), f"{place} has no one type"
    if schema["type"] == "array":
        _check_schema(schema["items"], f"{place}[]", depth + 1)
    if schema["type"] == "object":
        assert schema.get("additionalProperties") is False, f"{place} allows further properties"
        assert sorted(schema["required"]) == sorted(schema["properties"]), f"{place} has optional properties"
        for name, part in schema["properties"].items():
            _check_schema(part, f"{place}.{name}", depth + 1)


def check_dialogue(steps):
    """`steps` are ("user" | "assistant", None), ("call", id) and ("result", id), in order. Gives the model's turns."""
    seen, unanswered, turns, is_theirs = set(), set(), 0, False
    assert steps, "the dialogue is empty"
    assert steps[0][0] == "user", "the dialogue does not start with the user"
    for kind, call_id in steps:
        was_theirs, is_theirs = is_theirs, kind in ("assistant", "call")
        turns += is_theirs and not was_theirs
        if kind == "result":
            assert call_id in unanswered, f"the result {call_id} answers no open call"
            unanswered.remove(call_id)
        elif not (was_theirs and is_theirs):
            assert not unanswered, f"no result follows {unanswered}"
        if kind == "call":
            assert IDENTIFIER.fullmatch(call_id), f"{call_id!r} is no id for a call"
            assert call_id not in seen, f"the id {call_id} is used twice"
            seen.add(call_id)
            unanswered.add(call_id)
    assert not is_theirs, "the dialogue ends with the model"
    assert not unanswered, f"no result follows {unanswered}"
    return turns


def check_alternation(roles):
    assert all(role == ("user", "assistant")[index % 2] for index, role in enumerate(roles)), f"roles are {roles}"
