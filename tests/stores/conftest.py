import sqlite3
from contextlib import closing
from typing import NamedTuple

import pytest

from tests.support.command import Command
from tests.support.postgres import sql
from tests.support.server import Site, bookshop, serving
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.copying import copy_site

in_postgres = pytest.mark.parametrize("place", ["postgres"], indirect=True)
in_a_folder = pytest.mark.parametrize("place", ["folder"], indirect=True)


class Studied(NamedTuple):
    shop: Site
    site: str
    store: Store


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


@pytest.fixture
def on_store(inside, webmorph, place, monkeypatch):
    """`inside`, with `WEBMORPH_STORE` set for it and for `webmorph`. No site here needs a browser."""
    for name, value in {"WEBMORPH_STORE": place, "WEBMORPH_BROWSER": "none"}.items():
        monkeypatch.setenv(name, value)
        webmorph.env[name] = value
    return inside


@pytest.fixture(scope="package")
def studied(tmp_path_factory):
    """The bookshop, and a folder with one unbroken and published run on it. Tests only read that."""
    command = Command(tmp_path_factory.mktemp("studied"))
    command.env["WEBMORPH_BROWSER"] = "none"
    with serving(bookshop) as shop:
        yield Studied(shop, command.run(shop.url, "--publish")["site"], Store(command.store))


@pytest.fixture
def shop(studied):
    studied.shop.app = bookshop
    studied.shop.asked.clear()
    return studied.shop


@pytest.fixture
def site(studied, shop, store):
    """The bookshop's id, once the test's store has its log."""
    copy_site(studied.site, studied.store, store)
    return studied.site
