"""Starting, resuming and ending a run on the live site."""

from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext, suppress
from itertools import takewhile

import trio
from msgspec.structs import replace

from webmorph import __version__
from webmorph.actors.actor import Actor
from webmorph.actors.crawler import Crawler
from webmorph.actors.generator import Generator
from webmorph.actors.inspector import Inspector
from webmorph.actors.modeller import Modeller
from webmorph.actors.ports import Model
from webmorph.actors.prober import Prober
from webmorph.actors.validator import Validator
from webmorph.events.actions import ActionMissed, ActionRequested, Sighted
from webmorph.events.api import Candidate
from webmorph.events.base import Event
from webmorph.events.decisions import CandidateRequested
from webmorph.events.discovery import HostAdopted, SubjectDismissed, ToolGenerated
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.harness import ModelEngaged, ModelForgone, Terms
from webmorph.events.lifecycle import EvidenceSupplied, RunFinished, RunInterrupted, RunResumed, RunStarted
from webmorph.events.settings import Settings
from webmorph.events.upkeep import UpkeepRequested
from webmorph.projections.progress import Run
from webmorph.runtime.browser.chromium import Chromium
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.evidence import NO_EVIDENCE, Evidence
from webmorph.runtime.fence import Fence
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.models import open_model
from webmorph.runtime.operations import outcomes, publish, publish_repairs
from webmorph.runtime.policy import Policy
from webmorph.runtime.recording import NoModel, World
from webmorph.runtime.sessions.carrier import SignedOutError
from webmorph.runtime.supervisor import Supervisor
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network
from webmorph.runtime.workers import Workers

Watch = Callable[[Run], None]


def new_actors() -> list[Actor]:
    return [Crawler(), Inspector(), Prober(), Modeller(), Generator(), Validator()]


async def start(
    log: Log,
    settings: Settings,
    watch: Watch = lambda _: None,
    network: Network | None = None,
    *,
    credentials: CredentialFile | None = None,
    evidence: Evidence = NO_EVIDENCE,
    engagement: ModelEngaged | ModelForgone | None = None,
) -> int:
    """Returns the run's number. If cancelled, it leaves a run that `resume` takes up."""
    with _holding(log) as lease:
        number = max(outcomes(log).runs, default=0) + 1
        opening = [RunStarted(settings=settings, webmorph=__version__), *filter(None, [engagement]), *evidence.events]
        log.append(Batch(opening, "supervisor", number, blobs=evidence.blobs), lease=lease)
        await _carry_out(log, lease, number, watch, network, credentials)
    return number


async def keep_up(
    log: Log,
    request: UpkeepRequested,
    watch: Watch = lambda _: None,
    network: Network | None = None,
    *,
    publishes: bool = False,
    credentials: CredentialFile | None = None,
) -> int:
    """A run that revalidates or repairs, with the settings, hosts and files of the one that speaks for the site."""
    with _holding(log) as lease:
        progress = outcomes(log)
        standing, number = progress.standing, max(progress.runs) + 1
        assert standing, "a published tool comes from a run"
        settings = replace(standing.settings, publish=publishes, no_model=True)
        brought = log.read(run=standing.number, types=(HostAdopted, *[EvidenceSupplied] * bool(request.mendable)))
        started = RunStarted(settings=settings, webmorph=__version__, is_upkeep=True)
        log.append(Batch([started, *(entry.event for entry in brought), request], "supervisor", number), lease=lease)
        await _carry_out(log, lease, number, watch, network, credentials)
    return number


async def resume(
    log: Log,
    watch: Watch = lambda _: None,
    network: Network | None = None,
    *,
    credentials: CredentialFile | None = None,
) -> int:
    """Takes up the latest run. If that has finished already, there is nothing to do."""
    with _holding(log) as lease:
        run = outcomes(log).latest
        if run is None:
            raise WebMorphError("This site has no run to resume. Start one with `webmorph run URL`.")
        if run.status == "failed":
            raise WebMorphError(
                f"Run {run.number} has ended, so try again with `webmorph run`. It failed with {run.failure}"
            )
        if not run.is_over:
            _note(log, lease, run.number, RunResumed())
            await _carry_out(log, lease, run.number, watch, network, credentials)
    return run.number


async def try_candidate(
    log: Log, candidate: Candidate, network: Network | None = None, *, credentials: CredentialFile | None = None
) -> None:
    """Make and validate a tool of a candidate, within the run that listed it. That run stays finished throughout."""
    number = await _reopen(log, CandidateRequested(candidate=candidate), network, credentials)
    entries = list(log.read(run=number, types=(CandidateRequested, SubjectDismissed, ToolGenerated)))
    since = [entry.event for entry in takewhile(lambda each: each.actor != "operator", reversed(entries))]
    if not any(isinstance(event, ToolGenerated) and event.tool.name == candidate.name for event in since):
        reasons = (event.reason for event in since if isinstance(event, SubjectDismissed))
        raise WebMorphError(
            f"No tool could be made of {candidate.name}. {next(reasons, 'Its study kept failing; -v shows where.')} "
            """To try it with values of yours, add --input '{"name": "value"}'."""
        )


async def make_action(
    log: Log, action: Sighted, network: Network | None = None, *, credentials: CredentialFile | None = None
) -> None:
    """Make and rehearse its tool, within the run that listed it. Nothing is filled in or sent."""
    number = await _reopen(log, ActionRequested(action=action), network, credentials)
    *_, last = log.read(run=number, types=(ActionRequested, ActionMissed, ToolGenerated))
    if not isinstance(last.event, ToolGenerated):
        reason = (
            last.event.reason if isinstance(last.event, ActionMissed) else "Making it kept failing; -v shows where."
        )
        raise WebMorphError(f"No tool could be made of {action.name}. {reason}")


async def consult(
    log: Log, terms: Terms, agent: Model, network: Network | None = None, *, credentials: CredentialFile | None = None
) -> int:
    """Let an agent drive the harness within the run that speaks for the site, and return that run's number."""
    return await _reopen(log, ModelEngaged(terms=terms), network, credentials, agent)


async def _reopen(
    log: Log, request: Event, network: Network | None, credentials: CredentialFile | None, agent: Model | None = None
) -> int:
    with _holding(log) as lease:
        run = outcomes(log).studied
        if run is None or run.status != "finished":
            raise WebMorphError("This site has no finished run. Start one with `webmorph run URL`.")
        # Rounds end in order, so one that was interrupted is finished first.
        await _supervise(log, lease, run.number, lambda _: None, network, credentials)
        log.append(Batch([request], "operator", run.number), lease=lease)
        await _supervise(log, lease, run.number, lambda _: None, network, credentials, agent)
    return run.number


@contextmanager
def _holding(log: Log) -> Iterator[int]:
    lease = log.acquire()
    try:
        yield lease
    finally:
        log.release(lease)


def _note(log: Log, lease: int, run: int, event: Event) -> None:
    log.append(Batch([event], "supervisor", run), lease=lease)


async def _carry_out(
    log: Log, lease: int, number: int, watch: Watch, network: Network | None, credentials: CredentialFile | None
) -> None:
    try:
        await _supervise(log, lease, number, watch, network, credentials)
    except* (trio.Cancelled, KeyboardInterrupt, SignedOutError):  # From the supervisor's nursery, they come in a group.
        with suppress(StoreError):
            _note(log, lease, number, RunInterrupted())
        raise
    # Publishing comes first: after a crash between the two, resuming does both again.
    run = outcomes(log).runs[number]
    if run.settings.publish and run.is_upkeep:
        publish_repairs(log, number)
    elif run.settings.publish and not run.failure:
        publish(log)
    _note(log, lease, number, RunFinished())


async def _supervise(
    log: Log,
    lease: int,
    number: int,
    watch: Watch,
    network: Network | None,
    credentials: CredentialFile | None,
    agent: Model | None = None,
) -> None:
    run = outcomes(log).runs[number]
    fence = Fence()
    policy = Policy(run.settings, run.adopted, fence)
    async with (
        Workers() as read,
        HttpClient(policy, network, credentials) as web,
        Chromium(policy, web, network) as browser,
        nullcontext(agent) if agent else _model_of(log, number) as model,
    ):
        world = World(web, browser, policy.adopts, web.keyring.revealing, model)
        # Upkeep goes on, and finds each tool closed.
        with web.presence.throughout() if web.presence and not run.is_upkeep else nullcontext():
            await Supervisor(log, lease, number, new_actors(), lambda _: world, read, watch, fence.apply).supervise()


def _model_of(log: Log, number: int) -> AbstractAsyncContextManager[Model]:
    """An agent cannot be called back, so its work ends where it left off."""
    events = [entry.event for entry in log.read(run=number, types=(ModelEngaged,))]
    match events[-1:]:
        case [ModelEngaged(terms=terms)] if terms.model.provider != "agent":
            return open_model(terms.model)
    return nullcontext(NoModel())
