"""What is appended to a log, and on which conditions."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webmorph.events.base import Event, Positions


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
