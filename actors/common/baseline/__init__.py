"""What a tool's answers were like when it was last validated."""

from collections.abc import Collection

from webmorph.actors.common.baseline.values import KnownValues
from webmorph.actors.common.samples import records_by_key
from webmorph.events.base import Json
from webmorph.events.skill import Call
from webmorph.events.upkeep import Case
from webmorph.projections.page.addresses.templates import template_of

_STUB_SHARE = 0.5  # Of the shortest content that was seen.


def records_of(result: Json) -> list[Json]:
    return [result] if "content" in result else result["items"]


class Baseline:
    def __init__(self, case: Case, without: Collection[str] = ()) -> None:
        """`without` are fields that nothing is expected of."""
        self.case = case
        self._by_key = records_by_key(case.calls)
        # Another language has other values for the same things.
        self.calls = [call for call in case.calls if case.tool.program.language_input not in call.arguments]
        self.records = [record for call in self.calls for record in call.records]
        self.values = KnownValues(self.records, without)
        self._full_sizes = {len(call.keys) for call in case.calls if call.cursor} if case.paged else set()

    def records_in(self, call: Call) -> list[Json]:
        """As far as they were kept."""
        if len(call.records) == len(call.keys):
            return list(call.records)
        return [self._by_key[key] for key in call.keys if key in self._by_key]

    def calls_like(self, arguments: Json) -> list[Call]:
        """Those that gave something. First those with the same inputs, then those that gave most."""

        def distance(call: Call) -> tuple[int, int, int]:
            return (
                len(call.arguments.keys() ^ arguments.keys()),
                -len(call.keys),
                -max(map(len, call.records), default=0),
            )

        return sorted((call for call in self.case.calls if call.keys), key=distance)

    def is_stub(self, thing: Json) -> bool:
        """Whether its text is far shorter than any that was seen, as a notice in place of it would be."""
        return len(thing.get("content", "")) < _STUB_SHARE * min((call.length for call in self.calls), default=0)

    def may_be_cut_short(self, arguments: Json, result: Json) -> bool:
        """Whether a list ends where it went on before, on a full page, or short of a total that the site gives."""
        if not self._full_sizes or result["next_cursor"] or not result.get("items"):
            return False
        went_on = any(call.cursor and call.arguments == arguments for call in self.case.calls)
        return went_on or len(result["items"]) in self._full_sizes or result.get("total", 0) is None

    def has_odd_size(self, result: Json) -> bool:
        """Whether a page that goes on has more or fewer items than such pages had."""
        size = len(result.get("items", ()))
        return bool(self._full_sizes and result["next_cursor"] and size) and size not in self._full_sizes

    def are_things(self, urls: Collection[str]) -> bool:
        """Whether any of them is like the URL of an item."""
        kinds = {template_of(record["url"]) for record in self.records if "url" in record} if urls else set()
        return any(template_of(url) in kinds for url in urls)
