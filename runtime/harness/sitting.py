"""An agent's work on one site, from its briefing to its release."""

import structlog
import trio

from webmorph.events.dialogue import Result
from webmorph.events.errors import WebMorphError, first_of
from webmorph.events.harness import Budget, Terms
from webmorph.events.settings import Settings
from webmorph.projections.consultation import Consultation, Consultations
from webmorph.runtime.harness.agent import Agent
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.runs import discovery

PATIENCE_SECONDS = 45  # Many clients give up on a call after a minute.

diagnostics = structlog.get_logger()


class Sitting:
    def __init__(self, store: Store, site: str, terms: Terms, farewell: str) -> None:
        self.site = site
        self.budget = terms.budget  # What is left of it, once the sitting is over.
        self.is_owed = True  # The agent has yet to hear how its last call went.
        self.over = trio.Event()
        self._store, self._terms, self._farewell = store, terms, farewell
        self._agent = Agent()

    async def hold(self, settings: Settings | None) -> None:
        """With settings, a new run comes first. Whatever goes wrong is the agent's next news."""
        try:
            with self._store.open(self.site) as log:
                held = await self._consult(log, settings)
        except* Exception as errors:
            error = first_of(errors)
            diagnostics.debug("sitting failed", site=self.site, exc_info=error)
            self._agent.tell(str(error) if isinstance(error, WebMorphError) else f"WebMorph failed ({error!r}).", True)
        else:
            self.budget = Budget(*(max(0, each) for each in held.left))
            last = held.turns[-1].results if held.turns else []
            self._agent.tell("\n\n".join([*(each.text for each in last), f"{held.ending} {self._farewell}"]))
        finally:
            self.over.set()

    async def _consult(self, log: Log, settings: Settings | None) -> Consultation:
        credentials = self._store.credentials
        if settings:
            number = await discovery.start(log, settings, credentials=credentials)
            if failure := progress_of(log).runs[number].failure:
                raise WebMorphError(str(failure))
        elif (run := progress_of(log).standing) and not run.is_over:
            await discovery.resume(log, credentials=credentials)
        number = await discovery.consult(log, self._terms, self._agent, credentials=credentials)
        return fold(Consultations(), log.read(run=number)).held[-1]

    async def call(self, name: str, arguments: str) -> Result:
        if self.is_owed:
            return Result("", "Your last call has not been answered yet. Call `wait`, and then try again.", True)
        self.is_owed = True
        self._agent.call(name, arguments)
        return await self.wait()

    async def wait(self) -> Result:
        with trio.move_on_after(PATIENCE_SECONDS):
            news = await self._agent.news()
            self.is_owed = False
            return news
        return Result("", "WebMorph is still at work on the site. Call `wait` for the answer.")

    def leave(self) -> None:
        self._agent.leave()
