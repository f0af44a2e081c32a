"""What the processes of one folder share besides the logs: turns at hosts, and who is working. It is disposable."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from webmorph.events.base import fingerprint
from webmorph.events.errors import StoreError
from webmorph.runtime.log.ledger import Amendment, Bookings

_TABLES = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS hosts (
        host TEXT PRIMARY KEY, full_at REAL, crawlable_at REAL, resting_until REAL, clear_at REAL);
    CREATE TABLE IF NOT EXISTS workers (
        host TEXT, pid INTEGER, concurrency INTEGER, started REAL, seen REAL, PRIMARY KEY (host, pid));
"""


class CommonFile:
    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self._path.exists():
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._path.touch(0o600)
            with closing(sqlite3.connect(self._path, timeout=1, isolation_level=None)) as db, db:
                db.executescript(_TABLES)
                db.execute("BEGIN IMMEDIATE")
                yield db
        except (sqlite3.Error, OSError) as error:
            remedy = (
                "Check the folder's permissions and free space. The file holds nothing lasting, and can be deleted."
            )
            raise StoreError(f"{self._path} cannot be used: {error}. {remedy}") from error

    def amend(self, host: str, amendment: Amendment) -> tuple[Bookings, float]:
        key = fingerprint(host)  # So that a site which is forgotten leaves no name behind.
        with self.transaction() as db:
            found = db.execute("SELECT full_at, crawlable_at, resting_until, clear_at FROM hosts WHERE host = ?", [key])
            before, now = Bookings(*found.fetchone() or ()), time.time()
            if (after := amendment(before, now)) != before:
                db.execute("REPLACE INTO hosts VALUES (?, ?, ?, ?, ?)", [key, *after])
        return before, now
