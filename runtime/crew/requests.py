"""Leaving work for the workers."""

from webmorph.events.queue import RunQueued, UpkeepScheduled
from webmorph.projections.agenda import AGENDA_EVENTS, Agenda
from webmorph.runtime.log import Batch, Log, fold


def agenda_of(log: Log) -> Agenda:
    return fold(Agenda(), log.read(types=AGENDA_EVENTS))


def enqueue(log: Log, request: RunQueued) -> None:
    """The very run that is waiting or under way is not asked for twice."""
    if (task := agenda_of(log).next) is None or task.request != request:
        log.append(Batch([request], "operator"))


def schedule(log: Log, request: UpkeepScheduled) -> None:
    """Repeating it does not put off the next turn."""
    present = agenda_of(log).schedule
    if request != (present.request if present else UpkeepScheduled(every=0)):
        log.append(Batch([request], "operator"))
