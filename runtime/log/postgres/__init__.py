"""Logs in PostgreSQL, which also hands out the work. Only the `postgres` extra can import this package."""

import atexit
import functools
import os
from collections.abc import Collection
from contextlib import nullcontext
from typing import NamedTuple

from webmorph.runtime.database_urls import without_password
from webmorph.runtime.log.postgres.connections import Connections
from webmorph.runtime.log.postgres.ledger import PostgresLedger
from webmorph.runtime.log.postgres.listening import Listener, announce
from webmorph.runtime.log.postgres.log import PostgresLog
from webmorph.runtime.log.postgres.queue import PostgresQueue


class Stamp(NamedTuple):
    identity: int  # A site that is forgotten and run again does not share it with its former self.
    revision: int  # It grows whenever a server has something to read.


class Database:
    def __init__(self, url: str) -> None:
        self.name = without_password(url)
        self._connections = Connections(url)
        self._ledger = PostgresLedger(self._connections)
        self.queue = PostgresQueue(self._connections)

    def sites(self) -> list[str]:
        return sorted(self.stamps())

    def has(self, site: str) -> bool:
        return site in self.stamps([site])

    def stamps(self, among: Collection[str] | None = None) -> dict[str, Stamp]:
        query = "SELECT name, id, revision FROM sites"
        with self._connections.one() as db:
            rows = db.execute(query) if among is None else db.execute(f"{query} WHERE name = ANY(%s)", [list(among)])
            return {name: Stamp(*stamp) for name, *stamp in rows}

    def place_of(self, site: str) -> str:
        return f"{site} in {self.name}"

    def open(self, site: str) -> nullcontext[PostgresLog]:
        if not (stamp := self.stamps([site]).get(site)):
            with self._connections.one() as db:
                db.execute("INSERT INTO sites (name) VALUES (%s) ON CONFLICT DO NOTHING", [site])
            return self.open(site)
        return nullcontext(PostgresLog(self._connections, site, stamp.identity, self._ledger))

    def delete(self, site: str) -> list[str]:
        with self._connections.transaction() as db:
            announce(db, site)
            return [self.place_of(site)] * db.execute("DELETE FROM sites WHERE name = %s", [site]).rowcount

    def listener(self) -> Listener:
        return Listener(self._connections)

    def close(self) -> None:
        """Its leases end with its connections. Using it again connects anew."""
        self._connections.close()


def database_at(url: str) -> Database:
    """A process has one set of connections for each database, and a forked one its own."""
    return _database_at(url, os.getpid())


@functools.cache
def _database_at(url: str, pid: int) -> Database:
    database = Database(url)
    atexit.register(lambda: database.close() if os.getpid() == pid else None)
    return database
