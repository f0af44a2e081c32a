"""What surrounds a served call: its deadline, and faults of our own."""

import pytest
from msgspec.structs import replace

from tests.support.server import bookshop
from tests.system.aids import held
from webmorph.events.errors import CallError
from webmorph.events.program import Program
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import registry_of


@pytest.fixture
def log(webmorph, site):
    with Store(webmorph.store).open(site) as log:
        yield log


@pytest.fixture
def tool(log):
    return registry_of(log).find("list_books").current.tool


async def test_a_site_that_does_not_answer_gives_a_timeout(log, shop, tool):
    async with open_toolbox(log) as toolbox:
        with held(shop, at=1), pytest.raises(CallError, match=r"^TIMEOUT: "):
            await toolbox.call(replace(tool, timeout=0.1), {})


async def test_our_own_delay_does_not_count_against_the_site(log, shop, tool):
    shop.app = lambda asked: "User-agent: *\nCrawl-delay: 3" if asked.path == "/robots.txt" else bookshop(asked)

    async with open_toolbox(log) as toolbox:
        first = await toolbox.call(tool, {})
        assert await toolbox.call(replace(tool, timeout=2), {}) == first


async def test_a_fault_of_our_own_is_still_an_error_with_a_code(log, tool):
    async with open_toolbox(log) as toolbox:
        with pytest.raises(CallError, match=r"^RUNTIME_ERROR: "):
            await toolbox.call(replace(tool, program=Program(None)), {})
