"""The log in one SQLite file."""

import os
import socket
import sqlite3
import threading
import time
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from webmorph.events.base import Entry, Event
from webmorph.events.codec import check_version, stored_tags
from webmorph.events.errors import StoreError
from webmorph.runtime.log import LEASE_SECONDS, Batch, ConflictError, Expected, LeaseError
from webmorph.runtime.log.ledger import Ledger
from webmorph.runtime.log.processes import has_ended
from webmorph.runtime.log.queue import process_name
from webmorph.runtime.log.rows import PAGE_SIZE, Packed, Row, compressed, entry_of

FORMAT_VERSION = 1
_TABLES = (
    """CREATE TABLE events (
        position INTEGER PRIMARY KEY, time TEXT NOT NULL, run INTEGER, actor TEXT NOT NULL, job TEXT,
        causes TEXT NOT NULL, version INTEGER NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL)""",
    "CREATE INDEX events_by_type ON events (type, position)",
    "CREATE INDEX events_by_run ON events (run, position)",
    "CREATE UNIQUE INDEX jobs_end_once ON events (run, actor, job) WHERE type IN ('job.finished', 'job.failed')",
    "CREATE TABLE blobs (digest TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE lease (token INTEGER NOT NULL, host TEXT NOT NULL, pid INTEGER NOT NULL, expires REAL NOT NULL)",
    "INSERT INTO lease VALUES (0, '', 0, 0)",
)
_FOREIGN = "It is no WebMorph log, or it is damaged. Restore it from a copy, or move it away."
_DAMAGED = "It is damaged. Restore it from a copy, or move it away and run the site again."
_REMEDIES = {
    "SQLITE_FULL": "The disk is full. Free some space; all that was recorded is kept, and `webmorph resume` goes on.",
    "SQLITE_IOERR": "The disk may be full. Check it; all that was recorded is kept, and `webmorph resume` goes on.",
    "SQLITE_NOTADB": _FOREIGN,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_ERROR": _DAMAGED,  # Our statements are sound, so it is the tables that are not.
    "SQLITE_BUSY": "Another process has kept it locked. Try again when that has ended.",
}


class SqliteLog:
    """With no path, the log lives in memory."""

    def __init__(self, path: Path | None = None, ledger: Ledger | None = None) -> None:
        self._path, self.ledger = path, ledger
        self._lock = threading.Lock()
        with self._guarded():
            if path and not path.exists():
                path.touch(0o600)  # SQLite gives its side files the same mode.
            self._db = sqlite3.connect(path or ":memory:", timeout=10, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except StoreError:
            self._db.close()
            raise

    def _prepare(self) -> None:
        with self._guarded():
            # Any database may lie in the folder that --out names, and we must not add our tables to it.
            names = {name for (name,) in self._db.execute("SELECT name FROM sqlite_master")}
            if names and not {"events", "lease"} <= names:
                raise self._unusable("it has other tables", _FOREIGN)
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise StoreError(f"{self._path} was written by a newer WebMorph. Upgrade WebMorph to open it.")
            if version:
                self._check_whole()
                return
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
            except sqlite3.OperationalError as error:
                # SQLite does not wait for another process that is making this very switch. That one will finish it.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        with self._transaction() as db:
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT_VERSION}"):
                    db.execute(statement)

    def _check_whole(self) -> None:
        query = "SELECT (SELECT coalesce(max(position), 0) FROM events) - (SELECT count(*) FROM events)"
        if missing := self._db.execute(query).fetchone()[0]:
            raise self._unusable(f"it lacks {missing:,} of its events", _DAMAGED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            if str(error).startswith("Could not decode"):  # It has no code, and goes on to quote the whole event.
                raise self._unusable("an event is not UTF-8", _DAMAGED) from error
            name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            remedy = _REMEDIES.get(name, "Check the folder's permissions and free space, or choose another with --out.")
            raise self._unusable(error, remedy) from error

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, TypeError, zlib.error) as error:
            raise self._unusable(error, _DAMAGED) from error

    def _unusable(self, cause: object, remedy: str) -> StoreError:
        return StoreError(f"The log {self._path} cannot be used: {cause}. {remedy}")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def append(self, batch: Batch, *, lease: int | None = None, expected: Expected | None = None) -> None:
        packed = Packed(batch)
        with self._transaction() as db:
            if lease is not None:
                self._check(lease)
            if expected and self._select(expected.position, None, expected.types):
                raise ConflictError
            newest = db.execute("SELECT position, version FROM events ORDER BY position DESC LIMIT 1").fetchone()
            last, version = newest or (0, 0)
            with self._decoding():
                check_version(version)
            try:
                self._insert(packed.rows(last, datetime.now(UTC)), packed.blobs)
            except ConflictError:
                db.rollback()  # The job has ended before.

    def extend(self, rows: Iterable[Row], blobs: Iterable[tuple[str, bytes]], *, lease: int) -> None:
        with self._transaction():
            self._check(lease)
            self._insert(rows, ((digest, compressed(body)) for digest, body in blobs))

    def _insert(self, rows: Iterable[Row], blobs: Iterable[tuple[str, bytes]]) -> None:
        stored = ((row.position, row.time.isoformat(), *row[2:]) for row in rows)
        try:
            self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", stored)
        except sqlite3.IntegrityError as error:
            raise ConflictError from error
        self._db.executemany("INSERT OR IGNORE INTO blobs VALUES (?, ?)", blobs)

    def read(
        self, after: int = 0, *, run: int | None = None, types: Collection[type[Event]] | None = None
    ) -> Iterator[Entry]:
        with self._decoding():
            for position, when, run_, actor, job, causes, version, tag, data in self._stored(after, run, types):
                yield entry_of(position, datetime.fromisoformat(when), run_, actor, job, causes, version, tag, data)

    def rows(self) -> Iterator[Row]:
        with self._decoding():
            for position, when, *rest in self._stored(0, None, None):
                yield Row(position, datetime.fromisoformat(when), *rest)

    def _stored(self, after: int, run: int | None, types: Collection[type[Event]] | None) -> Iterator[Any]:
        while True:
            with self._guarded():
                rows = self._select(after, run, types)
            yield from rows
            if len(rows) < PAGE_SIZE:
                return
            after = rows[-1][0]

    def _select(self, after: int, run: int | None, types: Collection[type[Event]] | None) -> list[Any]:
        conditions, values = "position > ?", list[object]([after])
        if run is not None:
            conditions, values = f"{conditions} AND run = ?", [*values, run]
        if types is not None:
            tags = stored_tags(types)
            conditions, values = f"{conditions} AND type IN ({', '.join('?' * len(tags))})", [*values, *tags]
        query = f"SELECT * FROM events WHERE {conditions} ORDER BY position LIMIT {PAGE_SIZE}"
        return self._db.execute(query, values).fetchall()

    def blob(self, digest: str) -> bytes:
        with self._guarded(), self._decoding():
            row = self._db.execute("SELECT data FROM blobs WHERE digest = ?", [digest]).fetchone()
            if row is None:
                raise StoreError(f"The log {self._path} lacks a page that it names. Restore it from a copy.")
            return zlib.decompress(row[0])

    def blob_sizes(self) -> dict[str, int]:
        with self._guarded():
            return dict(self._db.execute("SELECT digest, length(data) FROM blobs"))

    def drop_blobs(self, digests: Collection[str], *, lease: int) -> None:
        with self._transaction() as db:
            self._check(lease)
            db.executemany("DELETE FROM blobs WHERE digest = ?", [[digest] for digest in digests])
        with self._guarded():
            if digests or self._db.execute("PRAGMA freelist_count").fetchone()[0]:
                self._db.execute("VACUUM")
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Until then, the smaller copy is in the side file.

    def size(self) -> int:
        with self._guarded():
            return int(
                self._db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
            )

    def acquire(self) -> int:
        with self._transaction() as db:
            if holder := self._holder():
                raise LeaseError.held_by(holder)
            claim = (socket.gethostname(), os.getpid(), time.time() + LEASE_SECONDS)
            db.execute("UPDATE lease SET token = token + 1, host = ?, pid = ?, expires = ?", claim)
            return int(db.execute("SELECT token FROM lease").fetchone()[0])

    def renew(self, lease: int) -> None:
        with self._transaction() as db:
            self._check(lease)
            db.execute("UPDATE lease SET expires = ?", [time.time() + LEASE_SECONDS])

    def release(self, lease: int) -> None:
        # If this fails, as on a full disk, the lease ends with the process.
        with suppress(StoreError), self._transaction() as db:
            db.execute("UPDATE lease SET expires = 0 WHERE token = ?", [lease])

    def is_held(self) -> bool:
        return bool(self.holder())

    def holder(self) -> str:
        with self._guarded():
            return self._holder()

    def _check(self, lease: int) -> None:
        if self._db.execute("SELECT token FROM lease").fetchone() != (lease,):
            raise LeaseError.lost()

    def _holder(self) -> str:
        with self._decoding():
            host, pid, expires = self._db.execute("SELECT host, pid, expires FROM lease").fetchone()
            return "" if expires < time.time() or has_ended(host, pid) else process_name(host, pid)
