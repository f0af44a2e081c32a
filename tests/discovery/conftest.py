from contextlib import AsyncExitStack

import pytest

from webmorph.events.errors import CallError
from webmorph.events.settings import Settings
from webmorph.events.tool import OWN_INPUTS, PAGE_READER
from webmorph.projections.website import Website
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log import fold
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.operator.operations import registry_of
from webmorph.runtime.runs import discovery
from webmorph.runtime.web.transport import Network


class Study:
    """A finished run on a live site, and the calls that its tools can make."""

    def __init__(self, site, log, toolbox):
        self.site = site
        self.log = log
        self.website = fold(Website(), log.read())
        self.registry = registry_of(log)
        self.gaps = {gap.kind: gap for gap in self.website.gaps}
        self.served = {tool.name: tool for tool in toolbox.published()}
        self.tools = {name: tool for name, tool in self.served.items() if name != PAGE_READER}  # The site's own.
        self._toolbox = toolbox

    def inputs(self, name):
        """Less those that only trim an answer."""
        properties = self.served[name].input_schema["properties"]
        return {key: schema for key, schema in properties.items() if key not in OWN_INPUTS - {"cursor"}}

    def failed_checks(self, name):
        return [check.name for check in self.registry.find(name).latest.verdict.failures]

    async def call(self, name, **arguments):
        return await self._toolbox.call(self.served[name], arguments)

    async def error(self, name, **arguments):
        with pytest.raises(CallError) as raised:
            await self.call(name, **arguments)
        return str(raised.value)

    async def pages(self, name, **arguments):
        results = [await self.call(name, **arguments)]
        while cursor := results[-1]["next_cursor"]:
            results.append(await self.call(name, **arguments, cursor=cursor))
        return results

    async def titles(self, name, **arguments):
        """Of every page."""
        return [item["title"] for result in await self.pages(name, **arguments) for item in result["items"]]


@pytest.fixture
async def study(serve):
    async with AsyncExitStack() as stack:

        async def run(app, path="/", url=None, network_to=lambda _: Network(proxies={}), **settings):
            site, log = serve(app), stack.enter_context(SqliteLog())
            network = network_to(site)
            settings = {"max_pages": 50, "delay": 0, "allow_private": True, "publish": True} | settings
            await discovery.start(log, Settings(url or site.origin + path, **settings), network=network)
            return Study(site, log, await stack.enter_async_context(open_toolbox(log, network)))

        yield run
