"""The arguments that one tool passes on to another."""

import json
import re

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode

_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_MOST_ENCODINGS = 2


def passed_on(given: Json) -> Json:
    """Models send the object itself, its JSON, the JSON of that, or its inputs beside the tool's name."""
    inner = _as_object(given.get("arguments"))
    beside = {name: value for name, value in given.items() if name not in ("name", "arguments")}
    if any(inner.get(name, value) != value for name, value in beside.items()):
        raise _invalid("An input has one value in `arguments`, and another beside it.")
    return beside | inner


def _as_object(value: object) -> Json:
    for _ in range(_MOST_ENCODINGS):
        if isinstance(value, str):
            text = fenced[1] if (fenced := _FENCE.fullmatch(value.strip())) else value
            try:
                value = json.loads(text, strict=False) if text.strip() else None
            except (ValueError, RecursionError) as error:
                raise _invalid(f"`arguments` is not JSON ({error}).") from error
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise _invalid("`arguments` is not an object.")
    return value


def _invalid(cause: str) -> CallError:
    return CallError(ErrorCode.INPUT_INVALID, f'{cause} Give `arguments` as in {{"query": "boots"}}.')
