import pytest

from tests.safety.internet import Internet


@pytest.fixture
def internet():
    return Internet()
