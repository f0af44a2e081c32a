"""What a server offers as its tools. Here, the plain way: every published tool of every site."""

from typing import Protocol

import mcp_types as types

from webmorph.events.base import Json
from webmorph.events.tool import Tool
from webmorph.runtime.actions import Confirm
from webmorph.runtime.serving.catalogue import Catalogue
from webmorph.runtime.serving.directory import Directory
from webmorph.runtime.serving.metering import Callee


class Offer(Protocol):
    directory: Directory
    can_change: bool  # Its list of tools.
    guidance: str  # For the server's instructions.

    async def tools(self) -> list[types.Tool]: ...

    async def call(self, name: str, arguments: Json, confirm: Confirm, callee: Callee) -> Json:
        """Raises `CallError`. It tells `callee` which tool was meant."""


class EveryTool:
    can_change = True
    guidance = ""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self.directory = catalogue, Directory(catalogue)

    async def tools(self) -> list[types.Tool]:
        return [_definition(tool) for site in await self._catalogue.sites() for tool in site.offered()]

    async def call(self, name: str, arguments: Json, confirm: Confirm, callee: Callee) -> Json:
        if entry := await self.directory.find(name):
            callee.site, callee.tool = entry.site, name
        return await self._catalogue.call(name, arguments, confirm)


def _definition(tool: Tool) -> types.Tool:
    reads = tool.effect == "read"
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_schema,
        output_schema=tool.output_schema,
        annotations=types.ToolAnnotations(
            read_only_hint=reads,
            idempotent_hint=reads,
            destructive_hint=None if reads else tool.effect != "write",
            open_world_hint=True,
        ),
    )
