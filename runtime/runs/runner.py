"""One run, for whoever holds the site's lease: opening it, carrying it out and ending it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import dataclass

import trio
from msgspec.structs import replace

from webmorph import __version__
from webmorph.actors.actor import Actor
from webmorph.actors.crawler import Crawler
from webmorph.actors.generator import Generator
from webmorph.actors.inspector import Inspector
from webmorph.actors.modeller import Modeller
from webmorph.actors.ports import Model, Reader
from webmorph.actors.prober import Prober
from webmorph.actors.validator import Validator
from webmorph.events.base import Event, Positions
from webmorph.events.discovery import HostAdopted
from webmorph.events.errors import StoreError
from webmorph.events.harness import ModelEngaged, ModelForgone
from webmorph.events.lifecycle import EvidenceSupplied, RunFinished, RunInterrupted, RunStarted
from webmorph.events.settings import Settings
from webmorph.events.upkeep import UpkeepRequested
from webmorph.projections.progress import JobId, Run
from webmorph.runtime.browser.chromium import Chromium, Shelved
from webmorph.runtime.browser.shelf import Shelf
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.evidence import NO_EVIDENCE, Evidence
from webmorph.runtime.fence import Fence
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.models import open_model
from webmorph.runtime.operator.operations import progress_of, publish, publish_repairs
from webmorph.runtime.policy import Policy
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.runs.supervisor import Supervisor
from webmorph.runtime.runs.traffic import NoModel, World
from webmorph.runtime.sessions.carrier import SignedOutError
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.pacing import Pacer
from webmorph.runtime.web.transport import Network

Watch = Callable[[Run], None]


def new_actors() -> list[Actor]:
    return [Crawler(), Inspector(), Prober(), Modeller(), Generator(), Validator()]


@dataclass(frozen=True)
class Runner:
    log: Log
    lease: int
    network: Network | None = None
    credentials: CredentialFile | None = None
    read: Reader | None = None  # Several runs can share one.

    def open_study(
        self,
        settings: Settings,
        engagement: ModelEngaged | ModelForgone | None,
        evidence: Evidence = NO_EVIDENCE,
        causes: Positions = (),
    ) -> int:
        number = max(progress_of(self.log).runs, default=0) + 1
        opening = [RunStarted(settings=settings, webmorph=__version__), *filter(None, [engagement]), *evidence.events]
        self.log.append(Batch(opening, "supervisor", number, causes=causes, blobs=evidence.blobs), lease=self.lease)
        return number

    def open_upkeep(self, request: UpkeepRequested, publishes: bool, causes: Positions = ()) -> int:
        """With the settings, hosts and files of the run that speaks for the site."""
        progress = progress_of(self.log)
        standing, number = progress.standing, max(progress.runs) + 1
        assert standing, "a published tool comes from a run"
        settings = replace(standing.settings, publish=publishes, no_model=True)
        brought = self.log.read(run=standing.number, types=(HostAdopted, *[EvidenceSupplied] * bool(request.mendable)))
        started = RunStarted(settings=settings, webmorph=__version__, is_upkeep=True)
        opening = [started, *(entry.event for entry in brought), request]
        self.log.append(Batch(opening, "supervisor", number, causes=causes), lease=self.lease)
        return number

    def note(self, number: int, event: Event) -> None:
        self.log.append(Batch([event], "supervisor", number), lease=self.lease)

    async def carry_out(self, number: int, watch: Watch = lambda _: None) -> None:
        """If cancelled, it leaves a run that can be resumed."""
        try:
            await self.supervise(number, watch)
        except* (trio.Cancelled, KeyboardInterrupt, SignedOutError):  # From a nursery, they come in a group.
            with suppress(StoreError):
                self.note(number, RunInterrupted())
            raise
        # Publishing comes first: after a crash between the two, resuming does both again.
        run = progress_of(self.log).runs[number]
        if run.settings.publish and run.is_upkeep:
            publish_repairs(self.log, number)
        elif run.settings.publish and not run.failure:
            publish(self.log)
        self.note(number, RunFinished())

    async def supervise(self, number: int, watch: Watch = lambda _: None, agent: Model | None = None) -> None:
        run = progress_of(self.log).runs[number]
        fence = Fence()
        policy, pacer = Policy(run.settings, run.adopted, fence), Pacer.for_run(run.settings.delay, self.log.ledger)
        async with (
            nullcontext(self.read) if self.read else Readers() as read,
            HttpClient(policy, self.network, self.credentials, pacer) as web,
            Chromium(policy, web, self.network) as browser,
            nullcontext(agent) if agent else self._model_of(number) as model,
        ):
            common = Shelf()

            def world_for(job: JobId) -> World:
                # A verdict rests only on what the site sent while the tool was examined.
                shelf = Shelf() if job[0] == Validator.name else common
                return World(web, Shelved(browser, shelf), policy.adopts, web.keyring.revealing, model)

            supervisor = Supervisor(self.log, self.lease, number, new_actors(), world_for, read, watch, fence.apply)
            # Upkeep goes on, and finds each tool closed.
            with web.presence.throughout() if web.presence and not run.is_upkeep else nullcontext():
                await supervisor.supervise()

    def _model_of(self, number: int) -> AbstractAsyncContextManager[Model]:
        """An agent cannot be called back, so its work ends where it left off."""
        events = [entry.event for entry in self.log.read(run=number, types=(ModelEngaged,))]
        match events[-1:]:
            case [ModelEngaged(terms=terms)] if terms.model.provider != "agent":
                return open_model(terms.model)
        return nullcontext(NoModel())
