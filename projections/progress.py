"""How far each run has come."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, TypeAlias

from webmorph.events.base import Entry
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
OUTCOME_EVENTS = (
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
        if isinstance(entry.event, BodiesPruned):
            self.is_pruned = True
            return
        self.updated = self.updated if self.is_over else entry.time  # A candidate may be tried much later.
        self._follow_jobs(entry)
        self._count(entry)
        match entry.event:
            case RunInterrupted():
                self.status = "interrupted"
            case RunResumed():
                self.status = "unfinished"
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
            case ModelTold():
                self.has_briefed_model = True

    def _count(self, entry: Entry) -> None:
        match entry.event:
            case RequestAnswered() | RequestFailed() | ErrandRun() | ErrandFailed(no_browser=False):
                self.requests += 1
            case PageFetched():
                self.pages += 1
            case SourceProbed():
                self.sources += 1
            case ToolValidated() | ToolRevalidated() as judged if judged.verdict.passed:
                self.passed |= {judged.version.tool} - {PAGE_READER}

    def _follow_jobs(self, entry: Entry) -> None:
        job = (entry.actor, entry.job or "")
        match entry.event:
            case JobStarted():
                self.attempts[job] += 1
                self.in_flight[job] = None
            case JobStumbled(reason=reason):
                self.stumbles.setdefault(job, []).append(reason)
                self.in_flight.pop(job, None)
            case JobFinished() | JobFailed():
                self.in_flight.pop(job, None)
            case RunInterrupted():
                self.attempts.subtract(self.in_flight.keys())
                self.in_flight.clear()
            case RunResumed():
                self.in_flight.clear()


class Progress:
    def __init__(self) -> None:
        self.runs: dict[int, Run] = {}

    def apply(self, entry: Entry) -> None:
        if entry.run is None:
            return
        if isinstance(entry.event, RunStarted):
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
