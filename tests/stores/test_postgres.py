"""What only a database can do, or do wrong."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support.postgres import PASSWORD, sql
from tests.system.aids import eventually
from webmorph.events.errors import StoreError
from webmorph.events.lifecycle import RunFinished
from webmorph.runtime.cli import main
from webmorph.runtime.log import Batch, UnreachableError
from webmorph.runtime.log.postgres import Database, queue, schema
from webmorph.runtime.log.postgres.connections import Connections
from webmorph.runtime.log.store import Store

NOTE = Batch([RunFinished()], "supervisor", 1)


def sites_in(url):
    """As a process of its own would see them."""
    database = Database(url)
    try:
        return database.sites()
    finally:
        database.close()


def test_processes_that_start_together_make_the_schema_once(database):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(sites_in, [database] * 6)) == [[]] * 6

    assert len(sql(database, "SELECT * FROM migrations")) == len(schema.MIGRATIONS)
    assert sql(database, "SELECT * FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_migration_keeps_the_logs_and_lands_whole_or_not_at_all(database, tmp_path, monkeypatch):
    with Store(tmp_path, database).open("site") as log:
        log.append(NOTE)
    released, step = schema.MIGRATIONS, "ALTER TABLE sites ADD colour text"

    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step, "no such statement"))
    with pytest.raises(StoreError):
        sites_in(database)
    assert len(sql(database, "SELECT * FROM migrations")) == len(released)

    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step))
    assert sites_in(database) == ["site"]
    assert sql(database, "SELECT colour, head FROM sites") == [(None, 1)]

    monkeypatch.setattr(schema, "MIGRATIONS", released)
    with pytest.raises(StoreError, match="newer WebMorph"):
        sites_in(database)


def test_a_user_needs_no_more_than_to_own_the_schema(postgres, database):
    name = database.rpartition("/")[2]
    sql(database, f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'")
    with pytest.raises(StoreError, match="GRANT CREATE"):
        sites_in(postgres.url(name, user=name))

    sql(database, f"CREATE SCHEMA webmorph AUTHORIZATION {name}")

    assert sites_in(postgres.url(name, user=name)) == []


def test_a_database_that_cannot_hold_every_script_is_refused(postgres):
    with pytest.raises(StoreError, match="Make one in UTF8"):
        sites_in(postgres.new_database("ENCODING 'LATIN1' TEMPLATE template0"))


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("postgresql://admin:PLANTED@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgres://admin@127.0.0.1:{port}/postgres?password=PLANTED", "authentication failed"),
        ("postgresql://admin:PLANTED%zz@127.0.0.1:{port}/postgres", "% as %25"),
        ("postgresql://admin:PLANTED@too@127.0.0.1:{port}/postgres", "@ as %40"),
        ("postgresql://admin:PLANTED@127.0.0.1:{port}/postgres?colour=red", "libpq's options"),
        ("postgres://admin@127.0.0.1:{port}/postgres?pass%77ord=PLANTED", "authentication failed"),
        ('"postgresql://admin:PLANTED@127.0.0.1:{port}/postgres"', "unquoted"),
        ("admin:PLANTED@127.0.0.1:{port}/postgres", "is a folder, or a URL"),
        ("mysql://admin:PLANTED@127.0.0.1:{port}/postgres", "is a folder, or a URL"),
        ("host=127.0.0.1 port={port} password=PLANTED", "is a folder, or a URL"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(inside, postgres, typed, told):
    said = inside.fails("sites", "--store", typed.format(port=postgres.port), "-v")

    assert told in said
    assert "PLANTED" not in said


@pytest.mark.parametrize("words", [["status"], ["show"], ["run", "--from"], ["worker", "--concurrency"]])
def test_a_url_in_the_wrong_place_is_repeated_without_its_password(inside, postgres, words, capsys):
    with suppress(SystemExit):
        main([*words, postgres.url("postgres")])

    said = capsys.readouterr().err
    assert f"admin@127.0.0.1:{postgres.port}" in said
    assert PASSWORD not in said


def test_a_url_is_never_taken_for_a_folder(inside, database):
    assert "goes in --store" in inside.fails("sites", "--out", database)


def test_without_the_extra_the_way_to_get_it_is_told(inside, database, monkeypatch):
    monkeypatch.setitem(sys.modules, "webmorph.runtime.log.postgres", None)

    assert "webmorph[postgres]" in inside.fails("sites", "--store", database)


def test_what_was_committed_outlives_a_crash_and_the_next_use_connects_anew(postgres, database, tmp_path):
    with Store(tmp_path, database).open("site") as log:
        lease = log.acquire()
        log.append(NOTE, lease=lease)
        with postgres.away(), pytest.raises(UnreachableError, match="All that was recorded is kept"):
            log.append(NOTE, lease=lease)

        log.append(NOTE, lease=lease)

        assert [entry.position for entry in log.read()] == [1, 2]
        assert log.is_held()


def test_an_append_whose_position_is_taken_is_not_dropped_in_silence(database, tmp_path):
    with Store(tmp_path, database).open("site") as log:
        log.append(NOTE)
        sql(database, "UPDATE sites SET head = 0")  # As if its tables came from two backups.

        with pytest.raises(StoreError):
            log.append(NOTE)


def test_a_process_that_stands_still_within_a_statement_loses_its_locks(database, tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "LEASE_SECONDS", 0)
    store, paused = Store(tmp_path, database), Connections(database)
    with store.open("site") as log:

        def stand_still():
            with paused.transaction() as db:
                db.execute("SELECT FROM sites FOR UPDATE")
                with db.cursor().copy("COPY events FROM STDIN"):
                    free = "SELECT id FROM sites FOR UPDATE SKIP LOCKED"
                    assert not sql(database, free)
                    eventually(lambda: store.queue.report(1) or sql(database, free))

        with pytest.raises(UnreachableError):
            stand_still()
        log.append(NOTE)

        assert len(list(log.read())) == 1
