"""The live `Reader`: processes that read pages, and can be killed if a page takes too long.

A thread could not be stopped. `multiprocessing` would import the caller's main script again in each child.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Self, TypeVar, TypeVarTuple

import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.readers.process import BEGUN, LENGTH

READING_SECONDS = 15.0
QUICK_SECONDS = 0.5
SLOW_PLACES = 4

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Readers:
    """A page that proves slow leaves its place to the next, and goes on among the slow ones.

    If their places are all taken, it is stopped and waits to begin again there. So slow pages wait only for each other,
    and however many come, the processes stay few.
    """

    def __init__(self, patience: float = READING_SECONDS) -> None:
        self._patience = patience
        self._quick = trio.CapacityLimiter(max(2, min(4, os.cpu_count() or 2)))
        self._slow = trio.CapacityLimiter(SLOW_PLACES)
        self._idle: list[trio.Process] = []

    async def __aenter__(self) -> Self:
        self._idle.append(await _spawn())  # It imports while the first request is on its way.
        return self

    async def __aexit__(self, *_: object) -> None:
        while self._idle:
            await _end(self._idle.pop())

    async def __call__(self, function: Callable[[*_Arguments], _Result], /, *arguments: *_Arguments) -> _Result:
        """Cancelling this kills the process that was working on it."""
        message = pickle.dumps((function, arguments))
        try:
            reply = await self._at_once(message)
        except trio.WouldBlock:
            async with self._slow, self._reading(message) as reading:
                reply = await reading.reply()
        if isinstance(outcome := pickle.loads(reply), Exception):
            raise outcome
        result: _Result = outcome
        return result

    async def _at_once(self, message: bytes) -> bytearray:
        """Raises `WouldBlock` if it is slow, and there is no place for that."""
        async with AsyncExitStack() as place:
            await place.enter_async_context(self._quick)
            async with self._reading(message) as reading:
                with trio.move_on_after(QUICK_SECONDS):
                    return await reading.reply()
                self._slow.acquire_nowait()
                await place.aclose()
                place.callback(self._slow.release)
                return await reading.reply()

    @asynccontextmanager
    async def _reading(self, message: bytes) -> AsyncIterator["_Reading"]:
        self._idle = [process for process in self._idle if process.poll() is None]
        process = self._idle.pop() if self._idle else await _spawn()
        try:
            with trio.fail_after(self._patience):
                reading = _Reading(process)
                await reading.begin(message)
                yield reading
        except BaseException as error:
            await _end(process)
            if isinstance(error, trio.TooSlowError):
                reason = f"The page took too long to read: the limit is {self._patience:g} s. Try another."
                raise CallError(ErrorCode.TIMEOUT, reason) from error
            if isinstance(error, trio.BrokenResourceError):
                raise CallError(ErrorCode.RUNTIME_ERROR, "Reading the page crashed. Try another.") from error
            raise
        if len(self._idle) < self._quick.total_tokens:
            self._idle.append(process)
        else:
            await _end(process)


class _Reading:
    """One message to a process, and what has come back so far."""

    def __init__(self, process: trio.Process) -> None:
        assert process.stdio is not None
        self._stream, self._received = process.stdio, bytearray()

    async def begin(self, message: bytes) -> None:
        """Returns when the work has begun, because a new process's imports say nothing about the page."""
        await self._stream.send_all(LENGTH.pack(len(message)) + message)
        await self._receive(len(BEGUN))
        del self._received[: len(BEGUN)]

    async def reply(self) -> bytearray:
        """If this is cancelled, it can be called again."""
        await self._receive(LENGTH.size)
        await self._receive(LENGTH.size + LENGTH.unpack_from(self._received)[0])
        return self._received[LENGTH.size :]

    async def _receive(self, size: int) -> None:
        while len(self._received) < size:
            if not (chunk := await self._stream.receive_some()):
                raise trio.BrokenResourceError
            self._received += chunk


async def _spawn() -> trio.Process:
    # In a session of its own, Ctrl-C does not reach it. It ends when its input does, even if we are killed.
    command = [sys.executable, "-P", "-m", "webmorph.runtime.readers.process"]
    start = partial(trio.lowlevel.open_process, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    if sys.platform == "win32":
        return await start(creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
    return await start(start_new_session=True)


async def _end(process: trio.Process) -> None:
    assert process.stdio is not None
    process.kill()
    with trio.CancelScope(shield=True):
        await process.stdio.aclose()
        await process.wait()
