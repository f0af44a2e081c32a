"""Turns at each host, by the database's clock, so that the machines' own need not agree."""

from webmorph.events.base import fingerprint
from webmorph.runtime.log.ledger import Amendment, Bookings
from webmorph.runtime.log.postgres.connections import Connections

# A request need not wait for the disk: a crash can lose only bookings that are over before the database is back.
_LOCK = """
    INSERT INTO hosts (host) VALUES (%s) ON CONFLICT (host) DO UPDATE SET host = excluded.host
    RETURNING full_at, crawlable_at, resting_until, clear_at, extract(epoch FROM clock_timestamp())::float8,
        set_config('synchronous_commit', 'off', true)"""
_UPDATE = "UPDATE hosts SET full_at = %s, crawlable_at = %s, resting_until = %s, clear_at = %s WHERE host = %s"


class PostgresLedger:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    def amend(self, host: str, amendment: Amendment) -> tuple[Bookings, float]:
        key = fingerprint(host)  # So that a site which is forgotten leaves no name behind.
        with self._connections.transaction() as db:
            [(*times, now, _)] = db.execute(_LOCK, [key])
            before = Bookings(*times)
            if (after := amendment(before, now)) != before:
                db.execute(_UPDATE, [*after, key])
        return before, now
