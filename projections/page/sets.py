"""Sorting things into groups, and measuring what two sets share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

_T = TypeVar("_T")


def group_by(things: Iterable[_T], key: Callable[[_T], Hashable]) -> list[list[_T]]:
    groups: dict[Hashable, list[_T]] = defaultdict(list)
    for thing in things:
        groups[key(thing)].append(thing)
    return list(groups.values())


def overlap(one: frozenset[_T], other: frozenset[_T]) -> float:
    return len(one & other) / len(one | other) if one or other else 1.0


def shares_most(one: set[_T], other: set[_T]) -> bool:
    """Whether a good part of the smaller is in the larger: two lists of the same things seldom start alike."""
    smaller = min(len(one), len(other))
    return smaller > 0 and len(one & other) >= max(min(2, smaller), 0.3 * smaller)
