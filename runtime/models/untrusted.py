"""JSON from a model's server, made fit for the log and for the next request."""

import json
import math
import re
from typing import Annotated, Any, TypeAlias

import msgspec

Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=10**9)]  # Of tokens. A negative one would refill the budget.

_DEEPEST = 64
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


def parsed(text: str | bytes) -> Any:
    """Raises `ValueError`. The standard parser is used because msgspec rejects a whole text for one lone surrogate."""
    try:
        value = json.loads(text if isinstance(text, str) else text.decode("utf-8-sig", "replace"))
        return encodable(value, _DEEPEST // 2)  # It may go back, deeper down in a request.
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def encodable(value: Any, levels: int = _DEEPEST) -> Any:
    if levels < 0:
        raise ValueError("it is nested too deeply")
    match value:
        case str():
            return _HALF_A_PAIR.sub("\N{REPLACEMENT CHARACTER}", value)
        case float() if not math.isfinite(value):
            raise ValueError("it holds a number that JSON does not have")
        case list():
            return [encodable(item, levels - 1) for item in value]
        case dict():
            return {encodable(key): encodable(item, levels - 1) for key, item in value.items()}
    return value


def arguments_text(arguments: object) -> str:
    """Some servers give a call's arguments as an object, and some give nothing for a call without any."""
    if arguments is None or arguments == "":
        return "{}"
    return arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
