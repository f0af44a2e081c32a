"""An entry as every store keeps it, so that a copy changes no byte of an event."""

import zlib
from datetime import datetime
from typing import NamedTuple

import msgspec

from webmorph.events.base import Entry, Positions, tag_of
from webmorph.events.codec import SCHEMA_VERSION, decode_event, encode_event
from webmorph.runtime.log.batch import Batch

PAGE_SIZE = 500  # Rows that are read at a time.
_CAUSES = msgspec.json.Decoder(Positions)


class Row(NamedTuple):
    position: int
    time: datetime
    run: int | None
    actor: str
    job: str | None
    causes: str  # JSON, as is `data`.
    version: int
    type: str
    data: str


def entry_of(
    position: int,
    time: datetime,
    run: int | None,
    actor: str,
    job: str | None,
    causes: str,
    version: int,
    _: str,
    data: str,
) -> Entry:
    """From a row's columns. Making the `Row` first would slow a fold by a tenth."""
    event = decode_event(data, version)
    return Entry(
        position=position,
        time=time,
        run=run,
        actor=actor,
        job=job,
        causes=_CAUSES.decode(causes),
        version=version,
        event=event,
    )


class Packed:
    """A batch that is encoded and compressed, which is slow work to do while others wait for the log."""

    def __init__(self, batch: Batch) -> None:
        self._envelope = (batch.run, batch.actor, batch.job, msgspec.json.encode(batch.causes).decode(), SCHEMA_VERSION)
        self._events = [(tag_of(event), encode_event(event).decode()) for event in batch.events]
        self.blobs = [(digest, compressed(body)) for digest, body in batch.blobs.items()]

    def rows(self, after: int, time: datetime) -> list[Row]:
        return [Row(position, time, *self._envelope, *event) for position, event in enumerate(self._events, after + 1)]


def compressed(body: bytes) -> bytes:
    return zlib.compress(body, 3)
