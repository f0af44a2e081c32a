"""Noticing that this process stood still, as when it is paused or its machine is suspended."""

from typing import NoReturn

import trio

_BEAT_SECONDS = 1.0
_STALL_SECONDS = 5.0


class Pulse:
    def __init__(self) -> None:
        self._last, self._stalls = trio.current_time(), 0

    async def beat(self) -> NoReturn:
        while True:
            self.stalls()
            await trio.sleep(_BEAT_SECONDS)

    def stalls(self) -> int:
        """So far. It counts one that has only just ended, since tasks wake from it in any order."""
        now = trio.current_time()
        self._stalls += now - self._last > _STALL_SECONDS
        self._last = now
        return self._stalls
