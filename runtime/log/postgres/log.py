"""One site's log in the database.

Every write first locks the site's row. Appends then commit in the order of their positions, so a reader that asks for
what follows a position misses nothing, and the lease cannot change hands between its check and the commit.
"""

import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice, starmap
from typing import NamedTuple

import psycopg

from webmorph.events.base import Entry, Event
from webmorph.events.codec import check_version, stored_tags
from webmorph.events.errors import StoreError
from webmorph.projections.agenda import AGENDA_EVENTS, Agenda
from webmorph.projections.cases import SERVED_EVENTS
from webmorph.runtime.log import LEASE_SECONDS, Batch, ConflictError, Expected, LeaseError, fold
from webmorph.runtime.log.ledger import Ledger
from webmorph.runtime.log.postgres.connections import Connections
from webmorph.runtime.log.postgres.listening import announce
from webmorph.runtime.log.postgres.schema import IS_HELD, Connection
from webmorph.runtime.log.queue import Place, process_name
from webmorph.runtime.log.rows import PAGE_SIZE, Packed, Row, compressed, entry_of

_TERM = f"clock_timestamp() + interval '{LEASE_SECONDS} s'"
_COLUMNS = "position, time, run, actor, job, causes, version, type, data"
# Commits that notify take turns throughout the database, so the many that no server reads do not.
_SERVED_TAGS = frozenset(stored_tags(SERVED_EVENTS))
_AGENDA_TAGS = frozenset(stored_tags(AGENDA_EVENTS))


class _EndedBeforeError(ConflictError):
    """The rows end a job that has ended."""


class _Locked(NamedTuple):
    db: Connection
    head: int
    now: datetime


def take_lease(db: Connection, site: int, presence: int) -> int:
    """Of a site whose row is locked, and which nobody holds."""
    update = f"UPDATE sites SET token = token + 1, holder = %s, presence = %s, expires = {_TERM} WHERE id = %s"
    [(token,)] = db.execute(f"{update} RETURNING token", [process_name(), presence, site])
    return int(token)


class PostgresLog:
    def __init__(self, connections: Connections, name: str, identity: int, ledger: Ledger) -> None:
        self._connections, self._name, self._id, self.ledger = connections, name, identity, ledger

    @contextmanager
    def _locked(self, lease: int | None) -> Iterator[_Locked]:
        with self._connections.transaction() as db:
            lock = "SELECT *, clock_timestamp() FROM (SELECT token, head FROM sites WHERE id = %s FOR UPDATE) AS site"
            if (row := db.execute(lock, [self._id]).fetchone()) is None:
                raise StoreError(f"The site {self._name} has been forgotten. `webmorph run` adds it again.")
            token, head, now = row
            if lease not in (None, token):
                raise LeaseError.lost()
            yield _Locked(db, head, now)

    def append(self, batch: Batch, *, lease: int | None = None, expected: Expected | None = None) -> None:
        packed = Packed(batch)
        with self._locked(lease) as (db, head, now):
            if expected and self._select(db, expected.position, None, expected.types):
                raise ConflictError
            newest = "SELECT version FROM events WHERE site = %s AND position = %s"
            for (version,) in db.execute(newest, [self._id, head]):
                check_version(version)
            try:
                self._insert(db, packed.rows(head, now), packed.blobs)
            except _EndedBeforeError as error:
                raise psycopg.Rollback from error

    def extend(self, rows: Iterable[Row], blobs: Iterable[tuple[str, bytes]], *, lease: int) -> None:
        with self._locked(lease) as (db, *_):
            self._insert(db, rows, ((digest, compressed(body)) for digest, body in blobs))

    def _insert(self, db: Connection, rows: Iterable[Row], blobs: Iterable[tuple[str, bytes]]) -> None:
        head, tags, rows = 0, set[str](), iter(rows)
        while page := list(islice(rows, PAGE_SIZE)):  # A long statement would be taken for a paused process's.
            self._insert_page(db, page)
            head, tags = page[-1].position, tags | {row.type for row in page}
        for digest, data in blobs:
            db.execute("INSERT INTO blobs VALUES (%s, %s, %b) ON CONFLICT DO NOTHING", [self._id, digest, data])
        is_served = not tags.isdisjoint(_SERVED_TAGS)
        db.execute(
            "UPDATE sites SET head = greatest(head, %s), revision = revision + %s WHERE id = %s",
            [head, int(is_served), self._id],
        )
        if is_served:
            announce(db, self._name)
        if not tags.isdisjoint(_AGENDA_TAGS):
            self._take_place(db)

    def _insert_page(self, db: Connection, rows: Iterable[Row]) -> None:
        try:
            with db.cursor().copy(f"COPY events (site, {_COLUMNS}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((self._id, *row[:4], None if row.job is None else row.job.encode(), *row[5:]))
        except psycopg.errors.UniqueViolation as error:
            raise (_EndedBeforeError if error.diag.constraint_name == "jobs_end_once" else ConflictError) from error

    def _take_place(self, db: Connection) -> None:
        place = Place.of(self._name, fold(Agenda(), self._entries(self._select(db, 0, None, AGENDA_EVENTS, None))))
        db.execute(
            "UPDATE sites SET task = %s, due = %s, failure = %s WHERE id = %s",
            [place.task, place.due, place.failure.replace("\0", ""), self._id],
        )

    def read(
        self, after: int = 0, *, run: int | None = None, types: Collection[type[Event]] | None = None
    ) -> Iterator[Entry]:
        return self._entries(self._rows(after, run, types))

    def rows(self) -> Iterator[Row]:
        return self._rows(0, None, None)

    def _entries(self, rows: Iterable[Row]) -> Iterator[Entry]:
        with self._decoding():
            yield from starmap(entry_of, rows)

    def _rows(self, after: int, run: int | None, types: Collection[type[Event]] | None) -> Iterator[Row]:
        while True:
            with self._connections.one() as db:
                rows = self._select(db, after, run, types)
            yield from rows
            if len(rows) < PAGE_SIZE:
                return
            after = rows[-1].position

    def _select(
        self,
        db: Connection,
        after: int,
        run: int | None,
        types: Collection[type[Event]] | None,
        most: int | None = PAGE_SIZE,
    ) -> list[Row]:
        conditions, values = "site = %s AND position > %s", list[object]([self._id, after])
        if run is not None:
            conditions, values = f"{conditions} AND run = %s", [*values, run]
        if types is not None:
            conditions, values = f"{conditions} AND type = ANY(%s)", [*values, stored_tags(types)]
        query = f"SELECT {_COLUMNS} FROM events WHERE {conditions} ORDER BY position LIMIT %s"
        return [
            Row(position, when.astimezone(UTC), its_run, actor, None if job is None else job.decode(), *rest)
            for position, when, its_run, actor, job, *rest in db.execute(query, [*values, most], binary=True).fetchall()
        ]

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, zlib.error) as error:
            raise StoreError(f"The log of {self._name} is damaged: {error}. Restore it from a copy.") from error

    def blob(self, digest: str) -> bytes:
        with self._connections.one() as db:
            query = "SELECT data FROM blobs WHERE site = %s AND digest = %s"
            if (row := db.execute(query, [self._id, digest], binary=True).fetchone()) is None:
                raise StoreError(f"The log of {self._name} lacks a page that it names. Restore it from a copy.")
        with self._decoding():
            return zlib.decompress(row[0])

    def blob_sizes(self) -> dict[str, int]:
        with self._connections.one() as db:
            return dict(db.execute("SELECT digest, length(data) FROM blobs WHERE site = %s", [self._id]).fetchall())

    def drop_blobs(self, digests: Collection[str], *, lease: int) -> None:
        with self._locked(lease) as (db, *_):
            db.execute("DELETE FROM blobs WHERE site = %s AND digest = ANY(%s)", [self._id, list(digests)])

    def size(self) -> int:
        with self._connections.one() as db:
            [(size,)] = db.execute("SELECT sum(pg_column_size(events)) FROM events WHERE site = %s", [self._id])
        return int(size or 0) + sum(self.blob_sizes().values())

    def acquire(self) -> int:
        with self._locked(None) as (db, *_):
            if holder := self._holder(db):
                raise LeaseError.held_by(holder)
            return take_lease(db, self._id, self._connections.presence)

    def renew(self, lease: int) -> None:
        with self._locked(lease) as (db, *_):
            db.execute(f"UPDATE sites SET expires = {_TERM} WHERE id = %s", [self._id])

    def release(self, lease: int) -> None:
        with suppress(StoreError), self._connections.one() as db:
            db.execute("UPDATE sites SET expires = '-infinity' WHERE id = %s AND token = %s", [self._id, lease])

    def is_held(self) -> bool:
        with self._connections.one() as db:
            return bool(self._holder(db))

    def _holder(self, db: Connection) -> str:
        row = db.execute(f"SELECT holder FROM sites WHERE id = %s AND {IS_HELD}", [self._id]).fetchone()
        return str(row[0]) if row else ""
