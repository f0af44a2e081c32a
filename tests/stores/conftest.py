import sqlite3
from contextlib import closing

import pytest

from tests.support.postgres import sql
from webmorph.runtime.log.store import Store


@pytest.fixture(params=["folder", "postgres"])
def place(request, tmp_path):
    """What `--store` takes."""
    return request.getfixturevalue("database") if request.param == "postgres" else str(tmp_path / "store")


@pytest.fixture
def store(place, tmp_path):
    return Store(tmp_path / "store", place)


@pytest.fixture
def log(store):
    with store.open("site") as log:
        yield log


@pytest.fixture
def age_leases(store, place):
    """As if so many seconds had passed."""

    def by(seconds):
        if store.database:
            sql(place, "UPDATE sites SET expires = expires - make_interval(secs => %s)", [seconds])
        for site in store.files.sites():
            with closing(sqlite3.connect(store.files.path_of(site))) as db, db:
                db.execute("UPDATE lease SET expires = expires - ?", [seconds])

    return by
