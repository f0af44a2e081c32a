"""One site as a server offers it: under its prefix, and within its limits."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import trio
from msgspec.structs import replace

from webmorph.actors.ports import Reader
from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.lifecycle import RunStarted
from webmorph.events.tool import Tool
from webmorph.runtime.actions import Confirm
from webmorph.runtime.calls.limits import Limiter, Limits
from webmorph.runtime.calls.toolbox import Toolbox, open_toolbox
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store
from webmorph.runtime.serving.names import prefixed, with_prefixes
from webmorph.runtime.skills import skill_text

_SHELL_OR_PROSE = re.compile(r"(^```.*?^```)|[^\n]+", re.MULTILINE | re.DOTALL)
_NO_FILES = "\nThis copy comes without tools.json and mcp.json. The server's own list of tools has the schemas.\n"


class ServedSite:
    def __init__(self, site: str, store: Store, log: Log, toolbox: Toolbox, limiter: Limiter, since: datetime) -> None:
        self.id, self.prefix, self.since = site, "", since
        self.refresh, self.warm_up = toolbox.refresh, toolbox.warm_up
        self._store, self._log, self._toolbox, self._limiter = store, log, toolbox, limiter
        self._published = toolbox.published()

    def published(self) -> list[Tool]:
        """If the log turns unreadable, the list stays as it was, and a call says what is wrong."""
        with suppress(StoreError):
            self._published = self._toolbox.published()
        return self._published

    def offered(self) -> list[Tool]:
        """The published tools, under the names by which this server's clients know them."""
        tools = self.published()
        return [self._with_prefix(tool, [each.name for each in tools]) for tool in tools] if self.prefix else tools

    def _with_prefix(self, tool: Tool, names: list[str]) -> Tool:
        inputs = {
            name: schema | {"description": with_prefixes(schema.get("description", ""), self.prefix, names)}
            for name, schema in tool.input_schema["properties"].items()
        }
        return replace(
            tool,
            name=prefixed(self.prefix, tool.name),
            description=with_prefixes(tool.description, self.prefix, names),
            input_schema=tool.input_schema | {"properties": inputs},
        )

    async def call(self, name: str, arguments: Json, confirm: Confirm | None = None) -> Json:
        """Raises `CallError`, whatever went wrong."""
        if (tool := self._tool_named(name)).effect != "read":  # It must not hold a place while a person thinks.
            return await self._toolbox.call(tool, arguments, confirm, self._limiter.place)
        async with self._limiter.place():
            # Only now, because the tool may have been unpublished while the call waited.
            return await self._toolbox.call(self._tool_named(name), arguments)

    def _tool_named(self, name: str) -> Tool:
        try:
            tools = {prefixed(self.prefix, tool.name): tool for tool in self._toolbox.published()}
        except StoreError as error:
            raise CallError(ErrorCode.RUNTIME_ERROR, str(error)) from error
        if name not in tools:
            way_out = (
                f"The tools are: {', '.join(tools)}." if tools else "The site's operator must `webmorph publish` some."
            )
            raise CallError(ErrorCode.NOT_FOUND, f"There is no such tool. {way_out}")
        return tools[name]

    async def skill(self) -> str:
        """Its shell command keeps the plain name, which is the one that `webmorph call` takes."""
        names = [tool.name for tool in self.published()]
        text = await trio.to_thread.run_sync(skill_text, self._log, self.id, self._store, abandon_on_cancel=True)
        return _SHELL_OR_PROSE.sub(lambda part: part[1] or with_prefixes(part[0], self.prefix, names), text) + _NO_FILES


@asynccontextmanager
async def open_site(
    store: Store, site: str, limits: Limits, read: Reader, allows_actions: bool
) -> AsyncIterator[ServedSite]:
    """Opens only the log, or raises `StoreError`. Connections and a browser come with the first call."""
    limiter, is_remote = Limiter(limits), store.is_in_database(site)
    with await trio.to_thread.run_sync(store.open, site, abandon_on_cancel=is_remote) as log:
        async with open_toolbox(
            log, credentials=store.credentials, read=read, allows_actions=allows_actions, is_prompted=is_remote
        ) as toolbox:
            await toolbox.refresh()
            since = await trio.to_thread.run_sync(_first_run_of, log, abandon_on_cancel=True)
            yield ServedSite(site, store, log, toolbox, limiter, since)
            await limiter.until_idle()


def _first_run_of(log: Log) -> datetime:
    return next((entry.time for entry in log.read(types=[RunStarted])), datetime.now(UTC))
