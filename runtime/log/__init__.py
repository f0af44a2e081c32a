"""A site's append-only log: what any store of it must do."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol, Self, TypeVar

from webmorph.events.base import Entry, Event
from webmorph.events.errors import StoreError
from webmorph.runtime.log.batch import Batch, Expected
from webmorph.runtime.log.ledger import Ledger
from webmorph.runtime.log.rows import Row

__all__ = [
    "LEASE_SECONDS",
    "Batch",
    "ConflictError",
    "Expected",
    "LeaseError",
    "Log",
    "UnreachableError",
    "fold",
    "holding",
]

LEASE_SECONDS = 30.0


class ConflictError(StoreError):
    """The log moved on after a decision was taken from it."""

    def __init__(self, message: str = "The site's tools changed meanwhile. Try again.") -> None:
        super().__init__(message)


class LeaseError(StoreError):
    """Another supervisor holds the site."""

    @classmethod
    def held_by(cls, holder: str) -> Self:
        return cls(
            f"The process {holder} is running this site. Wait for it, or stop it; `webmorph tail` shows its work."
        )

    @classmethod
    def lost(cls) -> Self:
        return cls("Another process took over this site while this one was paused, and goes on with it.")


class UnreachableError(StoreError):
    """The store is away or full, and may come back. A write that raises this may have landed, whole."""


class Log(Protocol):
    """Every method blocks, may be called from any thread, and raises `StoreError`."""

    @property
    def ledger(self) -> Ledger | None:
        """That of its store, if it is in one."""

    def append(self, batch: Batch, *, lease: int | None = None, expected: Expected | None = None) -> None:
        """The batch lands whole or not at all, also if the process dies. Ending a job twice is harmless.

        Nothing goes after an entry of a newer version, so a log's last entry has its highest.
        """

    def read(
        self, after: int = 0, *, run: int | None = None, types: Collection[type[Event]] | None = None
    ) -> Iterator[Entry]: ...

    def rows(self) -> Iterator[Row]: ...

    def extend(self, rows: Iterable[Row], blobs: Iterable[tuple[str, bytes]], *, lease: int) -> None:
        """With another log's rows, which must follow on from this one's last, and then its blobs. All land or none."""

    def blob(self, digest: str) -> bytes: ...

    def blob_sizes(self) -> Mapping[str, int]:
        """The bytes that each blob takes in the store, by digest."""

    def drop_blobs(self, digests: Collection[str], *, lease: int) -> None:
        """Delete all of them or none, and let their space be used again."""

    def size(self) -> int:
        """The bytes that it takes in the store."""

    def acquire(self) -> int:
        """Become the site's one supervisor. The number that this returns fences out every earlier holder."""

    def renew(self, lease: int) -> None:
        """Call well within `LEASE_SECONDS`."""

    def release(self, lease: int) -> None:
        """It never raises: a lease that cannot be given up expires."""

    def is_held(self) -> bool: ...


@contextmanager
def holding(log: Log) -> Iterator[int]:
    lease = log.acquire()
    try:
        yield lease
    finally:
        log.release(lease)


class Projection(Protocol):
    def apply(self, entry: Entry) -> None: ...


_P = TypeVar("_P", bound=Projection)


def fold(projection: _P, entries: Iterator[Entry] | Sequence[Entry]) -> _P:
    for entry in entries:
        projection.apply(entry)
    return projection
