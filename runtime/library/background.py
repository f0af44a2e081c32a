"""A trio loop on a thread of its own, for callers who have no event loop, or another one."""

import atexit
import math
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from typing import Any, Generic, TypeVar

import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime import diagnostics
from webmorph.runtime.library.waiting import await_done, block_until_done

_Means = TypeVar("_Means")
_Result = TypeVar("_Result")

_running: set["Background[Any]"] = set()


class Background(Generic[_Means]):
    """It holds one context open, and runs work with what that gives. Any thread or task may use it.

    A caller that is cancelled or interrupted cancels its work, and waits until that has tidied up.
    """

    def __init__(self, opening: Callable[[], AbstractAsyncContextManager[_Means]]) -> None:
        diagnostics.keep_quiet()
        self._send, self._orders = trio.open_memory_channel[Callable[[_Means], Awaitable[None]]](math.inf)
        self._token: Future[trio.lowlevel.TrioToken] = Future()
        self._scope = trio.CancelScope()
        self._lock = threading.Lock()
        self._awaited: set[Future[Any]] = set()
        self._cause: BaseException | None = None  # Why it ended.
        self._ended: Future[None] = Future()
        self._pid = os.getpid()
        # A daemon, because Python waits for every other thread before it runs what would stop this one.
        threading.Thread(target=self._work, args=[opening], name="webmorph", daemon=True).start()
        _running.add(self)

    @property
    def is_running(self) -> bool:
        """Not in the child of a fork, which has no copy of the thread."""
        return self._pid == os.getpid() and not self._ended.done()

    def _work(self, opening: Callable[[], AbstractAsyncContextManager[_Means]]) -> None:
        cause: BaseException = CallError(ErrorCode.RUNTIME_ERROR, "The site was closed during the call.")
        try:
            trio.run(self._serve, opening)
        except BaseException as error:
            cause = error
        if not self._token.done():
            self._token.set_exception(trio.RunFinishedError())
        with self._lock:
            self._cause = cause
        _running.discard(self)
        self._ended.set_result(None)
        for outcome in list(self._awaited):
            outcome.set_exception(cause)

    async def _serve(self, opening: Callable[[], AbstractAsyncContextManager[_Means]]) -> None:
        self._token.set_result(trio.lowlevel.current_trio_token())
        with self._scope:
            async with opening() as means, trio.open_nursery() as nursery:
                while True:  # A loop variable would keep the last order, and by its traceback its caller, alive.
                    nursery.start_soon(await self._orders.receive(), means)

    def _tell(self, function: Callable[[], object]) -> None:
        with suppress(trio.RunFinishedError):
            self._token.result().run_sync_soon(function)

    def _start(self, work: Callable[[_Means], Awaitable[_Result]]) -> tuple[Future[_Result], Callable[[], None]]:
        """Returns the outcome, and what cancels the work."""
        outcome, scope = Future[_Result](), trio.CancelScope()

        async def order(means: _Means) -> None:
            report: Callable[[], object] = outcome.cancel
            try:
                with scope:
                    report = partial(outcome.set_result, await work(means))
            except Exception as error:
                report = partial(outcome.set_exception, error)
            self._awaited.discard(outcome)
            report()

        with self._lock:
            if self._cause:
                raise self._cause
            self._awaited.add(outcome)
        self._tell(partial(self._send.send_nowait, order))
        return outcome, partial(self._tell, scope.cancel)

    def run(self, work: Callable[[_Means], Awaitable[_Result]]) -> _Result:
        return block_until_done(*self._start(work))

    async def arun(self, work: Callable[[_Means], Awaitable[_Result]]) -> _Result:
        return await await_done(*self._start(work))

    def stop(self) -> None:
        """Cancels all work, and does not wait for it."""
        if self.is_running:
            self._tell(self._scope.cancel)

    def close(self) -> None:
        if self.is_running:
            self.stop()
            self._ended.result()

    async def aclose(self) -> None:
        if self.is_running:
            self.stop()
            await await_done(self._ended, self.stop)


@atexit.register
def _close_all() -> None:
    for background in list(_running):
        background.close()
