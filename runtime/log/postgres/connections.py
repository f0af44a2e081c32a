"""A process's connections to the database, and what their errors mean.

psycopg's own pool reconnects in the background with a growing delay, and gives a timeout in place of the cause. We want
the cause at once, and the first use after a restart to succeed.
"""

import secrets
import selectors
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from webmorph.events.errors import StoreError
from webmorph.runtime.database_urls import without_password
from webmorph.runtime.log import UnreachableError
from webmorph.runtime.log.postgres.schema import LOCK_SPACE, Connection, migrate

MOST_CONNECTIONS = 4
_WAIT_SECONDS = 30
# The URL can override each. Without them, a machine that has vanished is waited for for hours.
_DEFAULTS = {
    "application_name": "webmorph",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
_SESSION = """
    SET search_path = webmorph;
    SET timezone = 'UTC';
    SET default_transaction_isolation = 'read committed';
    -- A process that is paused within a transaction must not keep its locks.
    SET idle_in_transaction_session_timeout = '10s';
"""
_REMEDIES = {
    "42501": "Let its user create the schema webmorph, or own it: GRANT CREATE ON DATABASE name TO user.",
    "42P01": "Its schema webmorph is damaged. Restore it from a copy.",
}
_DISK_FULL = "53100"
_READ_ONLY = "25006"  # As a former primary is, after a failover.


class Connections:
    def __init__(self, url: str) -> None:
        self._name = without_password(url)
        try:
            self._parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "utf8"}
        except (psycopg.Error, UnicodeError):
            # The cause would quote the password.
            way_out = "Write it as postgresql://user:password@host:5432/database, with % as %25 and libpq's options."
            raise StoreError(f"The store's URL cannot be read. {way_out}") from None
        # Each connection holds an advisory lock on it, so the database itself knows when this process has died.
        self.presence = secrets.randbelow(2**31)
        self._room = threading.BoundedSemaphore(MOST_CONNECTIONS)
        self._idle: list[Connection] = []

    def connect(self) -> Connection:
        """One that is the caller's to close."""
        with self.guarded():
            db = psycopg.connect(**self._parameters, autocommit=True)
            try:
                db.execute(_SESSION)
                db.execute("SELECT pg_advisory_lock_shared(%s, %s)", [LOCK_SPACE, self.presence])
                migrate(db, self._name)
            except BaseException:
                db.close()
                raise
        return db

    @contextmanager
    def one(self) -> Iterator[Connection]:
        """On which each statement commits by itself."""
        if not self._room.acquire(timeout=_WAIT_SECONDS):
            raise self.unreachable(f"it has not answered for {_WAIT_SECONDS} s")
        try:
            db = self._spare() or self.connect()
            try:
                with self.guarded(db):
                    yield db
            finally:
                if db.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
                    self._idle.append(db)
                else:
                    db.close()
        finally:
            self._room.release()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.one() as db, db.transaction():
            yield db

    def _spare(self) -> Connection | None:
        with suppress(IndexError):
            while _has_hung_up(db := self._idle.pop()):
                db.close()
            return db
        return None

    @contextmanager
    def guarded(self, db: Connection | None = None) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            cause = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
            if db and error.sqlstate == _READ_ONLY:
                db.close()
            if error.sqlstate == _DISK_FULL:  # As a failure of each site in turn, it would empty the queue.
                way_out = "Free some space on its disk. All that was recorded is kept."
                raise UnreachableError(f"The database {self._name} is full: {cause}. {way_out}") from error
            if remedy := _REMEDIES.get(error.sqlstate or ""):
                raise StoreError(f"The database {self._name} cannot be used: {cause}. {remedy}") from error
            if isinstance(error, psycopg.OperationalError) or (db and db.closed):
                raise self.unreachable(cause) from error
            raise StoreError(f"The database {self._name} refused: {cause}. Its own log says more.") from error

    def unreachable(self, cause: str) -> UnreachableError:
        way_out = "Check that it runs, and the URL's host, user, password and database. All that was recorded is kept."
        return UnreachableError(f"The database {self._name} cannot be reached: {cause}. {way_out}")

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


def _has_hung_up(db: Connection) -> bool:
    """The server says nothing to an idle connection but goodbye."""
    with selectors.DefaultSelector() as selector:
        selector.register(db.fileno(), selectors.EVENT_READ)
        return bool(selector.select(0))
