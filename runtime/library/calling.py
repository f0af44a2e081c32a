"""Calls of a site's tools, on the background's side."""

import math
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.calls.limits import Limiter, Limits
from webmorph.runtime.log.store import Store

if TYPE_CHECKING:
    from webmorph.runtime.calls.toolbox import Toolbox

# The site gets no more at once than from a server. But a program's batch waits its turn, however long it is.
_LIMITS = Limits(waiting=sys.maxsize, patience=math.inf)


class Caller:
    def __init__(self, toolbox: "Toolbox") -> None:
        self._toolbox, self._limiter = toolbox, Limiter(_LIMITS)

    async def call(self, name: str, arguments: Json) -> Json:
        async with self._limiter.place():
            tools = {tool.name: tool for tool in self._toolbox.published()}
            if name not in tools:
                way_out = (
                    f"The tools are: {', '.join(tools)}." if tools else "None is published; see `webmorph publish`."
                )
                raise CallError(ErrorCode.NOT_FOUND, f"There is no tool {name!a:.80}. {way_out}")
            return await self._toolbox.call(tools[name], arguments)


@asynccontextmanager
async def open_caller(store: Store, site: str) -> AsyncIterator[Caller]:
    from webmorph.runtime.calls.toolbox import open_toolbox  # Slow, and here it holds up no loop of the program's.

    with store.open(store.find(site)) as log:
        async with open_toolbox(log, credentials=store.credentials) as toolbox:
            yield Caller(toolbox)


def plain_arguments(arguments: object) -> Json:
    """They are often a model's, so a wrong shape is an error to hand back to it."""
    given = {} if arguments is None else arguments
    if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
        raise CallError(ErrorCode.INPUT_INVALID, 'The arguments are one object, such as {"query": "kettle"}.')
    plain = {name: list(value) if isinstance(value, tuple | list) else value for name, value in given.items()}
    for name, value in plain.items():
        parts = value if isinstance(value, list) else [value]
        if not all(isinstance(part, str | int | float | None) for part in parts):
            raise CallError(ErrorCode.INPUT_INVALID, f"{name!a} must be text, a number, a boolean or a list of them.")
    return plain
