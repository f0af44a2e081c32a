"""Starting, resuming and ending a run on the live site."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from webmorph.actors.ports import Model, Reader
from webmorph.events.actions import ActionMissed, ActionRequested, Sighted
from webmorph.events.api import Candidate
from webmorph.events.base import Event
from webmorph.events.decisions import CandidateRequested
from webmorph.events.discovery import SubjectDismissed, ToolGenerated
from webmorph.events.errors import WebMorphError
from webmorph.events.harness import ModelEngaged, ModelForgone, Terms
from webmorph.events.lifecycle import RunResumed
from webmorph.events.settings import Settings
from webmorph.events.upkeep import UpkeepRequested
from webmorph.runtime.credentials import CredentialFile
from webmorph.runtime.evidence import NO_EVIDENCE, Evidence
from webmorph.runtime.log import Batch, Log, holding
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.runs.runner import Runner
from webmorph.runtime.runs.runner import Watch as Watch
from webmorph.runtime.web.transport import Network


async def start(
    log: Log,
    settings: Settings,
    watch: Watch = lambda _: None,
    network: Network | None = None,
    *,
    credentials: CredentialFile | None = None,
    evidence: Evidence = NO_EVIDENCE,
    engagement: ModelEngaged | ModelForgone | None = None,
    read: Reader | None = None,
) -> int:
    """Returns the run's number. If cancelled, it leaves a run that `resume` takes up."""
    with _runner(log, network, credentials, read) as runner:
        number = runner.open_study(settings, engagement, evidence)
        await runner.carry_out(number, watch)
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
    """A run that revalidates or repairs."""
    with _runner(log, network, credentials) as runner:
        number = runner.open_upkeep(request, publishes)
        await runner.carry_out(number, watch)
    return number


async def resume(
    log: Log,
    watch: Watch = lambda _: None,
    network: Network | None = None,
    *,
    credentials: CredentialFile | None = None,
) -> int:
    """Takes up the latest run. If that has finished already, there is nothing to do."""
    with _runner(log, network, credentials) as runner:
        run = progress_of(log).latest
        if run is None:
            raise WebMorphError("This site has no run to resume. Start one with `webmorph run URL`.")
        if run.status == "failed":
            raise WebMorphError(
                f"Run {run.number} has ended, so try again with `webmorph run`. It failed with {run.failure}"
            )
        if not run.is_over:
            runner.note(run.number, RunResumed())
            await runner.carry_out(run.number, watch)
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
    with _runner(log, network, credentials) as runner:
        run = progress_of(log).studied
        if run is None or run.status != "finished":
            raise WebMorphError("This site has no finished run. Start one with `webmorph run URL`.")
        await runner.supervise(run.number)  # Rounds end in order, so one that was interrupted is finished first.
        log.append(Batch([request], "operator", run.number), lease=runner.lease)
        await runner.supervise(run.number, agent=agent)
    return run.number


@contextmanager
def _runner(
    log: Log, network: Network | None, credentials: CredentialFile | None, read: Reader | None = None
) -> Iterator[Runner]:
    with holding(log) as lease:
        yield Runner(log, lease, network, credentials, read)
