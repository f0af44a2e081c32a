"""The supply of fresh pages, which outlives any one browser. All of this runs on the bridge's thread."""

import asyncio
from contextlib import suppress

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.browser.engine import Engine
from webmorph.runtime.browser.tab import Tab


class Tabs:
    def __init__(self, is_visible: bool = False) -> None:
        self._is_visible = is_visible
        self._engine: Engine | None = None
        self._starting = asyncio.Lock()
        self._spares: list[asyncio.Future[Tab]] = []
        self._closing: set[asyncio.Task[None]] = set()
        self._keeps_spare = False
        self._is_closed = False

    async def warm(self) -> str:
        """From now on, a page is kept ready. Returns the browser's version."""
        self._keeps_spare = True
        tab = await self.take()
        self._spares.append(ready := asyncio.get_running_loop().create_future())
        ready.set_result(tab)
        return self._engine.version if self._engine else ""

    async def take(self) -> Tab:
        if self._spares:
            # It may have failed to open, or died while it waited.
            with suppress(CallError):
                return await self._claim(self._spares.pop(0))
        return await self._claim(asyncio.create_task(self._open()))

    def give_back(self, tab: Tab) -> None:
        # Only now, because opening a page takes more work than most errands, and would slow this one down.
        self._restock()
        self._discard(tab)

    async def close(self) -> None:
        self._keeps_spare, self._is_closed = False, True
        # A start that is under way is waited for, because one that is cancelled would leave the driver running.
        async with self._starting:
            if self._engine:
                await self._engine.close()
        for opened in await asyncio.gather(*self._spares, *self._closing, return_exceptions=True):
            if isinstance(opened, Tab):
                opened.door.close()

    def _restock(self) -> None:
        if self._keeps_spare and not self._spares:
            self._spares.append(asyncio.create_task(self._open()))

    def _discard(self, tab: Tab) -> None:
        closing = asyncio.create_task(tab.close())
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)

    async def _claim(self, opening: asyncio.Future[Tab]) -> Tab:
        """If cancelled, it leaves the page as a spare: one that is cancelled half open would leak."""
        try:
            tab = await asyncio.shield(opening)
            if await tab.is_alive():
                return tab
        except asyncio.CancelledError:
            self._spares.append(opening)
            raise
        self._discard(tab)
        raise CallError(ErrorCode.RUNTIME_ERROR, "The browser's page crashed before it was used. Try again.")

    async def _open(self) -> Tab:
        engine = await self._live_engine()
        try:
            return await engine.open_tab()
        except Exception as error:  # A driver that dies raises no class of Playwright's.
            raise CallError(ErrorCode.RUNTIME_ERROR, "The browser could not open a page. Try again.") from error

    async def _live_engine(self) -> Engine:
        async with self._starting:
            if self._is_closed:
                raise CallError(ErrorCode.RUNTIME_ERROR, "The browser has been closed.")
            if self._engine and not await self._engine.is_alive():
                await self._engine.close()
                self._engine = None
            self._engine = self._engine or await Engine.start(self._is_visible)
            return self._engine
