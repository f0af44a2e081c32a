import pytest

from tests.webmcp.twins import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
