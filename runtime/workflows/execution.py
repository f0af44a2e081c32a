"""Taking a workflow's steps in order. Each is an ordinary call of a tool, with all its checks."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Tool
from webmorph.events.workflow import INPUTS, ITEM, Loop, Reference, Term, Use
from webmorph.runtime.interpreter.bounds import bounded_items
from webmorph.runtime.interpreter.contract import check_result, checked_arguments
from webmorph.runtime.workflows.trimming import NOTE, trimmed
from webmorph.runtime.workflows.values import argument, value_of

Take: TypeAlias = Callable[[Use, Json], Awaitable[Json]]

_SENT = "The action was sent before this, and the page then showed {!a:.400}. Do not call the workflow again for it."
_PLACE = re.compile(r"([0-9]{1,4}):([0-9]{1,4})")


class _Place(NamedTuple):
    """Of an item in a for-each's result."""

    turn: int
    offset: int

    def __str__(self) -> str:
        return f"{self.turn}:{self.offset}"


class Execution:
    def __init__(self, tool: Tool, arguments: Json, take: Take, name_of: Callable[[Use], str]) -> None:
        """Raises `CallError`, as do its methods. `name_of` gives the served name of a step's tool."""
        assert tool.program.workflow, "only a workflow has steps that are tools"
        self._tool, self._workflow, self._take, self._name_of = tool, tool.program.workflow, take, name_of
        given = checked_arguments(tool, arguments)
        self._cursor: str = given.pop("cursor", "")
        self._results: dict[str, Any] = {INPUTS: self._workflow.defaults | given}
        self._action = next((step for step in self._workflow.steps if step.writes), None)

    async def run(self) -> Json:
        for step in self._workflow.steps:
            await self._perform(step)
        with self._blaming("The output"):
            result = self._output()
            check_result(self._tool, result)
        return result

    async def run_to_action(self) -> Json:
        """The steps after it rest on what it did, so there is no result."""
        for step in self._workflow.steps:
            await self._perform(step)
            if step.writes:
                break
        return {}

    async def _perform(self, step: Use) -> None:
        is_output = step is self._workflow.steps[-1] and not self._workflow.output
        if step.loop:
            self._results[step.name] = await self._repeat(step, step.loop, is_output)
            return
        paging = {"cursor": self._cursor} if is_output and self._cursor else {}
        with self._blaming(self._title(step)):
            arguments = _arguments(step, self._results) | paging
        with self._blaming(self._title(step), is_action=step.writes):
            self._results[step.name] = await self._take(step, arguments)

    async def _repeat(self, step: Use, loop: Loop, is_output: bool) -> Json:
        start = _place_of(self._cursor) if is_output and self._cursor else _Place(0, 0)
        with self._blaming(self._title(step)):
            entries = value_of(loop.over, self._results) or []
        end, found = min(len(entries), start.turn + loop.limit), dict[_Place, Json]()
        for turn in range(start.turn, end):
            with self._blaming(f"{self._title(step)}, for entry {turn} of `{loop.over}`"):
                result = await self._take(step, _arguments(step, self._results | {ITEM: entries[turn]}))
            for offset, record in enumerate([result] if "content" in result else result["items"]):
                if (place := _Place(turn, offset)) >= start:
                    found[place] = {name: record[name] for name in loop.keep if name in record}
        items = bounded_items(list(found.values())) if is_output else list(found.values())
        rest = [*list(found)[len(items) :], *[_Place(end, 0)] * (end < len(entries))]
        return {"items": items, "next_cursor": str(rest[0]) if rest else None}

    def _output(self) -> Json:
        if not self._workflow.output:
            return dict(self._results[self._workflow.steps[-1].name])
        whole = {name: value_of(term, self._results) for name, term in self._workflow.output}
        shown = trimmed(whole)
        partial = [name for name, term in self._workflow.output if shown[name] != whole[name] or self._goes_on(term)]
        if not partial:
            return shown
        readers = dict.fromkeys(self._name_of(step) for step in self._workflow.steps if not step.writes)
        way_out = f" For the rest, call {' or '.join(readers)} yourself." if readers else ""
        return shown | {NOTE: f"There is more of {', '.join(partial)} than is given here.{way_out}"}

    def _goes_on(self, term: Term) -> bool:
        if not isinstance(term, Reference) or term.path not in ((), ("items",), ("content",)):
            return False
        return bool(self._results[term.source].get("next_cursor"))

    def _title(self, step: Use) -> str:
        tool = self._name_of(step)
        return f"Step `{step.name}`" + (f" ({tool})" if tool != step.name else "")

    @contextmanager
    def _blaming(self, place: str, is_action: bool = False) -> Iterator[None]:
        """An error keeps its code, and says where it arose and whether anything was sent. An action's own does that."""
        try:
            yield
        except CallError as error:
            message = error.failure.message
            if self._action and self._action.name in self._results:
                shown = self._results[self._action.name]
                # The usual advice would have the caller write a second time.
                message = re.sub(r" Try (again|other)[^.]*\.", "", message)
                message += " " + _SENT.format(" ".join(shown["notices"]) or shown["title"])
            elif self._action and not is_action:
                message += " Nothing was sent."
            raise CallError(error.failure.code, f"{place}: {message}") from error


def _arguments(step: Use, sources: Json) -> Json:
    return {name: argument(term, sources) for name, term in step.arguments}


def _place_of(cursor: str) -> _Place:
    if not (found := _PLACE.fullmatch(cursor)):
        raise CallError(ErrorCode.INPUT_INVALID, "That cursor is another tool's. Pass `next_cursor` unchanged.")
    return _Place(int(found[1]), int(found[2]))
