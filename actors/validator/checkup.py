"""Repeating a tool's known examples, to tell a changed site from a caller's unlucky input.

Each method gives what is wrong, or nothing. It raises `CallError` if the site cannot be asked.
"""

from collections.abc import Sequence
from itertools import combinations

from webmorph.actors.baseline import Baseline, records_of
from webmorph.actors.outages import is_outage
from webmorph.actors.ports import Tools
from webmorph.actors.samples import keys_of
from webmorph.actors.validator.examples import fresh_examples, givers_of, has_run_dry, is_search
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.upkeep import Case

_MOST_TRIES = 3


def _cause_of(error: CallError) -> str:
    """Less its advice, which is for a caller whose input may be wrong."""
    return error.failure.message.partition(". ")[0].removesuffix(".") + "."


class Checkup:
    def __init__(self, baseline: Baseline, others: Sequence[Case], tools: Tools) -> None:
        self._baseline, self._case, self._others, self._tools = baseline, baseline.case, others, tools
        self._stand_ins: list[Json] = []  # One that worked when the known examples had all gone.

    async def ask(self, arguments: Json) -> Json | CallError:
        try:
            return (await self._tools.call(self._case.tool, arguments)).result
        except CallError as error:
            if is_outage(error):
                raise
            return error

    async def reading(self, like: Json) -> str:
        """Whether calls like this one still give things, with their values in the right fields."""
        known = [call.arguments for call in self._baseline.calls_like(like)]
        # A known call with other inputs may take another route, so it cannot speak for this one.
        known = [each for each in known if each.keys() == known[0].keys()]
        if (finding := await self._first_finding([*self._stand_ins, *known[:_MOST_TRIES]])) is not None:
            return finding
        if await has_run_dry(self._case, self._tools):
            return ""
        givers = givers_of(self._case, self._others)
        for example in (await fresh_examples(self._case, givers, self._tools))[:_MOST_TRIES]:
            if (finding := await self._first_finding([example])) is not None:
                self._stand_ins = [example]
                return finding
        needs_values = bool(self._case.tool.input_schema["required"]) and not is_search(self._case)
        # With no list to take a fresh value from, things that were deleted look just like a path that has moved.
        return "" if not known or (needs_values and not givers) else "Calls that gave something now give nothing."

    async def _first_finding(self, examples: Sequence[Json]) -> str | None:
        """None if the site no longer has what they ask for. One thing may have changed by itself, but not all."""
        records: list[Json] = []
        failure = None
        for arguments in examples:
            result = await self.ask(arguments)
            if isinstance(result, CallError):
                failure = failure if result.failure.code == ErrorCode.NOT_FOUND else _cause_of(result)
            elif found := records_of(result):
                if self._case.tool.program.language_input in arguments:
                    return ""
                records += found
                if "items" in result or not self._baseline.misreading(found, least=1):
                    return self._baseline.misreading(records)
        return self._baseline.misreading(records) if records else failure

    async def paging(self) -> str:
        """Whether a list that went on still does."""
        arguments = next((call.arguments for call in self._case.calls if call.has_more), None)
        if arguments is None or isinstance(first := await self.ask(arguments), CallError):
            return ""
        if not first["next_cursor"]:
            return self._baseline.lost_paging(arguments, first)
        second = await self.ask(arguments | {"cursor": first["next_cursor"]})
        if isinstance(second, CallError):
            return _cause_of(second)
        return "" if {*keys_of(second)} - {*keys_of(first)} else "Its next page no longer gives more."

    async def heeding(self, name: str) -> str:
        """Whether two known calls that differed by this input, and in their answers, still do."""
        for one, other in combinations(self._case.calls, 2):
            apart = {
                key for key in one.arguments | other.arguments if one.arguments.get(key) != other.arguments.get(key)
            }
            if apart == {name} and one.keys != other.keys:
                first, second = await self.ask(one.arguments), await self.ask(other.arguments)
                if isinstance(first, CallError) or isinstance(second, CallError):
                    continue
                return f"The site now ignores `{name}`." if keys_of(first) == keys_of(second) != [] else ""
        return ""
