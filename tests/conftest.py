import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

from tests.support.browsers import SpareBrowsers
from tests.support.command import Command
from tests.support.inside import Inside
from tests.support.postgres import running_postgres
from tests.support.readers import SpareReaders
from tests.support.server import serving
from webmorph.runtime import diagnostics
from webmorph.runtime.log.postgres import database_at

os.environ.pop("WEBMORPH_STORE", None)  # No test may reach the database of whoever runs it.
diagnostics.configure(verbose=False)
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def spare_readers():
    with closing(SpareReaders()) as readers:
        yield readers


@pytest.fixture(autouse=True)
def warm_readers(spare_readers):
    with spare_readers.lent():
        yield


@pytest.fixture(scope="session")
def spare_browsers():
    with closing(SpareBrowsers()) as browsers:
        yield browsers


@pytest.fixture(autouse=True)
def warm_browsers(spare_browsers):
    with spare_browsers.lent():
        yield


@pytest.fixture
def serve():
    """Starts sites that end with the test."""
    with ExitStack() as sites:
        yield lambda app, **options: sites.enter_context(serving(app, **options))


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def database(postgres):
    """The URL of an empty one."""
    url = postgres.new_database()
    yield url
    database_at(url).close()
    postgres.drop_database(url)


@pytest.fixture
def webmorph(tmp_path):
    return Command(tmp_path / "store")


@pytest.fixture
def inside(webmorph, monkeypatch):
    """On the same store as `webmorph`, and with its environment."""
    for name in os.environ.keys() - webmorph.env.keys():
        monkeypatch.delenv(name)
    monkeypatch.setenv("WEBMORPH_HOME", str(webmorph.store))
    return Inside(webmorph.store)
