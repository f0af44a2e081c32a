"""Fingerprints of a site's content."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path


def files(folder: Path, pattern: str = "*") -> str:
    """A digest of the names and bytes of the files under `folder`."""
    found = [(str(path), path.read_bytes()) for path in sorted(folder.rglob(pattern)) if path.is_file()]
    if not found:
        raise FileNotFoundError(f"no {pattern} under {folder}")
    return hashlib.sha256(repr(found).encode()).hexdigest()


def tables(database: Path, *names: str) -> str:
    """A digest of the rows of these SQLite tables."""
    with closing(sqlite3.connect(database)) as db:
        rows = [db.execute(f"select * from {name}").fetchall() for name in names]
    return hashlib.sha256(repr(rows).encode()).hexdigest()
