"""How many calls a site gets at once, and how long the others wait. Their rate is the HTTP client's matter."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import trio

from webmorph.events.errors import CallError, ErrorCode


class Limits(NamedTuple):
    running: int = 4
    waiting: int = 256
    patience: float = 30.0  # Seconds.


class Limiter:
    """Lets one site's calls in, in the order in which they came."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places = trio.Semaphore(limits.running)
        self._calls = 0  # Running or waiting.
        self._watchers = trio.lowlevel.ParkingLot()

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Raises `CallError` if there is none in time. A call that is cancelled gives up its place, or its turn."""
        if self._calls >= self._limits.running + self._limits.waiting:
            raise _busy(f"{self._limits.waiting} calls are already waiting for this site")
        self._calls += 1
        try:
            with trio.move_on_after(self._limits.patience) as wait:
                await self._places.acquire()
            if wait.cancelled_caught:
                raise _busy(f"This call waited {self._limits.patience:g} s behind others to the same site")
            try:
                yield
            finally:
                self._places.release()
        finally:
            self._calls -= 1
            self._watchers.unpark_all()

    async def until_idle(self) -> None:
        while self._calls:
            await self._watchers.park()


def _busy(reason: str) -> CallError:
    return CallError(ErrorCode.TIMEOUT, f"{reason}, so it was not sent. Make fewer calls at once, or try again later.")
