"""A JSON answer without its content. What a signed-in visitor was shown is theirs, and the log cannot forget."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count

from webmorph.events.http import Request
from webmorph.events.urls import query_of, segments_of, target_of
from webmorph.runtime.redaction import redacted_request

MOST_ITEMS = 1000  # A page of a list must keep its length, which tells how the list turns.
_FIELD_NAME = re.compile(r"[@$]?[\w:.-]{1,64}")  # Any other key, such as an e-mail address, is content.


def words_asked(requests: Iterable[Request]) -> frozenset[str]:
    """The values that these requests hold. They are kept anyway, and they show which answer leads to which request."""
    words: set[str] = set()
    for request in requests:
        clean = redacted_request(request)
        words.update([clean.url, target_of(clean.url), f"?{clean.url.partition('?')[2]}", *segments_of(clean.url)])
        words.update(value for _, value in (*query_of(clean.url), *clean.form))
        with suppress(ValueError, RecursionError):
            words.update(map(str, _leaves(json.loads(clean.body))))
    return frozenset(words)


def shape_of(body: bytes, kept: Collection[str]) -> bytes:
    """Its names and types, and the lengths of its lists. Any value not in `kept` gives way to a made-up one."""
    numbers = count(1)

    def shape(value: object) -> object:
        match value:
            case dict():
                return {key if _FIELD_NAME.fullmatch(key) else stand_in(): shape(part) for key, part in value.items()}
            case list():
                return [shape(part) for part in value[:MOST_ITEMS]]
            case None | bool() | "":
                return value
            case _ if str(value) in kept:
                return value
            case _:
                return stand_in() if isinstance(value, str) else type(value)()

    def stand_in() -> str:
        return f"text {next(numbers)}"

    try:
        return json.dumps(shape(json.loads(body, strict=False))).encode()
    except (ValueError, RecursionError):
        return b""


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _leaves(part)
    else:
        yield value
