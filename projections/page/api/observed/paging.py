"""How recorded reads of one operation turned its pages, and what asks for the first."""

import re
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Pairs
from webmorph.events.extractor import Turning
from webmorph.events.urls import path_of
from webmorph.events.wire import LITERAL
from webmorph.projections.page.addresses.parameters import sizes_pages, turns_pages
from webmorph.projections.page.api.observed.reads import Read, name_in
from webmorph.projections.page.lists.turning import by_counting, learn_turning
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.text.words import vocabulary, words_of

_MOST_COMPARED = 4  # Pages of one list.
_MOST_LISTS = 5
_TOKEN_WORDS = vocabulary("after before continuation continue cursor next token")
_COUNT = re.compile(r"\d{0,6}", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d(-\d\d([T ].*)?)?")


class Paging(NamedTuple):
    keys: frozenset[str]  # Those that say which page it is.
    start: Pairs
    turning: Turning | None


def is_size(key: str, value: str) -> bool:
    name = name_in(key)
    return (sizes_pages(name) or name in ("first", "take", "top", "$top")) and value.isdecimal()


def paging_of(reads: Sequence[Read]) -> Paging:
    seen: dict[str, set[str]] = {}
    for read in reads:
        for key, value in read.values.items():
            seen.setdefault(key, set()).add(value)
    tokens = {key for key, values in seen.items() if _is_token(key, values)}
    counters = sorted(key for key, values in seen.items() if key not in tokens and _is_counter(key, values))
    keys = frozenset({*tokens, *counters})
    turning = _turning_in(reads, keys)
    start = tuple((key, str(_start_of(key, seen[key], turning))) for key in counters)
    return Paging(keys, start, turning)


def _is_token(key: str, values: Collection[str]) -> bool:
    """`after` may as well be a date."""
    words = words_of(name_in(key))
    is_named = not _TOKEN_WORDS.isdisjoint(words) and set(words) <= _TOKEN_WORDS | {"page", "id", "start", "starting"}
    return is_named and not any(map(_DATE.fullmatch, values))


def _is_counter(key: str, values: Collection[str]) -> bool:
    """`from` may as well be a town."""
    return turns_pages(name_in(key)) and all(_COUNT.fullmatch(value) and not is_size(key, value) for value in values)


def _start_of(key: str, values: Collection[str], turning: Turning | None) -> int:
    if turning and turning.key == key:
        return turning.first
    return 0 if "0" in values or by_counting(key, 0, 0).by == "offset" else 1


def _turning_in(reads: Sequence[Read], keys: frozenset[str]) -> Turning | None:
    def list_of(read: Read) -> object:
        return path_of(read.request.url), frozenset(pair for pair in read.values.items() if pair[0] not in keys)

    def place_of(read: Read) -> list[tuple[int, str]]:
        return [(len(value := read.values.get(key, "")), value) for key in sorted(keys)]

    spelt = {key.removesuffix(LITERAL): key for key in keys}
    for pages in [each for each in group_by(reads, list_of) if len(each) > 1 and keys][:_MOST_LISTS]:
        distinct = [same[0] for same in group_by(sorted(pages, key=place_of), lambda read: tuple(place_of(read)))]
        for first, second in combinations(distinct[:_MOST_COMPARED], 2):
            turning = learn_turning(first.request, first.page, second.request, _count_in(first.answer))
            if turning:
                return replace(turning, key=spelt.get(turning.key, turning.key))
    return None


def _count_in(answer: Any, depth: int = 4) -> int:
    """The length of the answer's longest list."""
    if isinstance(answer, dict) and depth:
        return max((_count_in(part, depth - 1) for part in answer.values()), default=0)
    return len(answer) if isinstance(answer, list) else 0
