"""Politeness: a delay between requests to one host, and the waits that a host asks for."""

import math
from collections import defaultdict
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import trio

from webmorph.events.errors import CallError, ErrorCode

LONGEST_WAIT = 20.0
BUSY = (429, 502, 503, 504)


class Pacer:
    def __init__(self, delay: float) -> None:
        self._delay = delay
        self._turns: dict[str, trio.Lock] = defaultdict(trio.Lock)
        self._last: dict[str, float] = defaultdict(lambda: -math.inf)
        self._resting_until: dict[str, float] = defaultdict(lambda: -math.inf)

    async def take_turn(self, host: str) -> None:
        """Returns when a request may start. If cancelled, it leaves the turn to the next in line."""
        async with self._turns[host]:
            # The host may ask for a rest while we sleep.
            while (start := max(self._last[host] + self._delay, self._resting_until[host])) > trio.current_time():
                rest = self._resting_until[host] - trio.current_time()
                if rest > LONGEST_WAIT:
                    raise CallError(ErrorCode.BLOCKED, f"{host} asked us to stay away. Try again in {rest:.0f} s.")
                await trio.sleep_until(start)
            self._last[host] = trio.current_time()

    def note_answer(self, host: str, status: int, retry_header: str) -> None:
        if status in BUSY:
            asked = retry_after(retry_header)
            self.rest(host, 1 if asked is None else asked)

    def rest(self, host: str, seconds: float) -> None:
        self._resting_until[host] = max(self._resting_until[host], trio.current_time() + seconds)


def retry_after(header: str) -> float | None:
    """Seconds, from either form of `Retry-After`."""
    if header.strip().isdecimal():
        return float(header.strip()[:9])
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
