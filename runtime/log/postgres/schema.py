"""The tables, which are made and migrated by whichever process connects first."""

from typing import Any, TypeAlias

import psycopg

from webmorph.events.errors import StoreError

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

LOCK_SPACE = 0x574D  # The first half of our advisory locks' keys.
_MIGRATION_LOCK = -1

# A released step never changes. A new version of the schema is one more step.
MIGRATIONS = (
    """
    CREATE TABLE sites (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        name text NOT NULL UNIQUE,
        head bigint NOT NULL DEFAULT 0,
        revision bigint NOT NULL DEFAULT 0,
        -- The lease.
        token bigint NOT NULL DEFAULT 0,
        holder text NOT NULL DEFAULT '',
        presence oid NOT NULL DEFAULT 0,
        expires timestamptz NOT NULL DEFAULT '-infinity',
        -- Its agenda, folded in the transaction that changes it.
        task text NOT NULL DEFAULT '',
        due timestamptz,
        failure text NOT NULL DEFAULT ''
    ) WITH (fillfactor = 70);
    CREATE INDEX sites_by_due ON sites (due) WHERE due IS NOT NULL;

    -- jsonb refuses the NUL that a page may hold, and so does text, which is why a job's key is bytes.
    CREATE TABLE events (
        site bigint NOT NULL REFERENCES sites ON DELETE CASCADE,
        position bigint NOT NULL, time timestamptz NOT NULL, run bigint, actor text NOT NULL, job bytea,
        causes text NOT NULL, version integer NOT NULL, type text NOT NULL, data text NOT NULL,
        PRIMARY KEY (site, position)
    );
    CREATE INDEX events_by_type ON events (site, type, position);
    CREATE INDEX events_by_run ON events (site, run, position);
    CREATE UNIQUE INDEX jobs_end_once ON events (site, run, actor, sha256(job))
        WHERE type IN ('job.finished', 'job.failed');

    CREATE TABLE blobs (
        site bigint NOT NULL REFERENCES sites ON DELETE CASCADE, digest text NOT NULL, data bytea NOT NULL,
        PRIMARY KEY (site, digest)
    );
    ALTER TABLE blobs ALTER data SET STORAGE EXTERNAL;  -- They are compressed already.

    CREATE TABLE hosts (
        host text PRIMARY KEY,
        full_at float8 NOT NULL DEFAULT 0,
        crawlable_at float8 NOT NULL DEFAULT 0,
        resting_until float8 NOT NULL DEFAULT 0,
        clear_at float8 NOT NULL DEFAULT 0
    ) WITH (fillfactor = 70);

    CREATE TABLE workers (
        presence oid PRIMARY KEY, name text NOT NULL, concurrency bigint NOT NULL,
        started timestamptz NOT NULL DEFAULT now(), seen timestamptz NOT NULL DEFAULT now()
    );
    """,
)

# For a row of `sites` or `workers`: whether its process still has a connection.
IS_PRESENT = f"""presence IN (
    SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = {LOCK_SPACE} AND objsubid = 2)"""
IS_HELD = f"(expires > now() AND {IS_PRESENT})"


def migrate(db: Connection, name: str) -> None:
    """All steps land or none."""
    if _version(db, name) == len(MIGRATIONS):
        return
    if (encoding := db.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
        raise StoreError(f"The database {name} is in {encoding}, and sites write in every script. Make one in UTF8.")
    with db.transaction():
        db.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK_SPACE, _MIGRATION_LOCK])
        # IF NOT EXISTS would ask for the right to create it, even if it is there.
        if not db.execute("SELECT FROM pg_namespace WHERE nspname = 'webmorph'").rowcount:
            db.execute("CREATE SCHEMA webmorph")
        db.execute("CREATE TABLE IF NOT EXISTS migrations (version integer PRIMARY KEY)")
        done = _version(db, name)
        for version, step in enumerate(MIGRATIONS[done:], done + 1):
            db.execute(step)
            db.execute("INSERT INTO migrations VALUES (%s)", [version])


def _version(db: Connection, name: str) -> int:
    if not db.execute("SELECT FROM pg_tables WHERE schemaname = 'webmorph' AND tablename = 'migrations'").rowcount:
        return 0
    [(version,)] = db.execute("SELECT coalesce(max(version), 0) FROM migrations")
    if version > len(MIGRATIONS):
        raise StoreError(f"The database {name} was set up by a newer WebMorph. Upgrade WebMorph to use it.")
    return int(version)
