"""A site's append-only log: what any store of it must do."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from webmorph.events.base import Entry, Event, Positions
from webmorph.events.errors import StoreError


@dataclass(frozen=True)
class Batch:
    events: Sequence[Event]
    actor: str
    run: int | None = None
    job: str | None = None
    causes: Positions = ()
    blobs: Mapping[str, bytes] = field(default_factory=dict)


class Expected(NamedTuple):
    """A decision holds only if no event of these types came after this position."""

    position: int
    types: Collection[type[Event]]


class ConflictError(StoreError):
    """The log moved on after a decision was taken from it."""


class LeaseError(StoreError):
    """Another supervisor holds the site."""


LEASE_SECONDS = 30.0


class Log(Protocol):
    """Every method blocks, may be called from any thread, and raises `StoreError`."""

    def append(self, batch: Batch, *, lease: int | None = None, expected: Expected | None = None) -> None:
        """The batch lands whole or not at all, also if the process dies. Ending a job twice is harmless."""

    def read(
        self, after: int = 0, *, run: int | None = None, types: Collection[type[Event]] | None = None
    ) -> Iterator[Entry]: ...

    def blob(self, digest: str) -> bytes: ...

    def blob_sizes(self) -> Mapping[str, int]:
        """The bytes that each blob takes in the store, by digest."""

    def drop_blobs(self, digests: Collection[str], *, lease: int) -> None:
        """Delete all of them or none, and then give back to the system whatever space is unused."""

    def acquire(self) -> int:
        """Become the site's one supervisor. The number that this returns fences out every earlier holder."""

    def renew(self, lease: int) -> None:
        """Call well within `LEASE_SECONDS`."""

    def release(self, lease: int) -> None: ...

    def is_held(self) -> bool: ...


class Projection(Protocol):
    def apply(self, entry: Entry) -> None: ...


_P = TypeVar("_P", bound=Projection)


def fold(projection: _P, entries: Iterator[Entry] | Sequence[Entry]) -> _P:
    for entry in entries:
        projection.apply(entry)
    return projection
