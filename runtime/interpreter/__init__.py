"""Runs a tool's program. Validation and serving share this, so what was proven is what is served."""

from collections.abc import Sequence
from functools import partial

from webmorph.actors.ports import Browser, Called, Fetched, Reader, Web
from webmorph.events.base import Json
from webmorph.events.tool import Tool
from webmorph.projections.page.extract import Rows
from webmorph.runtime.interpreter.contract import check_result, checked_arguments
from webmorph.runtime.interpreter.cursors import Cursor, route_for
from webmorph.runtime.interpreter.details import answer_detail, answer_find
from webmorph.runtime.interpreter.execution import Execution
from webmorph.runtime.interpreter.languages import in_language
from webmorph.runtime.interpreter.lists import answer_list
from webmorph.runtime.interpreter.trimming import parted


def _with_nulls(found: Rows | Json, names: Sequence[str]) -> Rows | Json:
    def filled(record: Json) -> Json:
        return record | {name: None for name in names if name not in record}

    return found._replace(items=list(map(filled, found.items))) if isinstance(found, Rows) else filled(found)


class Interpreter:
    def __init__(self, web: Web, browser: Browser, read: Reader) -> None:
        self._ports = (web, browser, read)

    async def call(self, tool: Tool, arguments: Json) -> Called:
        trim, given = parted(tool.program, checked_arguments(tool, arguments))
        program, given = in_language(tool.program, given, trim.cursor)
        at = partial(Execution, *self._ports, route_for(program, given, trim.cursor), given)
        execution = at(trim.cursor)
        found = _with_nulls(await execution.run(), tool.program.lost)
        if tool.effect != "read":
            assert not isinstance(found, Rows), "an action gives what its page then shows"
            called = Called(found, execution.seconds, found)
        elif isinstance(found, Rows):
            called = await answer_list(execution, found, trim)
        elif trim.find:
            called = await answer_find(execution, found, trim.find, at)
        else:
            called = answer_detail(execution, found)
        check_result(tool, called.result)
        return called

    async def fetch(self, tool: Tool, arguments: Json) -> Fetched:
        _, given = parted(tool.program, checked_arguments(tool, arguments))
        program, given = in_language(tool.program, given, Cursor())
        route = route_for(program, given, Cursor())
        return Fetched(route, await Execution(*self._ports, route, given, Cursor()).pages())
