"""Work that is left for any worker to take. A run that comes of it names the request as its cause."""

from webmorph.events.base import Event
from webmorph.events.harness import ModelEngaged, ModelForgone
from webmorph.events.settings import Settings


class RunQueued(Event, frozen=True, kw_only=True, tag="queue.run_requested"):
    """It replaces a request that no worker has taken yet."""

    settings: Settings
    engagement: ModelEngaged | ModelForgone


class UpkeepScheduled(Event, frozen=True, kw_only=True, tag="queue.upkeep_scheduled"):
    """It replaces the site's schedule."""

    every: float  # Seconds. 0 ends the schedule.
    repairs: bool = False


class WorkEnded(Event, frozen=True, kw_only=True, tag="queue.work_ended"):
    """A worker is done with the request that is its cause, or with one turn of that schedule."""

    failure: str = ""
