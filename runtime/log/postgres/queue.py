"""The database's queue: each site's row holds its place, and `SKIP LOCKED` lets workers pass each other."""

from collections.abc import Collection
from datetime import datetime

from webmorph.runtime.log import LEASE_SECONDS
from webmorph.runtime.log.postgres.connections import Connections
from webmorph.runtime.log.postgres.log import take_lease
from webmorph.runtime.log.postgres.schema import IS_HELD, IS_PRESENT, LOCK_SPACE
from webmorph.runtime.log.queue import Claim, Place, Sighting, process_name

# A process that is paused while it sends a statement keeps its locks, and no timeout of PostgreSQL's ends that.
_END_STUCK = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE usename = current_user AND datname = current_database() AND state = 'active' AND wait_event_type = 'Client'
        AND query_start < now() - make_interval(secs => %s)
        AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND classid = {LOCK_SPACE})"""
_IS_AMONG = "(%(among)s::text[] IS NULL OR name = ANY(%(among)s))"


def _among(sites: Collection[str] | None) -> dict[str, list[str] | None]:
    return {"among": None if sites is None else list(sites)}


class PostgresQueue:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    def claim(self, among: Collection[str] | None = None) -> Claim | None:
        query = f"""
            SELECT id, name FROM sites WHERE due <= now() AND NOT {IS_HELD} AND {_IS_AMONG}
            ORDER BY due LIMIT 1 FOR UPDATE SKIP LOCKED"""
        with self._connections.transaction() as db:
            row = db.execute(query, _among(among)).fetchone()
            return Claim(row[1], take_lease(db, row[0], self._connections.presence)) if row else None

    def places(self, among: Collection[str] | None = None) -> list[Place]:
        query = f"""
            SELECT name, task, due, failure, CASE WHEN {IS_HELD} THEN holder ELSE '' END FROM sites
            WHERE (task != '' OR failure != '' OR {IS_HELD}) AND {_IS_AMONG}"""
        with self._connections.one() as db:
            return sorted(Place(*row) for row in db.execute(query, _among(among)).fetchall())

    def backlog(self) -> int:
        with self._connections.one() as db:
            [(count,)] = db.execute(f"SELECT count(*) FROM sites WHERE due <= now() AND NOT {IS_HELD}")
        return int(count)

    def now(self) -> datetime:
        with self._connections.one() as db:
            now: datetime = db.execute("SELECT now()").fetchall()[0][0]
        return now

    def report(self, concurrency: int) -> None:
        with self._connections.one() as db:
            db.execute(
                "INSERT INTO workers VALUES (%s, %s, %s) ON CONFLICT (presence) DO UPDATE SET seen = now()",
                [self._connections.presence, process_name(), concurrency],
            )
            db.execute("DELETE FROM workers WHERE seen < now() - interval '1 hour'")
            db.execute(_END_STUCK, [LEASE_SECONDS])

    def leave(self) -> None:
        with self._connections.one() as db:
            db.execute("DELETE FROM workers WHERE presence = %s", [self._connections.presence])

    def workers(self) -> list[Sighting]:
        query = f"SELECT name, concurrency, started, seen FROM workers WHERE {IS_PRESENT} ORDER BY started"
        with self._connections.one() as db:
            return [Sighting(*row) for row in db.execute(query)]
