"""Hearing which sites have changed, as their transactions commit."""

from typing import Self

import trio

from webmorph.runtime.log.postgres.connections import Connections
from webmorph.runtime.log.postgres.schema import Connection

_CHANNEL = "webmorph"


def announce(db: Connection, site: str) -> None:
    db.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, site])


class Listener:
    """It hears nothing from before it was entered. It raises `UnreachableError` when its connection ends."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections

    async def __aenter__(self) -> Self:
        self._db = await trio.to_thread.run_sync(self._listen, abandon_on_cancel=True)
        return self

    def _listen(self) -> Connection:
        db = self._connections.connect()
        with self._connections.guarded(db):
            db.execute(f"LISTEN {_CHANNEL}")
        return db

    async def __aexit__(self, *_: object) -> None:
        self._db.close()

    async def changed(self) -> set[str]:
        """Waits for at least one. If it is cancelled, the next call gives what this one would have."""
        with self._connections.guarded(self._db):
            while not (sites := {notice.payload for notice in self._db.notifies(timeout=0)}):
                await trio.lowlevel.wait_readable(self._db.fileno())
        return sites
