import shutil
import sqlite3
import sys
from contextlib import closing
from typing import NamedTuple

import pytest

from tests.support.command import Command
from tests.support.server import Site, bookshop, serving
from tests.system.served import decide
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import publish


class Study(NamedTuple):
    site: Site
    command: Command
    report: dict
    requests: int


@pytest.fixture(scope="package", autouse=True)
def ordinary_python(tmp_path_factory):
    """Commands start as on a user's machine: with buffered output, and from cached bytecode, which is faster."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONUNBUFFERED", raising=False)
        if sys.dont_write_bytecode:
            patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(scope="package")
def study(tmp_path_factory, ordinary_python):
    """One unbroken run on the bookshop, with nothing published. Tests only read its store."""
    command = Command(tmp_path_factory.mktemp("study") / "store")
    with serving(bookshop) as site:
        yield Study(site, command, command.run(site.url), len(site.asked))


@pytest.fixture
def shop(study):
    """The studied site, as if nobody had visited it."""
    study.site.app = bookshop
    study.site.asked.clear()
    return study.site


@pytest.fixture
def site(study, shop, webmorph):
    """The bookshop's id, with a copy of the studied store in the test's own."""
    shutil.copytree(study.command.store, webmorph.store)
    return study.report["site"]


@pytest.fixture
def add(study, shop, tmp_path):
    """Puts the bookshop's log in the test's store, published, as if it were that site's and begun in that year."""

    def add(site, year=2020):
        draft = tmp_path / "draft"
        draft.mkdir(exist_ok=True)
        path = shutil.copy(
            Store(study.command.store).files.path_of(study.report["site"]), Store(draft).files.path_of(site)
        )
        decide(draft, site, publish)
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE events SET time = ? || substr(time, 5)", [year])
        return path.rename(tmp_path / path.name)

    return add


@pytest.fixture
def log():
    with SqliteLog() as log:
        yield log
