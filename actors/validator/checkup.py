"""Repeating a tool's known examples, to tell a changed site from a caller's unlucky input.

Each check gives what is wrong, or nothing. It raises `CallError` if the site cannot be asked.
"""

import json
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from webmorph.actors.common.baseline import Baseline, records_of
from webmorph.actors.common.baseline.echoes import shows
from webmorph.actors.common.outages import is_outage
from webmorph.actors.common.samples import keys_of
from webmorph.actors.ports import Called, Caller
from webmorph.actors.validator.examples import fresh_examples, givers_of, has_run_dry, is_search, other_choices
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.skill import Call
from webmorph.events.upkeep import Case

_MOST_TRIES = 3


def _cause_of(error: CallError) -> str:
    """Less its advice, which is for a caller whose input may be wrong."""
    return error.failure.message.partition(". ")[0].removesuffix(".") + "."


class Checkup:
    def __init__(self, baseline: Baseline, others: Sequence[Case], tools: Caller) -> None:
        self._baseline, self._case, self._others, self._tools = baseline, baseline.case, others, tools
        self._stand_ins: list[Json] = []  # One that worked when the known examples had all gone.

    async def ask(self, arguments: Json) -> Called | CallError:
        try:
            return await self._tools.call(self._case.tool, arguments)
        except CallError as error:
            if is_outage(error):
                raise
            return error

    async def reading(self, like: Json) -> str:
        """Whether calls like this one still give things, with their values in the right fields."""
        known = [call.arguments for call in self._baseline.calls_like(like)]
        # A known call with other inputs may take another route, so it cannot speak for this one.
        known = [each for each in known if each.keys() == known[0].keys()]
        if not known:
            return ""
        stand_ins = [each for each in self._stand_ins if each.keys() == known[0].keys()]
        if (finding := await self._first_finding([*stand_ins, *known[:_MOST_TRIES]])) is not None:
            return finding
        givers = givers_of(self._case, self._others)
        if await has_run_dry([self._case, *givers], self._tools):
            return ""
        fresh = await fresh_examples(self._case, givers, self._tools)
        for example in [*other_choices(self._case, known), *fresh][:_MOST_TRIES]:
            if (finding := await self._first_finding([example])) is not None:
                self._stand_ins = [example]
                return finding
        # With no other value to try, things that were deleted look just like a path that has moved.
        if known[0] and not (givers or is_search(self._case) or other_choices(self._case, known)):
            return ""
        return f"Calls that gave something, such as {json.dumps(known[0], ensure_ascii=False)}, now give nothing."

    async def _first_finding(self, examples: Sequence[Json]) -> str | None:
        """None if the site no longer has what they ask for. One thing may have changed by itself, but not all."""
        values, records, failure = self._baseline.values, list[Json](), None
        for arguments in examples:
            called = await self.ask(arguments)
            if isinstance(called, CallError):
                failure = failure if called.failure.code == ErrorCode.NOT_FOUND else _cause_of(called)
            elif found := records_of(called.result):
                if self._case.tool.program.language_input in arguments:
                    return ""
                records += found
                if "items" in called.result or not values.misreading(found, least=1):
                    return values.misreading(records)
        return values.misreading(records) if records else failure

    async def paging(self) -> str:
        """Whether a list that went on still gives all of itself. One that has shrunk to a page is as it should be."""
        call = next((call for call in self._case.calls if call.cursor and self._case.paged), None)
        if call is None or isinstance(first := await self.ask(call.arguments), CallError):
            return ""
        cursor = first.result["next_cursor"]
        second = await self.ask(call.arguments | {"cursor": cursor or call.cursor})
        if isinstance(second, CallError):
            return _cause_of(second) if cursor else ""
        has_more = bool({*keys_of(second.result)} - {*keys_of(first.result)})
        if not cursor:
            return "It ends on its first page, though the site has more." if has_more else ""
        return "Its next page is now its first again." if not has_more and records_of(second.untrimmed) else ""

    async def coverage(self) -> str:
        """Whether a list still has all the known things that its page shows."""
        call = next(iter(self._baseline.calls_like(self._case.trials.control)), None)
        if call is None or isinstance(called := await self.ask(call.arguments), CallError):
            return ""
        is_partial = any(record.get("url") in called.unread for record in self._baseline.records)
        return "Some things of its list are now in markup that it does not read." if is_partial else ""

    async def heeding(self, name: str, value: Any) -> str:
        """Whether two known calls that differed by this input, and in their answers, still do."""
        pairs = [(a, b) for a, b in combinations(self._case.calls, 2) if _apart(a, b) == {name} and a.keys != b.keys]
        for pair in sorted(pairs, key=lambda pair: all(call.arguments.get(name) != value for call in pair)):
            first, second = [await self.ask(call.arguments) for call in pair]
            if isinstance(first, CallError) or isinstance(second, CallError):
                continue
            given = [call.arguments[name] for call in pair if name in call.arguments]
            # Everything that the site has today may meet the filter.
            is_met = name != "url" and all(shows(records_of(first.result), name, each) for each in given)
            is_ignored = keys_of(first.result) == keys_of(second.result) != [] and not is_met
            return f"The site now ignores `{name}`." if is_ignored else ""
        return ""


def _apart(one: Call, other: Call) -> set[str]:
    return {key for key in one.arguments | other.arguments if one.arguments.get(key) != other.arguments.get(key)}
