"""Politeness: a delay between requests to one host, and the waits that a host asks for."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Self

import trio

from webmorph.events.errors import CallError, ErrorCode

LONGEST_WAIT = 20.0
BUSY = (429, 502, 503, 504)
CALL_BURST = 8
CALL_PATIENCE = 45.0  # Seconds that a call may wait for turns, in all. Many MCP clients give up after a minute.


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
    """A token bucket for each host: `burst` requests may start at once, and one more is earned every `delay`."""

    def __init__(self, delay: float, burst: int = 1, *, heeds_crawl_delay: bool = False) -> None:
        self._delay, self._credit = delay, (burst - 1) * delay
        self._heeds_crawl_delay = heeds_crawl_delay
        self._turns: dict[str, trio.Lock] = defaultdict(trio.Lock)
        self._full_at: dict[str, float] = defaultdict(lambda: -math.inf)
        self._resting_until: dict[str, float] = defaultdict(lambda: -math.inf)
        self._crawl_delays: dict[str, float] = defaultdict(float)
        self._crawlable_at: dict[str, float] = defaultdict(lambda: -math.inf)

    @classmethod
    def for_calls(cls, delay: float) -> Self:
        """An agent makes a few quick calls and then thinks, so only its average rate is held to the delay."""
        return cls(delay, CALL_BURST, heeds_crawl_delay=True)

    async def take_turn(self, host: str) -> None:
        """Returns when a request may start. If cancelled, it leaves the turn to the next in line."""
        with _off_the_clock() as latest:
            async with self._turns[host]:
                # The host may ask for a rest while we sleep.
                while (start := self._next_turn(host)) > (now := trio.current_time()):
                    if self._resting_until[host] - now > LONGEST_WAIT:
                        raise _later(f"{host} asked us to stay away", start - now)
                    if start > latest:
                        raise _later(f"Requests to {host} are paced by its robots.txt or by --delay", start - now)
                    await trio.sleep_until(start)
                self._full_at[host] = max(self._full_at[host], now) + self._delay
                self._crawlable_at[host] = now + self._crawl_delays[host]

    def _next_turn(self, host: str) -> float:
        return max(self._full_at[host] - self._credit, self._crawlable_at[host], self._resting_until[host])

    def note_crawl_delay(self, host: str, seconds: float | None) -> None:
        if self._heeds_crawl_delay:
            self._crawl_delays[host] = seconds if seconds and math.isfinite(seconds) else 0

    def note_answer(self, host: str, status: int, retry_header: str) -> None:
        if status in BUSY:
            asked = retry_after(retry_header)
            self.rest(host, 1 if asked is None else asked)

    def rest(self, host: str, seconds: float) -> None:
        self._resting_until[host] = max(self._resting_until[host], trio.current_time() + seconds)


def _later(reason: str, seconds: float) -> CallError:
    return CallError(ErrorCode.BLOCKED, f"{reason}. Try again in {seconds:.0f} s.")


def retry_after(header: str) -> float | None:
    """Seconds, from either form of `Retry-After`."""
    if header.strip().isdecimal():
        return float(header.strip()[:9])
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
