"""The live `Reader`: processes that read pages, and can be killed if a page takes too long.

A thread could not be stopped. `multiprocessing` would import the caller's main script again in each child.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar, TypeVarTuple

import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.worker import LENGTH

READING_SECONDS = 15.0

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Workers:
    def __init__(self, patience: float = READING_SECONDS) -> None:
        self._patience = patience
        self._room = trio.CapacityLimiter(max(2, min(4, os.cpu_count() or 2)))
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
        async with self._room:
            self._idle = [process for process in self._idle if process.poll() is None]
            process = self._idle.pop() if self._idle else await _spawn()
            try:
                with trio.fail_after(self._patience):
                    outcome = await _ask(process, message)
            except BaseException as error:
                await _end(process)
                if isinstance(error, trio.TooSlowError):
                    raise CallError(ErrorCode.TIMEOUT, "The page took too long to read. Try another.") from error
                if isinstance(error, trio.BrokenResourceError):
                    raise CallError(ErrorCode.RUNTIME_ERROR, "Reading the page crashed. Try another.") from error
                raise
            self._idle.append(process)
        if isinstance(outcome, Exception):
            raise outcome
        result: _Result = outcome
        return result


async def _spawn() -> trio.Process:
    # In a session of its own, Ctrl-C does not reach it. It ends when its input does, even if we are killed.
    command = [sys.executable, "-P", "-m", "webmorph.runtime.worker"]
    start = partial(trio.lowlevel.open_process, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    if sys.platform == "win32":
        return await start(creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
    return await start(start_new_session=True)


async def _ask(process: trio.Process, message: bytes) -> Any:
    assert process.stdio is not None
    await process.stdio.send_all(LENGTH.pack(len(message)) + message)
    reply = bytearray()
    while len(reply) < LENGTH.size or len(reply) < LENGTH.size + LENGTH.unpack_from(reply)[0]:
        if not (chunk := await process.stdio.receive_some()):
            raise trio.BrokenResourceError
        reply += chunk
    return pickle.loads(reply[LENGTH.size :])


async def _end(process: trio.Process) -> None:
    assert process.stdio is not None
    process.kill()
    with trio.CancelScope(shield=True):
        await process.stdio.aclose()
        await process.wait()
