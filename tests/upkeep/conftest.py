"""The nursery is studied once. Each test gets it as it then was, with a store of its own."""

import shutil
from contextlib import AsyncExitStack

import pytest

from tests.support.command import Command
from tests.support.server import serving
from tests.upkeep.nursery import Nursery
from webmorph.events.errors import CallError
from webmorph.projections.upkeep import Outcomes
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log import fold
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import registry_of
from webmorph.runtime.runs import discovery
from webmorph.runtime.runs.upkeep import upkeep_request
from webmorph.runtime.web.transport import Network

DIRECT = Network(proxies={})


@pytest.fixture(scope="session")
def studied_nursery(tmp_path_factory):
    with serving(Nursery()) as site:
        command = Command(tmp_path_factory.mktemp("nursery"))
        command.run(site.url, "--publish")
        yield site, command.store


@pytest.fixture
def site(studied_nursery, webmorph):
    site, store = studied_nursery
    shutil.copytree(store, webmorph.store)
    site.app, site.asked = Nursery(), []
    return site


class Served:
    def __init__(self, log, toolbox):
        self.log, self._toolbox = log, toolbox

    async def call(self, name, **arguments):
        return await self._toolbox.call(
            next(each for each in self._toolbox.published() if each.name == name), arguments
        )

    async def error(self, name, **arguments):
        with pytest.raises(CallError) as raised:
            await self.call(name, **arguments)
        return str(raised.value)

    def tool(self, name):
        return registry_of(self.log).find(name).current.tool

    def condition(self, name):
        return registry_of(self.log).health.of(self.tool(name).version)

    async def keep_up(self, *names, repairs="none"):
        """Each tool's outcome. Repairs are published."""
        request = upkeep_request(self.log, names, repairs)
        number = await discovery.keep_up(self.log, request, network=DIRECT, publishes=True)
        return fold(Outcomes(), self.log.read(run=number)).by_tool


@pytest.fixture
async def served(site, webmorph):
    store = Store(webmorph.store)
    async with AsyncExitStack() as stack:
        log = stack.enter_context(store.open(store.find(site.url)))
        yield Served(log, await stack.enter_async_context(open_toolbox(log, DIRECT)))
