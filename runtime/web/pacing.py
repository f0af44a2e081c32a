"""Politeness: a delay between requests to one host, and the waits that a host asks for."""

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.runtime.log.ledger import Bookings, Ledger
from webmorph.runtime.web.turns import Pace, SharedTurns, Turn, rested

LONGEST_WAIT = 20.0
BUSY = (429, 502, 503, 504)
CALL_BURST = 8
CALL_PATIENCE = 45.0  # Seconds that a call may wait for turns, in all. Many MCP clients give up after a minute.
_LONGEST_SHARED_REST = 3600.0  # A booking outlives its process, so one wild header must not close a host for years.


@dataclass
class _Call:
    clock: trio.CancelScope
    patience: float = CALL_PATIENCE


_current_call: ContextVar[_Call | None] = ContextVar("call", default=None)


@contextmanager
def site_time(seconds: float) -> Iterator[None]:
    """Like `trio.fail_after`, but the clock stands still while a request waits for its turn, which is our doing."""
    with trio.fail_after(seconds) as clock:
        token = _current_call.set(_Call(clock))
        try:
            yield
        finally:
            _current_call.reset(token)


@contextmanager
def _off_the_clock() -> Iterator[float]:
    """Gives the latest time at which the turn is still of use."""
    if (call := _current_call.get()) is None:
        yield math.inf
        return
    since = trio.current_time()
    call.clock.deadline += CALL_PATIENCE
    try:
        yield since + call.patience
    finally:
        waited = trio.current_time() - since
        call.clock.deadline += waited - CALL_PATIENCE
        call.patience -= waited


class Pacer:
    """A token bucket for each host: `burst` requests may start at once, and one more is earned every `delay`.

    It keeps to that by itself, and with `shared` also together with the store's other processes.
    """

    def __init__(
        self, delay: float, burst: int = 1, *, heeds_crawl_delay: bool = False, shared: SharedTurns | None = None
    ) -> None:
        self._heeds_crawl_delay, self._shared = heeds_crawl_delay, shared
        self._paces: dict[str, Pace] = defaultdict(lambda: Pace(delay, (burst - 1) * delay))
        self._lines: dict[str, trio.Semaphore] = defaultdict(lambda: trio.Semaphore(1))
        self._bookings: dict[str, Bookings] = defaultdict(lambda: Bookings(-math.inf, -math.inf, -math.inf))

    @classmethod
    def for_run(cls, delay: float, ledger: Ledger | None) -> Self:
        """A run can record nothing while its store is away, so it may as well wait for it."""
        return cls(delay, shared=SharedTurns(ledger, waits_for_store=True) if ledger else None)

    @classmethod
    def for_calls(cls, delay: float, ledger: Ledger | None = None) -> Self:
        """An agent makes a few quick calls and then thinks, so only its average rate is held to the delay."""
        shared = SharedTurns(ledger, waits_for_store=False) if ledger else None
        return cls(delay, CALL_BURST, heeds_crawl_delay=True, shared=shared)

    @asynccontextmanager
    async def turn(self, host: str) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """For one request. Call what it gives when that has left; until then, or the block's end, the next may wait.

        If cancelled while it waits, it leaves the turn to the next in line.
        """
        gap, has_left = await self._take_turn(host), False

        async def leave() -> None:
            nonlocal has_left
            if not has_left:
                has_left = True
                await self._end_turn(host, gap)

        try:
            if not gap:
                await leave()
            yield leave
        finally:
            await leave()

    async def _take_turn(self, host: str) -> float:
        """Gives the gap that it was taken under."""
        with _off_the_clock() as latest:
            await self._lines[host].acquire()
            try:
                await self._await_own_turn(host, latest)
                pace = self._paces[host]
                if self._shared:
                    await self._await_shared_turn(self._shared, host, pace, latest)
            except BaseException:
                self._lines[host].release()
                raise
        return pace.gap

    async def _end_turn(self, host: str, gap: float) -> None:
        try:
            if self._shared and gap:
                await self._shared.release(host, gap)
        finally:
            self._bookings[host] = self._paces[host].booked(self._bookings[host], trio.current_time())
            self._lines[host].release()

    def _own_turn(self, host: str) -> Turn:
        return Turn.under(self._paces[host], self._bookings[host], trio.current_time())

    async def _await_own_turn(self, host: str, latest: float) -> None:
        while (turn := self._own_turn(host)).wait:  # The host may ask for a rest while we sleep.
            await _sit_out(host, turn, _longest(latest))

    async def _await_shared_turn(self, shared: SharedTurns, host: str, pace: Pace, latest: float) -> None:
        longest = _longest(latest)
        await _sit_out(host, await shared.book(host, pace, longest), longest)
        await self._await_own_turn(host, latest)
        while pace.gap and (obstacle := await shared.hold(host, pace.gap)):
            await _sit_out(host, obstacle, _longest(latest))

    def note_crawl_delay(self, host: str, seconds: float | None) -> None:
        if self._heeds_crawl_delay:
            crawl_delay = seconds if seconds and math.isfinite(seconds) else 0
            self._paces[host] = self._paces[host]._replace(crawl_delay=crawl_delay)

    async def note_answer(self, host: str, status: int, retry_header: str) -> None:
        if status in BUSY:
            seconds = 1 if (asked := retry_after(retry_header)) is None else asked
            self._bookings[host] = rested(seconds, self._bookings[host], trio.current_time())
            if self._shared:
                await self._shared.rest(host, min(seconds, _LONGEST_SHARED_REST))


def _longest(latest: float) -> Turn:
    return Turn(max(0, latest - trio.current_time()), LONGEST_WAIT)


async def _sit_out(host: str, turn: Turn, longest: Turn) -> None:
    if turn.is_within(longest):
        return await trio.sleep(turn.wait)
    is_resting = turn.rest > longest.rest
    reason = (
        f"{host} asked us to stay away"
        if is_resting
        else f"Requests to {host} are paced by its robots.txt or by --delay"
    )
    raise CallError(ErrorCode.BLOCKED, f"{reason}. Try again in {turn.wait:.0f} s.")


def retry_after(header: str) -> float | None:
    """Seconds, from either form of `Retry-After`."""
    if header.strip().isdecimal():
        return float(header.strip()[:9])
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
