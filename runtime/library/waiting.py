"""Waiting for another thread's result, in whichever way the caller waits.

If the caller is cancelled or interrupted, each calls `cancel`, waits until the work has ended, and only then raises.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

import trio

_Result = TypeVar("_Result")

_GLANCE_SECONDS = 0.1  # On Windows, and for `_thread.interrupt_main`, Ctrl-C does not end a wait for a lock.


def block_until_done(outcome: Future[_Result], cancel: Callable[[], None]) -> _Result:
    done = threading.Event()
    outcome.add_done_callback(lambda _: done.set())
    try:
        while not done.wait(_GLANCE_SECONDS):
            pass
    except BaseException:
        cancel()
        done.wait()
        raise
    return outcome.result()


async def await_done(outcome: Future[_Result], cancel: Callable[[], None]) -> _Result:
    await (_in_trio if trio.lowlevel.in_trio_task() else _in_asyncio)(outcome, cancel)
    return outcome.result()


async def _in_trio(outcome: Future[_Result], cancel: Callable[[], None]) -> None:
    token, done = trio.lowlevel.current_trio_token(), trio.Event()

    def wake(_: object) -> None:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(done.set)

    outcome.add_done_callback(wake)
    try:
        await done.wait()
    except (trio.Cancelled, KeyboardInterrupt):
        cancel()
        with trio.CancelScope(shield=True):
            await done.wait()
        raise


async def _in_asyncio(outcome: Future[_Result], cancel: Callable[[], None]) -> None:
    loop, done = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # The loop has been closed.
            loop.call_soon_threadsafe(done.set)

    outcome.add_done_callback(wake)
    try:
        await done.wait()
    except asyncio.CancelledError:
        cancel()
        await done.wait()
        raise
