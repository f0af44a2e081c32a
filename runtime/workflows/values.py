"""Looking up a workflow's references in its inputs and results. What is found is data, and is never read again."""

import json
from collections.abc import Mapping
from typing import Any

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.workflow import INPUTS, Given, Reference, Several, Term, Text


def value_of(term: Term, sources: Mapping[str, Any]) -> Any:
    """None for a field without a value. An entry that a list does not have is an error."""
    match term:
        case Given(value=value):
            return value
        case Several(values=values):
            return [needed(each, sources) for each in values]
        case Text(parts=parts):
            return "".join(_as_text(needed(each, sources)) if isinstance(each, Reference) else each for each in parts)
    found = sources[term.source]
    for depth, key in enumerate(term.path):
        if isinstance(found, dict):
            found = found.get(str(key))
        elif isinstance(key, int) and isinstance(found, list) and key < len(found):
            found = found[key]
        elif isinstance(key, int):
            size = f"has only {len(found)}" if found else "is empty"
            holder = Reference(term.source, term.path[:depth])
            raise _missing(f"It needs `{term}`, and `{holder}` {size}.")
    return found


def needed(term: Term, sources: Mapping[str, Any]) -> Any:
    if (value := value_of(term, sources)) is None or value == "":
        raise _missing(f"It needs `{term}`, which has no value this time.")
    return value


def argument(term: Term, sources: Mapping[str, Any]) -> Any:
    """Only the caller may leave one out. A filter that went missing by itself would give a wrong answer."""
    if isinstance(term, Reference) and term.source == INPUTS:
        return value_of(term, sources)
    if (value := needed(term, sources)) == []:
        raise _missing(f"It needs `{term}`, which is empty.")
    return value


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _missing(reason: str) -> CallError:
    return CallError(ErrorCode.NOT_FOUND, f"{reason} Try other inputs.")
