"""Whether a value or a record that is read today is one that was read before, though it may be written otherwise."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from webmorph.events.base import Json
from webmorph.projections.page.text.words import plain

_DAY = re.compile(r"\d{4}-\d\d-\d\d(?=T|$)")
_LEAST_SHARE = 0.4  # Of a text, that another must make up to be the same one with a caption or a suffix.
_OPENING = 40
_SAME_FACTOR = 1.1
_LARGE_FACTOR = 5


def is_blank(value: Any) -> bool:
    return value in (None, "", [])


def likeness(known: Any, today: Any) -> float:
    """1 for the same value, a half for one that says the same with more or less, and 0 for another."""
    if is_blank(known) or is_blank(today):
        return 0
    if isinstance(known, list) or isinstance(today, list):
        return _of_lists(*(each if isinstance(each, list) else [each] for each in (known, today)))
    if not (isinstance(known, str) and isinstance(today, str)):
        return float(known == today and isinstance(known, bool) == isinstance(today, bool))
    if known == today or (known.endswith("…") and today.startswith(known[:-1])):
        return 1
    if (one := _DAY.match(known)) and (other := _DAY.match(today)):
        return 0.5 * (one[0] == other[0])
    return 0 if "://" in known[:8] else 0.5 * _say_the_same(plain(known), plain(today))


def _of_lists(known: list[Any], today: list[Any]) -> float:
    best = [max(likeness(each, other) for other in today) for each in known]
    return 1 if min(best) == 1 else 0.5 * (sum(map(bool, best)) >= len(best) / 2)


def _say_the_same(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) >= _OPENING and (short[:_OPENING] in long or long[:_OPENING] in short):
        return True  # Two teasers of one text.
    return bool(short) and f" {short} " in f" {long} " and len(short) >= _LEAST_SHARE * len(long)


def is_rescaled(pairs: Sequence[tuple[Any, Any]]) -> bool:
    """Whether numbers have all moved by about one factor, and a larger one than prices or counts do overnight."""
    ratios = [now / was for was, now in pairs if {type(was), type(now)} <= {int, float} and was * now > 0]
    if not ratios or len(ratios) < len(pairs):
        return False
    return max(ratios) <= _SAME_FACTOR * min(ratios) and not 1 / _LARGE_FACTOR < ratios[0] < _LARGE_FACTOR


def paired(known: Sequence[Json], today: Sequence[Json]) -> Iterator[tuple[Json, Json]]:
    """Each of today's records that was known, after what it was then.

    A record is known by its URL, and else by a title that no other has, in whichever field that now is.
    """
    by_url = {record["url"]: record for record in known if record.get("url")}
    by_title: dict[str, Json | None] = {}
    for record in known:
        title = str(record.get("title", ""))
        by_title[title] = record if by_title.get(title, record) == record else None
    by_title.pop("", None)
    urls_hold = any(record.get("url") in by_url for record in today)
    for record in today:
        titled = (by_title.get(value) for value in record.values() if isinstance(value, str))
        if was := by_url.get(record.get("url")) if urls_hold else next(filter(None, titled), None):
            yield was, record
