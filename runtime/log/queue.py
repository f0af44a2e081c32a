"""Handing out sites to workers. What is due follows from each log's agenda, so a queue holds nothing of its own."""

import os
import socket
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple, Protocol, Self

from webmorph.projections.agenda import Agenda


class Claim(NamedTuple):
    site: str
    lease: int


class Place(NamedTuple):
    """A site's place in the queue."""

    site: str
    task: str  # Its kind, or empty.
    due: datetime | None
    failure: str
    holder: str = ""

    @classmethod
    def of(cls, site: str, agenda: Agenda, holder: str = "") -> Self:
        task = agenda.next
        return cls(site, task.kind if task else "", task.due if task else None, agenda.failure, holder)

    def is_due(self, now: datetime) -> bool:
        return self.due is not None and self.due <= now


class Sighting(NamedTuple):
    """A worker, as it last reported."""

    name: str
    concurrency: int
    started: datetime
    seen: datetime


class Queue(Protocol):
    """Every method blocks, and raises `StoreError`. With `among`, other sites are left out."""

    def claim(self, among: Collection[str] | None = None) -> Claim | None:
        """Take the lease of the free site that has been due the longest."""

    def places(self, among: Collection[str] | None = None) -> list[Place]:
        """Of the sites that have a task, a holder or a failure, by name."""

    def backlog(self) -> int:
        """How many sites are due and free, or were at the last claim."""

    def now(self) -> datetime:
        """By the store's clock, which decides what is due."""

    def report(self, concurrency: int) -> None:
        """Tell that this process is a worker, and alive."""

    def leave(self) -> None: ...

    def workers(self) -> list[Sighting]: ...


def process_name(host: str = "", pid: int = 0) -> str:
    """By default, of this one."""
    return f"{host or socket.gethostname()}:{pid or os.getpid()}"
