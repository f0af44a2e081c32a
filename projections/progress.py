"""How far each run has come."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from webmorph.events.base import Entry, Event
from webmorph.events.discovery import HostAdopted, PageFetched, SiteUnreachable, SourceProbed, ToolValidated
from webmorph.events.errors import Failure
from webmorph.events.harness import ModelTold
from webmorph.events.lifecycle import (
    BodiesPruned,
    ErrandFailed,
    ErrandRun,
    JobFailed,
    JobFinished,
    JobStarted,
    JobStumbled,
    RequestAnswered,
    RequestFailed,
    RunFinished,
    RunInterrupted,
    RunResumed,
    RunStarted,
)
from webmorph.events.settings import Settings
from webmorph.events.teaching import DemonstrationGiven
from webmorph.events.tool import PAGE_READER
from webmorph.events.transfer import ToolsSupplied
from webmorph.events.upkeep import ToolRevalidated

Status: TypeAlias = Literal["unfinished", "interrupted", "finished", "failed"]
JobId: TypeAlias = tuple[str, str]  # The actor, and its key for the job.

# Enough to tell each run's settings and status, for a reader that wants no more.
RUN_EVENTS = (
    RunStarted,
    RunInterrupted,
    RunResumed,
    RunFinished,
    SiteUnreachable,
    HostAdopted,
    ToolsSupplied,
    DemonstrationGiven,
    BodiesPruned,
)


@dataclass
class Run:
    number: int
    settings: Settings
    started: datetime
    updated: datetime
    is_upkeep: bool = False
    status: Status = "unfinished"
    failure: Failure | None = None
    adopted: list[str] = field(default_factory=list)
    imported_from: str = ""  # The name of the file that its tools came from. Such a run has no model of the site.
    taught: str = ""  # The name of the one tool that a person showed. Such a run has no model of the site either.
    is_pruned: bool = False
    has_briefed_model: bool = False
    requests: int = 0
    pages: int = 0
    sources: int = 0
    passed: set[str] = field(default_factory=set)
    attempts: Counter[JobId] = field(default_factory=Counter)
    stumbles: dict[JobId, list[str]] = field(default_factory=dict)
    in_flight: dict[JobId, None] = field(default_factory=dict)  # An ordered set.

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "failed")

    def apply(self, entry: Entry) -> None:
        event = entry.event
        if type(event) is BodiesPruned:
            self.is_pruned = True
            return
        if not self.is_over:  # A candidate may be tried much later.
            self.updated = entry.time
        match event:  # The commonest come first.
            case RequestAnswered():
                self.requests += 1
            case JobStarted():
                self.attempts[job := _job_of(entry)] += 1
                self.in_flight[job] = None
            case JobFinished() | JobFailed():
                self.in_flight.pop(_job_of(entry), None)
            case JobStumbled(reason=reason):
                self.stumbles.setdefault(job := _job_of(entry), []).append(reason)
                self.in_flight.pop(job, None)
            case _ if type(event) in RUN_EVENTS:
                self._follow_outcome(event)
            case _:
                self._count(event)

    def _follow_outcome(self, event: Event) -> None:
        match event:
            case RunInterrupted():
                self.status = "interrupted"
                self.attempts.subtract(self.in_flight.keys())
                self.in_flight.clear()
            case RunResumed():
                self.status = "unfinished"
                self.in_flight.clear()
            case RunFinished():
                self.status = "failed" if self.failure else "finished"
            case SiteUnreachable(failure=failure):
                self.failure = failure
            case HostAdopted(origin=origin):
                self.adopted.append(origin)
            case ToolsSupplied(name=name):
                self.imported_from = name
            case DemonstrationGiven(demonstration=shown):
                self.taught = shown.name

    def _count(self, event: Event) -> None:
        match event:
            case PageFetched():
                self.pages += 1
            case RequestFailed() | ErrandRun() | ErrandFailed(no_browser=False):
                self.requests += 1
            case SourceProbed():
                self.sources += 1
            case ToolValidated() | ToolRevalidated() as judged if judged.verdict.passed:
                self.passed |= {judged.version.tool} - {PAGE_READER}
            case ModelTold():
                self.has_briefed_model = True


def _job_of(entry: Entry) -> JobId:
    return entry.actor, entry.job or ""


class Progress:
    def __init__(self) -> None:
        self.runs: dict[int, Run] = {}

    def apply(self, entry: Entry) -> None:
        if entry.run is None:
            return
        if type(entry.event) is RunStarted:
            self.runs[entry.run] = Run(entry.run, entry.event.settings, entry.time, entry.time, entry.event.is_upkeep)
        elif entry.run in self.runs:
            self.runs[entry.run].apply(entry)

    @property
    def latest(self) -> Run | None:
        """Upkeep or a recording that has ended hides no study which awaits resuming."""
        runs = list(reversed(self.runs.values()))
        own = [run for run in runs if not run.is_upkeep or (run is runs[0] and not run.is_over)]
        return min(own, key=lambda run: bool(run.taught) and (run.is_over or run is not runs[0]), default=None)

    @property
    def standing(self) -> Run | None:
        """The run that speaks for the site: a later one that failed or was abandoned changes nothing."""
        return _foremost(self.runs.values())

    @property
    def studied(self) -> Run | None:
        """The run whose model of the site stands. A later import changes the tools and settings, and not that."""
        return _foremost(run for run in self.runs.values() if not (run.imported_from or run.taught))


def _foremost(runs: Iterable[Run]) -> Run | None:
    """A recording speaks for a site only if nothing else has finished."""

    def standing(run: Run) -> tuple[bool, bool, bool, int]:
        return run.status == "finished", run.status != "failed", not run.taught, run.number

    return max((run for run in runs if not run.is_upkeep), key=standing, default=None)
