"""What a tool's answers were like when it was last validated, and how today's differ."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from webmorph.actors.samples import records_by_key
from webmorph.events.base import Json
from webmorph.events.skill import Call
from webmorph.events.upkeep import Case
from webmorph.projections.page.relearning.likeness import is_blank, likeness, paired

# A rarer field may be missing everywhere for a reason of its own, as old prices are when a sale ends.
_USUAL_SHARE = 0.5
_FEWEST_STRANGERS = 3  # Unknown records that must all lack a field for it to be lost.
_PROSE_LENGTH = 70


def records_of(result: Json) -> list[Json]:
    return [result] if "content" in result else result["items"]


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


class Baseline:
    def __init__(self, case: Case, without: Collection[str] = ()) -> None:
        """`without` are fields that nothing is expected of."""
        self.case = case
        self._by_key = records_by_key(case.calls)
        # Another language has other values for the same things.
        own = (call for call in case.calls if case.tool.program.language_input not in call.arguments)
        self.records = [record for call in own for record in call.records]
        self._values: dict[str, list[Any]] = defaultdict(list)
        for record in self.records:
            for name in (name for name in record if name not in without):
                self._values[name].append(record[name])
        self._shapes = {name: set(map(_shape_of, values)) for name, values in self._values.items()}

    def records_in(self, call: Call) -> list[Json]:
        """As far as they were kept."""
        return (
            list(call.records)
            if len(call.records) == len(call.keys)
            else [self._by_key[key] for key in call.keys if key in self._by_key]
        )

    def calls_like(self, arguments: Json) -> list[Call]:
        """Those that gave something. First those with the same inputs, then those that gave most."""
        given = (call for call in self.case.calls if call.keys)
        return sorted(
            given,
            key=lambda call: (
                len(call.arguments.keys() ^ arguments.keys()),
                -len(call.keys),
                -max(map(len, call.records), default=0),
            ),
        )

    def _is_usual(self, name: str) -> bool:
        return name in self._values and len(self._values[name]) >= _USUAL_SHARE * len(self.records)

    def is_odd(self, records: Sequence[Json]) -> bool:
        """Whether anything in them is unlike what was seen. That is a reason to look, and no proof."""
        if self.misreading(records, least=1):
            return True
        for name in self._fields_in(records):
            values = [record[name] for record in records if not is_blank(record.get(name))]
            if self._is_strange(name, values) or self._are_anothers(name, values):
                return True
        return False

    def misreading(self, records: Sequence[Json], least: int = 2) -> str:
        """How the records show that the tool reads the site wrongly, if they do. It takes `least` known ones."""
        pairs = list(paired(self.records, records))
        findings = (self._findings(name, pairs, records, least) for name in self._fields_in(records))
        return next((finding for each in findings for finding in each), "")

    def _fields_in(self, records: Sequence[Json]) -> list[str]:
        """A route gives its own fields only."""
        return [name for name in self._values if any(name in each for each in records)]

    def _findings(
        self, name: str, pairs: Sequence[tuple[Json, Json]], records: Sequence[Json], least: int
    ) -> Iterator[str]:
        had = [(was, now[name]) for was, now in pairs if name in was and name in now]
        is_enough = len(had) >= min(least, len(self._values[name]))
        if self._is_usual(name) and all(is_blank(record.get(name)) for record in records):
            if is_enough or len(records) >= (_FEWEST_STRANGERS if least > 1 else 1):
                yield f"`{name}` is no longer found."
            return
        changed = [(was, now) for was, now in had if not is_blank(now) and not likeness(was[name], now)]
        if not is_enough or len(changed) <= len(had) / 2:
            return
        for other in self._values:
            if sum(bool(likeness(was.get(other), now)) for was, now in changed) > len(had) / 2:
                yield f"`{name}` now has the values of `{other}`."
        if name == "title" or self._is_strange(name, [now for _, now in changed]):
            yield f"`{name}` now has other values than the same things had."

    def _is_strange(self, name: str, values: Sequence[Any]) -> bool:
        return name != "content" and bool(values) and self._shapes[name].isdisjoint(map(_shape_of, values))

    def _are_anothers(self, name: str, values: Sequence[Any]) -> bool:
        """As when a column of authors fills with the names of publishers."""
        texts = [value for value in values if isinstance(value, str)]

        def share_among(field: str) -> float:
            return sum(text in self._values[field] for text in texts) / len(texts)

        return bool(texts) and not share_among(name) and any(share_among(other) > 0.5 for other in self._values)

    def may_be_cut_short(self, result: Json) -> bool:
        """Whether a list ends on a page as full as those that went on."""
        sizes = [len(call.keys) for call in self.case.calls if call.has_more]
        return self.case.paged and not result["next_cursor"] and len(result.get("items", ())) in sizes

    def lost_paging(self, arguments: Json, result: Json) -> str:
        went_on = any(call.has_more and call.arguments == arguments for call in self.case.calls)
        return "Its next page is no longer found." if went_on and self.may_be_cut_short(result) else ""
