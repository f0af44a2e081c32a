"""What first calls have given so far. Their records fill the parameters of later operations."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.prober.apis.shown import Shown
from webmorph.actors.prober.apis.signature import (
    identifies,
    needed_by,
    nouns_of,
    only_searches,
    search_parameter,
    with_parameter,
)
from webmorph.actors.prober.apis.values import Known, calls_of, ways_to_call, with_way
from webmorph.events.api import Operation
from webmorph.events.base import Json
from webmorph.events.extractor import Records
from webmorph.events.wire import is_place
from webmorph.projections.page.text.keywords import telling_words

_MOST_WAYS = 2
_MOST_WORDS = 5


class Sample(NamedTuple):
    operation: Operation  # With the values that worked as its examples.
    records: Records | None = None  # None if it gives one thing.
    rows: Sequence[Json] = ()
    is_whole: bool = False  # It seems to have no other records.


@dataclass
class Pool:
    shown: Shown
    samples: list[Sample] = field(default_factory=list)

    @property
    def lists(self) -> list[Known]:
        sampled = (each for each in self.samples if each.rows)
        own = (Known(each.rows, each.operation, calls_of(each.operation)[0], each.is_whole) for each in sampled)
        return [*own, *(Known(probed.rows) for probed in self.shown.probed)]

    def words_for(self, operation: Operation, rows: Sequence[Json] = ()) -> tuple[str, ...]:
        """`rows` are its own, if it has given any."""
        nouns, query = set(nouns_of(operation)), search_parameter(operation)
        kin = (each.rows for each in self.samples if each.rows and nouns & set(nouns_of(each.operation)))
        own = telling_words(row["title"] for row in rows or next(kin, ()))
        others = telling_words(row["title"] for each in self.samples for row in each.rows)
        given = query.examples[:2] if query else ()
        return tuple(dict.fromkeys([*given, *own[:_MOST_WORDS], *self.shown.words[:3], *others]))[:_MOST_WORDS]


def with_values(operations: Sequence[Operation], pool: Pool) -> list[Operation]:
    """Each with its likeliest values as examples, if any are known."""
    lists = pool.lists
    ways = (next(ways_to_call(each, lists, pool.shown.urls), None) for each in operations)
    return [with_way(each, way) if way else each for each, way in zip(operations, ways, strict=True)]


def fillings_of(operation: Operation, pool: Pool) -> list[Operation]:
    """The operation with each set of values that is worth a call."""
    found = [
        with_way(operation, way) for way in islice(ways_to_call(operation, pool.lists, pool.shown.urls), _MOST_WAYS)
    ]
    match needed_by(operation):
        case [text] if text.type == "string" and not (text.options or identifies(text) or is_place(text.key)):
            # Whatever it is called, it may take words.
            searching = with_parameter(operation, replace(text, role="search", required=True))
            found += [] if search_parameter(operation) else [searching]
    return [_with_words(each, pool) for each in found]


def _with_words(operation: Operation, pool: Pool) -> Operation:
    query = search_parameter(operation)
    if query is None or not only_searches(operation):
        return operation
    return with_parameter(operation, replace(query, examples=pool.words_for(operation)))
