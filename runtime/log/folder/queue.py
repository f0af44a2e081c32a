"""A folder's queue. It has no index, so it reads every log's agenda: that suits one machine, and hundreds of sites."""

import os
import socket
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from webmorph.events.errors import StoreError
from webmorph.projections.agenda import AGENDA_EVENTS, Agenda
from webmorph.runtime.log import LEASE_SECONDS, fold
from webmorph.runtime.log.folder.common import CommonFile
from webmorph.runtime.log.processes import has_ended
from webmorph.runtime.log.queue import Claim, Place, Sighting, process_name
from webmorph.runtime.log.sqlite import SqliteLog

if TYPE_CHECKING:
    from webmorph.runtime.log.folder import Folder

_REST_PER_SECOND_READ = 10  # So an idle worker spends at most a tenth of its time on looking.


class FolderQueue:
    def __init__(self, folder: "Folder", common: CommonFile) -> None:
        self._folder, self._common = folder, common
        self._candidates: list[str] = []
        self._next_look = 0.0

    def claim(self, among: Collection[str] | None = None) -> Claim | None:
        if not self._candidates and (began := time.monotonic()) >= self._next_look:
            due = [place for place in self.places(among) if place.is_due(self.now()) and not place.holder]
            self._candidates = [place.site for place in sorted(due, key=lambda place: place.due or 0, reverse=True)]
            self._next_look = 0 if due else began + (time.monotonic() - began) * _REST_PER_SECOND_READ
        while self._candidates:
            # Opening a site that has just been forgotten would bring it back, empty.
            if self._folder.has(site := self._candidates.pop()) and (claim := self._take(site)):
                return claim
        return None

    def _take(self, site: str) -> Claim | None:
        with suppress(StoreError), self._folder.open(site) as log:
            lease = log.acquire()
            if _place_of(site, log).is_due(self.now()):  # Another worker may have done it since we looked.
                return Claim(site, lease)
            log.release(lease)
        return None

    def places(self, among: Collection[str] | None = None) -> list[Place]:
        sites = self._folder.sites() if among is None else sorted(among)
        places = (self._place(site) for site in sites if self._folder.has(site))
        return [place for place in places if place.task or place.holder or place.failure]

    def _place(self, site: str) -> Place:
        try:
            with self._folder.open(site) as log:
                return _place_of(site, log)
        except StoreError as error:
            return Place(site, "", None, str(error))

    def backlog(self) -> int:
        return len(self._candidates)

    def now(self) -> datetime:
        return datetime.now(UTC)

    def report(self, concurrency: int) -> None:
        with self._common.transaction() as db:
            db.execute(
                "INSERT INTO workers VALUES (:host, :pid, :runs, :now, :now) ON CONFLICT DO UPDATE SET seen = :now",
                {"host": socket.gethostname(), "pid": os.getpid(), "runs": concurrency, "now": time.time()},
            )
            db.execute("DELETE FROM workers WHERE seen < ?", [time.time() - 100 * LEASE_SECONDS])

    def leave(self) -> None:
        with self._common.transaction() as db:
            db.execute("DELETE FROM workers WHERE host = ? AND pid = ?", [socket.gethostname(), os.getpid()])

    def workers(self) -> list[Sighting]:
        if not self._folder.path.exists():  # Asking about a mistyped folder must not make it.
            return []
        with self._common.transaction() as db:
            rows = db.execute("SELECT * FROM workers ORDER BY started").fetchall()
        return [
            Sighting(process_name(host, pid), concurrency, *(datetime.fromtimestamp(each, UTC) for each in times))
            for host, pid, concurrency, *times in rows
            if not has_ended(host, pid)
        ]


def _place_of(site: str, log: SqliteLog) -> Place:
    return Place.of(site, fold(Agenda(), log.read(types=AGENDA_EVENTS)), log.holder())
