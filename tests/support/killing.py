"""Killing a run with SIGKILL wherever it happens to be, and resuming it."""

import sqlite3
import subprocess
import time
from contextlib import closing, suppress

from tests.support.command import LOOPBACK_FLAGS
from webmorph.runtime.log.portable import bodies_of
from webmorph.runtime.log.sqlite import SqliteLog

FLAGS = (*LOOPBACK_FLAGS, "--no-model")
_LONGEST_LAG = 0.02  # Seconds, so that a kill does not always come just after a commit.


def committed(webmorph, after=0):
    """The rows that another process can see."""
    for path in webmorph.store.glob("*.sqlite"):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            return db.execute("SELECT * FROM events WHERE position > ? ORDER BY position", [after]).fetchall()
    return []


def _going_on(webmorph, url):
    """A run that was killed before its first commit has not begun."""
    return ("resume", url) if committed(webmorph) else ("run", url, *FLAGS)


def kill_at(webmorph, url, position, chance):
    """Soon after the log has come that far. Gives the rows that it had by then, or None if the run ended first."""
    seen = []
    with webmorph.start(*_going_on(webmorph, url), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (len(seen) >= position and any(webmorph.store.glob("*.sqlite"))):
            time.sleep(0.005)
            seen += committed(webmorph, len(seen))
        time.sleep(chance.uniform(0, _LONGEST_LAG))
        seen += committed(webmorph, len(seen))
        process.kill()
        said = process.communicate(timeout=60)[1]  # Its workers share this pipe, so they have ended too.
    assert process.returncode <= 0, said
    return seen if process.returncode else None


def finish(webmorph, url, seen):
    """The run's report. Each of `seen` must still be how the log begins, and every page that it names be there."""
    report = webmorph.json(*_going_on(webmorph, url))
    rows = committed(webmorph)
    assert all(rows[: len(each)] == each for each in seen), "a committed event was lost"
    assert [row[0] for row in rows] == list(range(1, len(rows) + 1))
    [path] = webmorph.store.glob("*.sqlite")
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with SqliteLog(path) as log:
        assert {digest for entry in log.read() for digest in bodies_of(entry.event)} <= log.blob_sizes().keys()
    return report
