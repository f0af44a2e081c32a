"""What is kept of validation's calls: enough for an example, and to see which values one tool has for another."""

import json
from collections.abc import Iterable
from typing import Any

from webmorph.events.base import Json, fingerprint
from webmorph.events.skill import Call
from webmorph.projections.page.text.words import shorten

_MOST_RECORDS = 60
_MOST_RECORDS_OF_A_CALL = 20
_MOST_VALUES = 5
_LONGEST_TEXT = 80
_WHOLE = ("title", "url")  # They say which thing it is.


def keys_of(result: Json) -> list[str]:
    """What an answer is about, without what may drift between calls, such as counts and relative times."""
    if "content" not in result:
        return [str(item.get("url") or list(item.values())[:3]) for item in result["items"]]
    return [f"{result['title']} {result['content'][:80]}" if "url" in result else json.dumps(result)]


def in_short(answered: Iterable[tuple[Json, Json]]) -> tuple[Call, ...]:
    """From each call's arguments and result."""
    calls: list[Call] = []
    kept: set[str] = set()
    for arguments, result in answered:
        keys = tuple(map(fingerprint, keys_of(result)))
        if "content" in result:
            records = [result]
        else:
            new = {key: item for key, item in zip(keys, result["items"], strict=True) if key not in kept}
            chosen = list(new)[: min(_MOST_RECORDS_OF_A_CALL, _MOST_RECORDS - len(kept))]
            records = [new[key] for key in chosen]
            kept.update(chosen)
        calls.append(
            Call(
                arguments,
                tuple(map(_trimmed, records)),
                keys,
                result["next_cursor"] or "",
                len(result.get("content", "")),
            )
        )
    return tuple(calls)


def records_by_key(calls: Iterable[Call]) -> dict[str, Json]:
    """The records that `in_short` kept, each of which is with the first call that had room for it."""
    records: dict[str, Json] = {}
    for call in calls:
        new = [key for key in dict.fromkeys(call.keys) if key not in records]
        records.update(zip(new, call.records, strict=False))
    return records


def _trimmed(record: Json) -> Json:
    filled = {name: value for name, value in record.items() if value not in (None, "", []) and name != "next_cursor"}
    return {name: value if name in _WHOLE else _cut(value) for name, value in filled.items()}


def _cut(value: Any) -> Any:
    if isinstance(value, list):
        return [_cut(each) for each in value[:_MOST_VALUES]]
    return shorten(value, _LONGEST_TEXT) if isinstance(value, str) else value
