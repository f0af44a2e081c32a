"""A site in the store, and calls of its tools."""

import os
import threading
import weakref
from collections.abc import Mapping
from functools import partial
from typing import Any, Self, TypeAlias

from webmorph.runtime.library.background import Background
from webmorph.runtime.library.calling import Caller, open_caller, plain_arguments
from webmorph.runtime.library.errors import public_errors
from webmorph.runtime.library.tool import Tool
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import offered_tools, registry_of

Folder: TypeAlias = str | os.PathLike[str]


def store_at(folder: Folder | None) -> Store:
    return Store(place=None if folder is None else os.fspath(folder) or ".")


def sites(*, store: Folder | None = None) -> list[str]:
    """The ids of the sites in the store."""
    with public_errors():
        return store_at(store).sites()


class Site:
    """A site that has been discovered or imported, by its id or URL. With `session`, as it was seen signed in.

    The first call starts a thread, page readers and, if a tool needs one, a browser. They serve later calls until the
    site is closed or collected, or the program ends. Threads and tasks may share one `Site`.
    """

    def __init__(self, site: str, /, *, store: Folder | None = None, session: str = "") -> None:
        with public_errors():
            self._store = store_at(store)
            self._id = self._store.find(site, session)
        self._lock = threading.Lock()
        self._background: Background[Caller] | None = None

    def __repr__(self) -> str:
        return f"webmorph.Site({self._id!r}, store={self._store.name!r})"

    @property
    def id(self) -> str:
        """As the `webmorph` command takes it."""
        return self._id

    def tools(self) -> list[Tool]:
        """The published tools that read, as they stand now, best first. It reads only the store."""
        with public_errors(), self._store.open(self._store.find(self._id)) as log:
            registry = registry_of(log)
        return [
            Tool(
                name=each.name,
                description=each.description,
                input_schema=each.input_schema,
                output_schema=each.output_schema,
            )
            for each in offered_tools(registry)
        ]

    def call(self, tool: str, arguments: Mapping[str, object] | None = None) -> dict[str, Any]:
        """The result, which matches the tool's output schema. Raises `Error`."""
        with public_errors():
            return self._running().run(partial(Caller.call, name=tool, arguments=plain_arguments(arguments)))

    async def acall(self, tool: str, arguments: Mapping[str, object] | None = None) -> dict[str, Any]:
        """`call`, for asyncio and trio. Cancelling it drops the request."""
        with public_errors():
            return await self._running().arun(partial(Caller.call, name=tool, arguments=plain_arguments(arguments)))

    def _running(self) -> Background[Caller]:
        with self._lock:
            if self._background is None or not self._background.is_running:
                self._background = Background(partial(open_caller, self._store, self._id))
                weakref.finalize(self, self._background.stop)
            return self._background

    def _detached(self) -> Background[Caller] | None:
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
