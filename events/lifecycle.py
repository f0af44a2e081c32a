"""Events of the run itself: its start and end, its jobs and its traffic."""

from typing import Literal

from webmorph.events.base import Event
from webmorph.events.browser import Errand, Exchange, Snapshot
from webmorph.events.errors import Failure
from webmorph.events.http import Request, Response
from webmorph.events.settings import Settings


class RunStarted(Event, frozen=True, kw_only=True, tag="run.started"):
    settings: Settings
    webmorph: str  # The version that ran.
    is_upkeep: bool = False  # It revalidates or repairs published tools, and never speaks for the site.


class EvidenceSupplied(Event, frozen=True, kw_only=True, tag="evidence.supplied"):
    """A file of the operator's, redacted and scoped. It commits with the start of its run.

    A description is one exchange, as if the start URL had answered with it.
    """

    kind: Literal["har", "openapi"]
    name: str  # The file's, without its folder.
    exchanges: tuple[Exchange, ...]


class RunInterrupted(Event, frozen=True, kw_only=True, tag="run.interrupted"):
    """The operator stopped the run, so its jobs in flight lose no attempt."""


class RunResumed(Event, frozen=True, kw_only=True, tag="run.resumed"):
    """A supervisor took up a run that had not ended."""


class RunFinished(Event, frozen=True, kw_only=True, tag="run.finished"):
    """Nothing is due, in flight or awaiting a retry."""


class JobStarted(Event, frozen=True, kw_only=True, tag="job.started"):
    """Logged before the job touches the world, so that a crash still counts as an attempt."""

    attempt: int


class JobStumbled(Event, frozen=True, kw_only=True, tag="job.stumbled"):
    """An attempt raised an error."""

    reason: str


class JobFinished(Event, frozen=True, kw_only=True, tag="job.finished"):
    """Commits together with the job's own events."""


class JobFailed(Event, frozen=True, kw_only=True, tag="job.failed"):
    """The job has used up its attempts, and the run goes on without it."""

    reason: str


class ActorSettled(Event, frozen=True, kw_only=True, tag="actor.settled"):
    """The actor has said all that it will, so others may conclude from it."""


class RequestAnswered(Event, frozen=True, kw_only=True, tag="request.answered"):
    request: Request
    response: Response


class RequestFailed(Event, frozen=True, kw_only=True, tag="request.failed"):
    """The policy refused the request, or the site gave no usable answer."""

    request: Request
    failure: Failure


class ErrandRun(Event, frozen=True, kw_only=True, tag="errand.run"):
    """A browser did what it was asked."""

    errand: Errand
    snapshots: tuple[Snapshot, ...]


class ErrandFailed(Event, frozen=True, kw_only=True, tag="errand.failed"):
    errand: Errand
    failure: Failure
    no_browser: bool = False


class BodiesPruned(Event, frozen=True, kw_only=True, tag="bodies.pruned"):
    """The operator dropped this run's pages, but for those that a kept run has too. Its events all stay."""


# Most of a log. They tell only how far a run has come, so the other folds look no further.
ROUTINE_EVENTS = frozenset({JobStarted, JobFinished, RequestAnswered})
