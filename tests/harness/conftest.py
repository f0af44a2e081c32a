import json
import shutil
from contextlib import AsyncExitStack
from functools import partial

import pytest
import trio

from tests.discovery.conftest import Study
from tests.harness.kitchen import FINISH, kitchen
from tests.support.models import calls, model_server
from tests.support.server import serving
from webmorph.events.harness import Budget, ModelEngaged, Terms
from webmorph.events.settings import Settings
from webmorph.projections.consultation import Consultations
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.log import fold
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.log.store import Store, site_id
from webmorph.runtime.models import open_model
from webmorph.runtime.operator.operations import publish
from webmorph.runtime.runs import discovery
from webmorph.runtime.web.transport import Network

NETWORK = Network(proxies={})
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


def settings_for(site):
    return Settings(site.url, max_pages=8, delay=0, allow_private=True)


@pytest.fixture(scope="session")
def studied_once(tmp_path_factory):
    with serving(kitchen) as site:
        store = Store(tmp_path_factory.mktemp("kitchen"))
        with store.open(site_id(site.url)) as log:
            trio.run(partial(discovery.start, log, settings_for(site), network=NETWORK))
        yield site, store.folder


@pytest.fixture
def studied(studied_once, webmorph):
    """The kitchen, whose finished run without a model is in the test's own store. Nothing is published."""
    site, root = studied_once
    site.app, site.asked = kitchen, []
    shutil.copytree(root, webmorph.store)
    return site


@pytest.fixture
async def consult(studied, webmorph, serve):
    async with AsyncExitStack() as stack:

        async def run(*acts, script=None, wire="chat", app=kitchen, terms=None, afresh=False, **budget):
            """The acts are the calls of the first turn, and the second finishes. `afresh` crawls `app` first."""
            with model_server(wire, script or [calls(*acts), calls(FINISH)]) as server:
                terms = Terms(server.choice, Budget(**BUDGET | budget), **terms or {})
                if afresh:
                    site, log = serve(app), stack.enter_context(SqliteLog())
                    await discovery.start(
                        log, settings_for(site), network=NETWORK, engagement=ModelEngaged(terms=terms)
                    )
                else:
                    site, log = studied, stack.enter_context(Store(webmorph.store).open(site_id(studied.url)))
                    site.app = app
                    async with open_model(server.choice) as model:
                        await discovery.consult(log, terms, model, NETWORK)
            publish(log)
            return Consulted(site, log, await stack.enter_async_context(open_toolbox(log, NETWORK)), server)

        yield run
