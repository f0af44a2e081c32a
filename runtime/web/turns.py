"""A host's turns among all the processes of a store. Each books its next turn, so they are served in order.

A request leaves some time after its turn begins, and by the next turn the gap would be short by that much. So where a
gap is promised, the process also holds the host until its request has left, and the gap counts from then.
"""

import math
from functools import partial
from typing import NamedTuple

import structlog
import trio

from webmorph.events.errors import StoreError
from webmorph.runtime.log import UnreachableError
from webmorph.runtime.log.ledger import Amendment, Bookings, Ledger

_ANSWER_SECONDS = 2.0
_RETRY_SECONDS = 1.0
_ALONE_SECONDS = 5.0
_HOLD_SECONDS = 5.0  # After which the holder is taken for dead.

diagnostics = structlog.get_logger()


class Pace(NamedTuple):
    """A token bucket: one request is earned every `delay`, and `credit` is what may be spent ahead."""

    delay: float
    credit: float = 0
    crawl_delay: float = 0

    @property
    def gap(self) -> float:
        """The least time between two requests."""
        return max(self.crawl_delay, 0 if self.credit else self.delay)

    def next_turn(self, bookings: Bookings) -> float:
        return max(bookings.full_at - self.credit, bookings.crawlable_at, bookings.resting_until)

    def booked(self, bookings: Bookings, start: float) -> Bookings:
        return bookings._replace(
            full_at=max(bookings.full_at, start) + self.delay if self.delay else bookings.full_at,
            crawlable_at=start + self.crawl_delay if self.crawl_delay else bookings.crawlable_at,
        )


class Turn(NamedTuple):
    wait: float  # In seconds.
    rest: float  # The part of it that the host asked for.

    @classmethod
    def under(cls, pace: Pace, bookings: Bookings, now: float) -> "Turn":
        return cls(max(0, pace.next_turn(bookings) - now), max(0, bookings.resting_until - now))

    def is_within(self, longest: "Turn") -> bool:
        return self.wait <= longest.wait and self.rest <= longest.rest


def rested(seconds: float, bookings: Bookings, now: float) -> Bookings:
    return bookings._replace(resting_until=max(bookings.resting_until, now + seconds))


def _obstacle(bookings: Bookings, now: float, gap: float) -> Turn | None:
    """A hold may end at any moment, so no more of it than one gap is waited for."""
    rest = max(0, bookings.resting_until - now)
    wait = max(min(bookings.clear_at - now, gap), rest)
    return Turn(wait, rest) if wait > 0 else None


class SharedTurns:
    def __init__(self, ledger: Ledger, *, waits_for_store: bool) -> None:
        """Unless it `waits_for_store`, every turn is free while the store is away: the caller has a pace too."""
        self._ledger, self._waits_for_store = ledger, waits_for_store
        self._alone_until = -math.inf

    async def book(self, host: str, pace: Pace, longest: Turn) -> Turn:
        """A turn that is not within `longest` is told, and not taken."""

        def amendment(bookings: Bookings, now: float) -> Bookings:
            turn = Turn.under(pace, bookings, now)
            return pace.booked(bookings, now + turn.wait) if turn.is_within(longest) else bookings

        found = await self._amend(host, amendment, waits=self._waits_for_store)
        return Turn.under(pace, *found) if found else Turn(0, 0)

    async def hold(self, host: str, gap: float) -> Turn | None:
        """None if the host is now ours. Otherwise, what to sit out before asking again."""

        def amendment(bookings: Bookings, now: float) -> Bookings:
            return bookings if _obstacle(bookings, now, gap) else bookings._replace(clear_at=now + _HOLD_SECONDS + gap)

        asked = trio.current_time()
        found = await self._amend(host, amendment, waits=self._waits_for_store)
        if trio.current_time() - asked > _HOLD_SECONDS:  # As after a pause: it may be another's by now.
            return Turn(gap, 0)
        return _obstacle(*found, gap) if found else None

    async def release(self, host: str, gap: float) -> None:
        """It never waits for the store, since the site's answer is being timed. The hold then lapses by itself."""
        await self._amend(host, lambda bookings, now: bookings._replace(clear_at=now + gap), waits=False)

    async def rest(self, host: str, seconds: float) -> None:
        await self._amend(host, partial(rested, seconds), waits=False)

    async def _amend(self, host: str, amendment: Amendment, *, waits: bool) -> tuple[Bookings, float] | None:
        while trio.current_time() >= self._alone_until:
            try:
                with trio.fail_after(math.inf if waits else _ANSWER_SECONDS):
                    return await trio.to_thread.run_sync(self._ledger.amend, host, amendment, abandon_on_cancel=True)
            except (StoreError, trio.TooSlowError) as error:
                if self._waits_for_store and isinstance(error, UnreachableError | trio.TooSlowError):
                    if not waits:
                        return None
                    await trio.sleep(_RETRY_SECONDS)
                else:
                    diagnostics.info("pacing without the other processes", host=host, cause=str(error) or "no answer")
                    self._alone_until = trio.current_time() + _ALONE_SECONDS
        return None
