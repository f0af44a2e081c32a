import json
from contextlib import AsyncExitStack

import pytest

from tests.discovery.conftest import Study
from tests.harness.kitchen import FINISH, kitchen
from tests.support.models import calls, model_server
from webmorph.events.harness import Budget, ModelEngaged, Terms
from webmorph.events.settings import Settings
from webmorph.projections.consultation import Consultations
from webmorph.runtime import discovery
from webmorph.runtime.log import fold
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.toolbox import open_toolbox
from webmorph.runtime.web.transport import Network

# With one inspection, the model is not asked to choose pages.
BUDGET = {"turns": 30, "fetches": 30, "inspections": 1, "proposals": 20, "tokens": 10**6}


class Consulted(Study):
    """A finished run in which a scripted model took part, through a real SDK."""

    def __init__(self, site, log, toolbox, server):
        super().__init__(site, log, toolbox)
        self.heard = server.heard
        self.consultation = fold(Consultations(), log.read()).held[0]
        self.answers = [json.loads(result.text) for turn in self.consultation.turns for result in turn.results]

    @property
    def codes(self):
        """Of each answer: its outcome, the code of its error, or `read`."""
        return [each.get("outcome") or each.get("error", "read").partition(":")[0] for each in self.answers]


@pytest.fixture
async def consult(serve):
    async with AsyncExitStack() as stack:

        async def run(*acts, script=None, wire="chat", app=kitchen, terms=None, **budget):
            """The acts are the calls of the first turn, and the second finishes."""
            site, log, network = serve(app), stack.enter_context(SqliteLog()), Network(proxies={})
            settings = Settings(site.url, max_pages=8, delay=0, allow_private=True, publish=True)
            choosing = [calls(("choose_pages", {"urls": []}))] * ((BUDGET | budget)["inspections"] > 1)
            with model_server(wire, script or [*choosing, calls(*acts), calls(FINISH)]) as server:
                engaged = ModelEngaged(terms=Terms(server.choice, Budget(**BUDGET | budget), **terms or {}))
                await discovery.start(log, settings, network=network, engagement=engaged)
            return Consulted(site, log, await stack.enter_async_context(open_toolbox(log, network)), server)

        yield run
