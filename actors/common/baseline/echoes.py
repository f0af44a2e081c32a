"""Whether an answer's records themselves show that an input was heeded."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from webmorph.events.base import Json
from webmorph.events.urls import query_of
from webmorph.projections.page.text.words import plain, vocabulary

_SHOWN_SHARE = 0.8
_SHORTEST_TELLING = 3  # Any text may hold fewer characters by chance.
_UPPER = vocabulary("before lt lte max maximum to under until")
_LOWER = vocabulary("after from gt gte min minimum over since")


def shows(records: Sequence[Json], name: str, value: Any) -> bool:
    if not records:
        return False
    if name == "url":
        # A path that a site no longer knows is not found. A parameter that it no longer knows is passed over.
        return not query_of(value) or plain(records[0]["title"]) in plain(unquote(value))
    words = set(name.split("_"))
    if words & (_UPPER | _LOWER) and (field := next((each for each in records[0] if each in words), None)):
        return all(_is_within(record[field], value, is_upper=bool(words & _UPPER)) for record in records)
    wanted = [plain(str(each)).split() for each in (value if isinstance(value, list) else [value])]
    if isinstance(value, bool) or any(len("".join(each)) < _SHORTEST_TELLING for each in wanted):
        return all(record.get(name) == value for record in records)
    texts = (plain(" ".join(str(each) for each in record.values() if each is not None)) for record in records)
    shown = sum(any(all(word in text for word in each) for each in wanted) for text in texts)
    return shown >= _SHOWN_SHARE * len(records)


def _is_within(value: Any, bound: Any, is_upper: bool) -> bool:
    if isinstance(value, str) and isinstance(bound, str):
        value = value[: len(bound)]  # Dates, of which the bound may have no time.
    elif not (isinstance(value, int | float) and isinstance(bound, int | float)):
        return False
    return bool(value <= bound if is_upper else value >= bound)
