"""Playwright needs asyncio. It gets one thread, which trio calls into.

trio-asyncio would save the thread, but it patches asyncio for the whole process and muddles Ctrl-C.
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple

import structlog
import trio

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

diagnostics = structlog.get_logger()


class Bridge:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        # When the driver dies, Playwright leaves failures lying about, which asyncio would print.
        self._loop.set_exception_handler(lambda _, context: diagnostics.debug("browser", said=context["message"]))
        self._thread = threading.Thread(target=self._work, name="browser", daemon=True)
        self._thread.start()

    def _work(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_forever()

    async def call(
        self, function: Callable[[*_Arguments], Coroutine[Any, Any, _Result]], /, *arguments: *_Arguments
    ) -> _Result:
        """Cancelling this cancels the coroutine and waits for it. A result that came first is returned, never lost."""
        token, ended = trio.lowlevel.current_trio_token(), trio.Event()
        started: Future[asyncio.Task[_Result]] = Future()

        def report(_: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(ended.set)

        def start() -> None:
            started.set_result(self._loop.create_task(function(*arguments)))
            started.result().add_done_callback(report)

        await trio.lowlevel.checkpoint_if_cancelled()
        self._loop.call_soon_threadsafe(start)
        try:
            await ended.wait()
        except trio.Cancelled:
            self._loop.call_soon_threadsafe(lambda: started.result().cancel())
            with trio.CancelScope(shield=True):
                await ended.wait()
            if started.result().cancelled() or started.result().exception():
                raise
        return started.result().result()

    def tell(self, function: Callable[[*_Arguments], object], /, *arguments: *_Arguments) -> None:
        """Calls a plain function over there, and does not wait."""
        self._loop.call_soon_threadsafe(function, *arguments)

    async def aclose(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        await trio.to_thread.run_sync(self._thread.join)
