"""Keeping a result that was put together from several under 20 KB."""

from typing import Any

import msgspec

from webmorph.events.base import Json
from webmorph.projections.page.text.words import shorten

NOTE = "incomplete"
_BUDGET = 15_000


def trimmed(result: Json) -> Json:
    """Long texts are cut first and then long lists, until it fits. A URL is of no use unless it is whole."""
    shown, length = result, _BUDGET
    while len(msgspec.json.encode(shown)) > _BUDGET and length:
        length = length * 3 // 4
        shown = _cut(result, length)
    return shown


def _cut(value: Any, length: int) -> Any:
    if isinstance(value, dict):
        return {name: _cut(each, length) for name, each in value.items()}
    if isinstance(value, list):
        return [_cut(each, length) for each in value[: length // 5]]
    if not isinstance(value, str) or (value.startswith(("http://", "https://")) and " " not in value and length):
        return value
    return shorten(value, max(length, 1))
