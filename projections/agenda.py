"""What a worker should do next for a site. The queue is this fold of every site's log."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from webmorph.events.base import Entry
from webmorph.events.lifecycle import RunResumed, RunStarted
from webmorph.events.queue import RunQueued, UpkeepScheduled, WorkEnded

AGENDA_EVENTS = (RunQueued, UpkeepScheduled, WorkEnded, RunStarted, RunResumed)


class Task(NamedTuple):
    request: RunQueued | UpkeepScheduled
    position: int  # Of the request.
    due: datetime
    run: int | None = None  # The one that a worker has started for it.

    @property
    def kind(self) -> Literal["run", "revalidate"]:
        return "run" if isinstance(self.request, RunQueued) else "revalidate"


class Agenda:
    def __init__(self) -> None:
        self.schedule: Task | None = None
        self.failure = ""  # Of the last task, unless someone has since run or resumed the site.
        self._waiting: Task | None = None
        self._begun: Task | None = None

    @property
    def next(self) -> Task | None:
        return self._waiting or self._begun or self.schedule

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case RunQueued() as request:
                self._waiting = Task(request, entry.position, entry.time)
            case UpkeepScheduled(every=every) as request:
                self.schedule = Task(request, entry.position, entry.time + timedelta(seconds=every)) if every else None
            case RunStarted(is_upkeep=is_upkeep):
                self._start(entry, is_upkeep)
            case RunResumed():
                self.failure = ""
            case WorkEnded(failure=failure):
                self._end(entry, failure)

    def _start(self, entry: Entry, is_upkeep: bool) -> None:
        if task := _cause_of(entry, self._waiting, self.schedule):
            self._begun = task._replace(run=entry.run)
            self._waiting = None if task is self._waiting else self._waiting
            return
        self.failure = ""
        # A run by hand takes the place of one that a worker left unfinished, but upkeep does not stand in for a study.
        if self._begun and (not is_upkeep or self._begun.kind == "revalidate"):
            self._begun = None

    def _end(self, entry: Entry, failure: str) -> None:
        self.failure, self._begun = failure, None
        if _cause_of(entry, self._waiting):  # It could not even start.
            self._waiting = None
        # Counted from the end, so that a site whose turn takes longer than its interval still gets a rest.
        if self.schedule and isinstance(request := self.schedule.request, UpkeepScheduled):
            self.schedule = self.schedule._replace(due=entry.time + timedelta(seconds=request.every))


def _cause_of(entry: Entry, *tasks: Task | None) -> Task | None:
    return next((task for task in tasks if task and task.position in entry.causes), None)
