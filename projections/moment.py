"""A site as it stood at one entry of its log."""

from collections import Counter, deque
from dataclasses import dataclass, field

from webmorph.events.base import Entry
from webmorph.events.discovery import PageFetched
from webmorph.events.lifecycle import ROUTINE_EVENTS, ActorSettled, JobFailed, JobFinished, JobStarted, RunStarted
from webmorph.projections.progress import Progress
from webmorph.projections.registry import Registry
from webmorph.projections.website import Website

_RECENT_PAGES = 12


@dataclass
class Activity:
    """Of the actors in one run."""

    jobs_done: Counter[str] = field(default_factory=Counter)
    settled: set[str] = field(default_factory=set)
    pages: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=_RECENT_PAGES))  # Status and URL.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case JobStarted():
                self.settled.discard(entry.actor)  # Another round may follow.
            case JobFinished() | JobFailed():
                self.jobs_done[entry.actor] += 1
            case ActorSettled():
                self.settled.add(entry.actor)
            case PageFetched(response=response):
                self.pages.append((response.status, response.url))


class Moment:
    def __init__(self) -> None:
        self.position = 0
        self.progress, self.registry = Progress(), Registry()
        self.activities: dict[int, Activity] = {}
        self._websites: dict[int, Website] = {}

    def apply(self, entry: Entry) -> None:
        self.position = entry.position
        if isinstance(entry.event, RunStarted) and entry.run:
            self._begin(entry.run)
        self.progress.apply(entry)
        if activity := self.activities.get(entry.run or 0):
            activity.apply(entry)
        if type(entry.event) in ROUTINE_EVENTS:
            return
        self.registry.apply(entry)
        if website := self._websites.get(entry.run or 0):
            website.apply(entry)

    def _begin(self, number: int) -> None:
        """Models are large, and one that a finished run has replaced will never stand again."""
        studied = self.progress.studied
        oldest = studied.number if studied and studied.status == "finished" else 0
        self._websites = {run: website for run, website in self._websites.items() if run >= oldest}
        self._websites[number], self.activities[number] = Website(), Activity()

    @property
    def website(self) -> Website:
        """The model that stands."""
        run = self.progress.studied or self.progress.standing
        return self._websites[run.number] if run else Website()
