"""What is particular to a log in a file: its processes, its modes, and what a bad file gives."""

import os
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from tests.system.aids import ending
from webmorph.events.base import digest_of
from webmorph.events.errors import StoreError
from webmorph.events.lifecycle import ActorSettled, JobFinished, JobStarted, RunFinished
from webmorph.runtime.log import LEASE_SECONDS, Batch
from webmorph.runtime.log.sqlite import FORMAT_VERSION, SqliteLog
from webmorph.runtime.log.store import Store

NOTE = Batch([RunFinished()], "supervisor", 1)
HOLDER = """
import pathlib, sys
from webmorph.runtime.log.sqlite import SqliteLog
print(SqliteLog(pathlib.Path(sys.argv[1])).acquire(), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "site.sqlite"
    with SqliteLog(path) as log:
        log.append(Batch([RunFinished()], "supervisor", 1, blobs={"digest": b"page"}))
    return path


@pytest.fixture
def pass_time(monkeypatch):
    def by(seconds):
        later = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: later)

    return by


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def test_a_batch_that_fails_in_its_last_write_leaves_nothing(path):
    tamper(path, "CREATE TRIGGER fail BEFORE INSERT ON blobs BEGIN SELECT RAISE(FAIL, 'no room'); END")

    with SqliteLog(path) as log:
        with pytest.raises(StoreError, match="no room"):
            log.append(Batch([ActorSettled(), JobFinished()], "crawler", 1, "settle", blobs={"new": b"page"}))
        log.append(NOTE)

        assert [(entry.position, entry.event) for entry in log.read()] == [(1, RunFinished()), (2, RunFinished())]


def test_writers_that_create_one_log_together_lose_and_interleave_nothing(tmp_path):
    together = Barrier(4)

    def write(path):
        together.wait()
        with SqliteLog(path) as log:
            log.append(Batch([JobStarted(attempt=n) for n in range(10)], "writer"))

    for path in (tmp_path / f"{number}.sqlite" for number in range(60)):  # They collide only now and then.
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(write, [path] * 4))

        with SqliteLog(path) as log, closing(sqlite3.connect(path)) as db:
            assert [entry.event.attempt for entry in log.read()] == list(range(10)) * 4
            assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize("flags", [pytest.param(0, id="reaped"), pytest.param(os.WNOWAIT, id="a zombie")])
def test_a_dead_holder_is_taken_over_at_once(path, flags):
    holder = subprocess.Popen([sys.executable, "-c", HOLDER, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with ending(holder), SqliteLog(path) as log:
        lease = int(holder.stdout.readline())
        assert log.is_held()

        holder.kill()
        os.waitid(os.P_PID, holder.pid, os.WEXITED | flags)

        assert log.acquire() > lease


def test_a_holder_on_another_host_is_trusted_until_its_lease_ends(path, pass_time):
    tamper(path, f"UPDATE lease SET host = 'elsewhere', pid = {2**30}, expires = {time.time() + LEASE_SECONDS}")

    with SqliteLog(path) as log:
        assert log.is_held()
        pass_time(LEASE_SECONDS + 1)
        assert not log.is_held()


def test_a_page_is_stored_once_and_compressed(tmp_path):
    body = b"<li>the same again</li>\xff" * 50_000
    with SqliteLog(tmp_path / "site.sqlite") as log:
        for _ in range(2):
            log.append(Batch([], "crawler", 1, blobs={digest_of(body): body}))

        assert log.blob(digest_of(body)) == body
        with pytest.raises(StoreError, match="lacks a page"):
            log.blob("unknown")

    assert [file.name for file in tmp_path.iterdir()] == ["site.sqlite"]
    assert (tmp_path / "site.sqlite").stat().st_size < len(body) / 10


def test_the_store_and_all_its_files_are_for_the_owner_only(tmp_path):
    store = Store(tmp_path / "store")
    with store.open("site") as log:
        log.append(NOTE)
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in (store.folder, *store.folder.iterdir())}

    assert modes == {"store": 0o700, "site.sqlite": 0o600, "site.sqlite-wal": 0o600, "site.sqlite-shm": 0o600}


def test_a_log_of_a_newer_format_asks_for_an_upgrade(path):
    tamper(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")

    with pytest.raises(StoreError, match="Upgrade"):
        SqliteLog(path)


@pytest.mark.parametrize("version", [0, 1, 7])
def test_the_database_of_another_program_is_refused_and_left_untouched(tmp_path, version):
    path = tmp_path / "accounts.sqlite"
    tamper(path, f"CREATE TABLE accounts (name); PRAGMA user_version = {version}")
    before = path.read_bytes()

    with pytest.raises(StoreError, match="no WebMorph log"):
        SqliteLog(path)

    assert path.read_bytes() == before


def read_all(path):
    with SqliteLog(path) as log:
        return list(log.read()), log.blob("digest"), log.is_held()


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"Dear diary" * 100, id="no database"),
        pytest.param(lambda data: data[: len(data) // 3], id="cut short"),
        pytest.param(lambda data: data[:4096] + b"\xaa" * (len(data) - 4096), id="overwritten"),
    ],
)
def test_a_damaged_file_is_named_with_the_way_out(path, damage):
    path.write_bytes(damage(path.read_bytes()))

    with pytest.raises(StoreError, match=r"site\.sqlite.*damaged.*Restore"):
        read_all(path)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE events SET time = 'noon'",
        "UPDATE events SET causes = '[1'",
        "UPDATE events SET version = 'one'",
        "UPDATE events SET data = '{'",
        "UPDATE events SET data = CAST(x'7bff' AS TEXT)",
        "UPDATE events SET position = position + 1000",
        "UPDATE blobs SET data = x'0102'",
        "DROP TABLE blobs",
        "DELETE FROM lease",
    ],
)
def test_a_damaged_row_is_a_foreseen_error(path, change):
    tamper(path, change)

    with pytest.raises(StoreError, match=r"damaged.*Restore"):
        read_all(path)
