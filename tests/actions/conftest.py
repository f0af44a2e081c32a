"""The guestbook is studied once, and its review form approved. Each test gets a store of its own."""

import shutil
from textwrap import dedent

import pytest

from tests.actions.guestbook import Guestbook
from tests.support.command import Command
from tests.support.server import serving


@pytest.fixture(scope="session")
def approved_guestbook(tmp_path_factory):
    with serving(Guestbook()) as site:
        command = Command(tmp_path_factory.mktemp("guestbook"))
        command.run(site.url, "--publish")
        command.succeeds("approve", site.url, "post_review")
        assert site.app.writes == []
        yield site, command.store


@pytest.fixture
def site(approved_guestbook, webmorph):
    site, store = approved_guestbook
    shutil.copytree(store, webmorph.store)
    site.app = Guestbook()
    return site


@pytest.fixture
def written(site, tmp_path):
    """Saves a workflow for the site. The line that names it comes last, so the others keep their numbers."""

    def write(text, name="flow.yaml"):
        path = tmp_path / name
        path.write_text(f"{dedent(text).strip()}\nsite: {site.url}\n")
        return path

    return write
