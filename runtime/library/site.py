"""A site in the store, and calls of its tools."""

import os
import threading
import weakref
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.library.background import Background
from webmorph.runtime.library.errors import public_errors
from webmorph.runtime.library.tool import Tool
from webmorph.runtime.log.store import Store
from webmorph.runtime.operations import registry_of

if TYPE_CHECKING:
    from webmorph.runtime.toolbox import Toolbox

Folder: TypeAlias = str | os.PathLike[str]


def store_at(folder: Folder | None) -> Store:
    return Store(None if folder is None else Path(folder))


def sites(*, store: Folder | None = None) -> list[str]:
    """The ids of the sites in the store."""
    return store_at(store).sites()


class Site:
    """A site that has been discovered or imported, by its id or URL.

    The first call starts a thread, page readers and, if a tool needs one, a browser. They serve later calls until the
    site is closed or collected, or the program ends. Threads and tasks may share one `Site`.
    """

    def __init__(self, site: str, /, *, store: Folder | None = None) -> None:
        self._store = store_at(store)
        with public_errors():
            self._id = self._store.find(site)
        self._lock = threading.Lock()
        self._background: Background[Toolbox] | None = None

    def __repr__(self) -> str:
        return f"webmorph.Site({self._id!r}, store={str(self._store.folder)!r})"

    @property
    def id(self) -> str:
        """As the `webmorph` command takes it."""
        return self._id

    def tools(self) -> list[Tool]:
        """The published tools as they stand now, best first. It reads only the store."""
        with public_errors(), self._store.open(self._store.find(self._id)) as log:
            registry = registry_of(log)
        served = (
            registry.as_served(each) for each in registry.tools if each.published and not registry.fronted_by(each)
        )
        return [
            Tool(
                name=each.name,
                description=each.description,
                input_schema=each.input_schema,
                output_schema=each.output_schema,
            )
            for each in served
        ]

    def call(self, tool: str, arguments: Mapping[str, object] | None = None) -> dict[str, Any]:
        """The result, which matches the tool's output schema. Raises `Error`."""
        with public_errors():
            return self._running().run(partial(_call, tool, _checked(arguments)))

    async def acall(self, tool: str, arguments: Mapping[str, object] | None = None) -> dict[str, Any]:
        """`call`, for asyncio and trio. Cancelling it drops the request."""
        with public_errors():
            return await self._running().arun(partial(_call, tool, _checked(arguments)))

    def _running(self) -> "Background[Toolbox]":
        with self._lock:
            if self._background is None or not self._background.is_running:
                self._background = Background(partial(_toolbox, self._store, self._id))
                weakref.finalize(self, self._background.stop)
            return self._background

    def _detached(self) -> "Background[Toolbox] | None":
        with self._lock:
            background, self._background = self._background, None
            return background

    def close(self) -> None:
        """End what calls have started. Those in flight fail, and a later one starts afresh."""
        if background := self._detached():
            background.close()

    async def aclose(self) -> None:
        """`close`, for asyncio and trio."""
        if background := self._detached():
            await background.aclose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


@asynccontextmanager
async def _toolbox(store: Store, site: str) -> AsyncIterator["Toolbox"]:
    from webmorph.runtime.toolbox import open_toolbox  # Slow, and here it holds up no loop of the caller's.

    with store.open(store.find(site)) as log:
        async with open_toolbox(log, credentials=store.credentials) as toolbox:
            yield toolbox


def _checked(arguments: object) -> dict[str, Any]:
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


async def _call(name: str, arguments: dict[str, Any], toolbox: "Toolbox") -> dict[str, Any]:
    tools = {tool.name: tool for tool in toolbox.published()}
    if name not in tools:
        way_out = f"The tools are: {', '.join(tools)}." if tools else "None is published; see `webmorph publish`."
        raise CallError(ErrorCode.NOT_FOUND, f"There is no tool {name!a:.80}. {way_out}")
    return await toolbox.call(tools[name], arguments)
