"""How today's values differ from those that a tool is known to have given."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from statistics import median
from typing import Any

from webmorph.events.base import Json
from webmorph.projections.page.relearning.likeness import is_blank, is_rescaled, likeness, paired
from webmorph.projections.page.text.words import vocabulary

_USUAL_SHARE = 0.5  # Of the known things that had a field. A rarer one may be missing everywhere by chance.
_FEWEST_STRANGERS = 3  # Unknown records that must all lack a field for it to be lost.
_FEWEST_GARBLED = 2
_FEWEST_FOR_A_RULE = 5  # Values that must have one shape for a single exception to be odd.
_PROSE_LENGTH = 70
_FAR = 5  # Times beyond any number that was seen.
_OPPOSITES = vocabulary("words figures")
_PASSING = vocabulary("deal discount former offer old promo regular sale saving was")

_Had = list[tuple[Json, Any]]  # Known records that had a field, each with today's value of it.


def is_passing(name: str) -> bool:
    """Whether a field is one that every thing loses on the day that a sale ends."""
    return not _PASSING.isdisjoint(name.split("_"))


def _shape_of(value: Any) -> str:
    if isinstance(value, list):
        return _shape_of(value[0])
    if not isinstance(value, str):
        return "number"
    if value.startswith(("http://", "https://")):
        return "address"
    if len(value) >= _PROSE_LENGTH:
        return "prose"
    return "words" if re.search(r"[^\W\d_]{2}", value) else "figures"


def _sizes(values: Sequence[Any]) -> list[float]:
    return [abs(value) for value in values if type(value) in (int, float) and value]


class KnownValues:
    def __init__(self, records: Sequence[Json], without: Collection[str]) -> None:
        self._records = records
        self._values: dict[str, list[Any]] = defaultdict(list)
        for record in records:
            for name in (name for name in record if name not in without):
                self._values[name].append(record[name])
        self._shapes = {name: set(map(_shape_of, values)) for name, values in self._values.items()}

    def is_odd(self, records: Sequence[Json]) -> bool:
        """Whether anything in them is unlike what was seen. That is a reason to look, and no proof."""
        if self.misreading(records, least=1):
            return True
        for name in self._fields_in(records):
            values = [record[name] for record in records if not is_blank(record.get(name))]
            if values and any(test(name, values) for test in (self._are_strange, self._are_far, self._are_anothers)):
                return True
            if any(self._is_garbled(name, value) for value in values):
                return True
        return False

    def misreading(self, records: Sequence[Json], least: int = 2) -> str:
        """How the records show that the tool reads the site wrongly, if they do. It takes `least` known ones."""
        pairs = list(paired(self._records, records))
        for name in self._fields_in(records):
            had = [(was, now[name]) for was, now in pairs if name in was and name in now]
            is_enough = len(had) >= min(least, len(self._values[name]))
            if all(is_blank(record.get(name)) for record in records):
                if self._is_usual(name) and (is_enough or least == 1 or len(records) >= _FEWEST_STRANGERS):
                    return f"`{name}` is no longer found."
            elif is_enough and (finding := next(self._changes(name, had, pairs), "")):
                return finding
        return ""

    def _changes(self, name: str, had: _Had, pairs: Sequence[tuple[Json, Json]]) -> Iterator[str]:
        """Any one value may change by itself, so it takes a pattern."""
        changed = [(was, now) for was, now in had if not is_blank(now) and not likeness(was[name], now)]
        if sum(self._is_garbled(name, now) for _, now in changed) >= _FEWEST_GARBLED:
            yield f"Some things now have another kind of value as their `{name}`."
        if len(changed) <= len(had) / 2:
            return
        for other in self._values:
            if sum(bool(likeness(was.get(other), now)) for was, now in changed) > len(had) / 2:
                yield f"`{name}` now has the values of `{other}`."
        today = [now for _, now in changed]
        if name == "title" or self._are_strange(name, today):
            yield f"`{name}` now has other values than the same things had."
        if name == "content" and len(set(today)) == 1 and len({was[name] for was, _ in changed}) == len(changed):
            yield "Different things now have one and the same text."
        has_same_currency = all(was.get("currency") == now.get("currency") for was, now in pairs)
        if has_same_currency and is_rescaled([(was[name], now) for was, now in changed]):
            yield f"`{name}` is now on another scale, as if in cents or by the month."

    def _fields_in(self, records: Sequence[Json]) -> list[str]:
        """A route gives its own fields only."""
        return [name for name in self._values if any(name in each for each in records)]

    def _is_usual(self, name: str) -> bool:
        return len(self._values[name]) >= _USUAL_SHARE * len(self._records) and not is_passing(name)

    def _are_strange(self, name: str, values: Sequence[Any]) -> bool:
        return name != "content" and self._shapes[name].isdisjoint(map(_shape_of, values))

    def _is_garbled(self, name: str, value: Any) -> bool:
        """Figures where there were always words, or the reverse."""
        shapes = self._shapes[name]
        is_rule = name not in ("title", "content") and len(self._values[name]) >= _FEWEST_FOR_A_RULE
        return is_rule and shapes < _OPPOSITES and shapes | {_shape_of(value)} == _OPPOSITES

    def _are_far(self, name: str, values: Sequence[Any]) -> bool:
        known, today = _sizes(self._values[name]), _sizes(values)
        # An id says nothing by its size.
        is_amount = not {"id", "number"} & {*name.split("_")}
        return bool(is_amount and known and today) and not min(known) / _FAR <= median(today) <= max(known) * _FAR

    def _are_anothers(self, name: str, values: Sequence[Any]) -> bool:
        """As when a column of authors fills with the names of publishers."""
        texts = [value for value in values if isinstance(value, str)]

        def count_among(field: str) -> int:
            return sum(text in self._values[field] for text in texts)

        return not count_among(name) and any(count_among(other) > len(texts) / 2 for other in self._values)
