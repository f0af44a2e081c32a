from contextlib import asynccontextmanager

import pytest

from webmorph.events.settings import Settings
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.log.store import Store
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient

ACCESS = ("--session", "work", "--allow-private", "--delay", "0")


@pytest.fixture
def login(inside, tmp_path):
    """Gives the command's outcome, for a file with this text."""

    def login(url, text, *flags):
        (file := tmp_path / "saved").write_text(text)
        return inside("login", url, "--from", file, *ACCESS, *flags)

    return login


def cookies_txt(key):
    return f"# Netscape HTTP Cookie File\n\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tcrumb\t{key}\n"


@asynccontextmanager
async def signed_in(store, url, *others):
    policy = Policy(Settings(url, 1, 0, allow_origins=others, allow_private=True, session="work"))
    async with HttpClient(policy, None, Store(store).credentials) as web, Chromium(policy, web) as browser:
        yield web, browser
