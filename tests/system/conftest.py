import shutil
import sys
from typing import NamedTuple

import pytest

from tests.support.command import Command
from tests.support.server import Site, bookshop, serving
from webmorph.runtime.log.sqlite import SqliteLog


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
def log():
    with SqliteLog() as log:
        yield log
