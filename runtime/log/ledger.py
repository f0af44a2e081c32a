"""Turns at each host, booked in the store so that all its processes together keep to one pace."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias


class Bookings(NamedTuple):
    """Times on the store's clock, in seconds."""

    full_at: float = 0  # When the host's token bucket is full again.
    crawlable_at: float = 0
    resting_until: float = 0
    clear_at: float = 0  # When the latest request has been gone for long enough.


# From a host's bookings and the store's time to its new bookings.
Amendment: TypeAlias = Callable[[Bookings, float], Bookings]


class Ledger(Protocol):
    def amend(self, host: str, amendment: Amendment) -> tuple[Bookings, float]:
        """One process at a time. Returns what the amendment was given. It blocks, and raises `StoreError`."""
