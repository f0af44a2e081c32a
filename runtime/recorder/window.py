"""The page that the person works in, and the overlay in it. All of this runs on the bridge's thread."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from playwright.async_api import CDPSession

from webmorph.events.browser import Commit, Navigate
from webmorph.events.errors import CallError
from webmorph.runtime.browser.scripts import bundle
from webmorph.runtime.browser.tab import Tab
from webmorph.runtime.recorder import messages
from webmorph.runtime.recorder.messages import Message
from webmorph.runtime.recorder.notebook import Notebook

_WORLD = "webmorph"
# An answer to one of these would draw the overlay anew while the person is using it.
_UNANSWERED = (messages.Touched, messages.Leaving, messages.Edited)


class Window:
    _session: CDPSession

    def __init__(self, tab: Tab, notebook: Notebook, heard: Callable[[], None]) -> None:
        """`heard` is called after each report of the page, and before any request that followed it is passed on."""
        self._tab, self._notebook, self._heard = tab, notebook, heard
        self._context = 0  # Of our scripts, in the latest document.
        self._is_opening = True
        self._failure: CallError | None = None
        self._over = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def watch(self) -> None:
        """Until the person finishes, or closes the window. Raises `CallError` if the first page cannot be shown."""
        page = self._tab.page
        page.on("close", lambda _: self._over.set())
        page.on("crash", lambda _: self._over.set())
        self._session = await page.context.new_cdp_session(page)
        self._session.on("Runtime.bindingCalled", self._hear)
        # The binding and `show` exist only in a world of our own, which shares nothing with the page's but the DOM.
        source = f"globalThis.show = ({bundle('recorder.js')}).record(message => report(JSON.stringify(message)));"
        await self._session.send("Page.enable")
        await self._session.send("Runtime.enable")
        await self._session.send("Runtime.addBinding", {"name": "report", "executionContextName": _WORLD})
        await self._session.send("Page.addScriptToEvaluateOnNewDocument", {"source": source, "worldName": _WORLD})
        await self._open()
        await self._over.wait()

    async def _open(self) -> None:
        """With any steps of an earlier sitting done again. The overlay appears when the page is the person's."""
        self._is_opening, self._failure, shown = True, None, self._notebook.shown
        with suppress(CallError):
            await self._tab.perform(Navigate(shown.start), None)
        if self._failure:
            raise self._failure
        for done, move in enumerate(shown.moves):
            self._notebook.may_post = move.risk == "read"
            self._heard()
            try:
                if not isinstance(move.action, Commit):
                    await self._tab.perform(move.action, None)
            except CallError as error:
                self._notebook.shown = replace(shown, moves=shown.moves[:done])
                self._notebook.notice = (
                    f"Step {done + 1} could not be repeated. Go on from here. {error.failure.message}"
                )
                break
        self._notebook.take_over()
        self._is_opening = False
        await self._show()

    async def _reopen(self) -> None:
        with suppress(CallError):
            return await self._open()
        self._is_opening = False
        return self.refuse(self._failure) if self._failure else None

    def refuse(self, error: CallError) -> None:
        """The policy or the network has kept the page from going somewhere."""
        if self._is_opening:
            self._failure = self._failure or error
        else:
            self._notebook.refuse(error)
            self._soon(self._show())

    def warn(self, notice: str) -> None:
        if not self._is_opening and self._notebook.notice != notice:
            self._notebook.notice = notice
            self._soon(self._show())

    def _hear(self, call: dict[str, Any]) -> None:
        self._context = call["executionContextId"]
        if self._is_opening:
            return
        try:
            message: Message = msgspec.json.decode(call["payload"], type=Message)
        except msgspec.DecodeError:
            self.warn("That control could not be read, so it was not recorded.")
            return
        self._notebook.hear(message)
        self._heard()
        if self._notebook.is_finished:
            self._over.set()
        elif isinstance(message, messages.Restarted):
            self._soon(self._reopen())
        elif type(message) not in _UNANSWERED:
            self._soon(self._show())

    async def _show(self) -> None:
        state = msgspec.json.encode(self._notebook.state).decode()
        with suppress(Exception):  # The page has gone on meanwhile, and the next will ask.
            await self._session.send("Runtime.evaluate", {"expression": f"show({state})", "contextId": self._context})

    def _soon(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
