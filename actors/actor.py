"""What every actor is: `apply` remembers, `due` decides, and only `perform` touches the world."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from webmorph.actors.ports import Ports
from webmorph.events.actions import ActionScanned
from webmorph.events.base import Entry, Event, Positions
from webmorph.events.decisions import CandidateRequested
from webmorph.events.discovery import CapabilityModelled, HostAdopted
from webmorph.events.lifecycle import ActorSettled, JobFailed, JobFinished, RunStarted
from webmorph.events.settings import Scope, Settings
from webmorph.events.teaching import DemonstrationGiven
from webmorph.events.transfer import ToolsSupplied

ActorName: TypeAlias = Literal["crawler", "inspector", "prober", "modeller", "generator", "validator"]


@dataclass(frozen=True)
class Job:
    """A piece of work whose events commit together, once."""

    key: str  # Derived from content, and unique among the actor's jobs in a run.
    work: Callable[[Ports], Awaitable[Sequence[Event]]]
    causes: Positions = ()
    otherwise: tuple[Event, ...] = ()  # Logged if the job fails for good, so that nobody waits for it.


class Actor(ABC):
    """One actor's part in one run. Replay calls `apply` alone; resume is replay, then whatever is still due."""

    name: ClassVar[ActorName]
    settings: Settings  # Every run's first event sets it.
    is_upkeep = False

    def __init__(self) -> None:
        self._ended: set[str] = set()
        self._settled: dict[str, int] = {}
        self.adopted: list[str] = []  # Origins that are the site's, though the operator did not type them.
        self.is_importing = False  # The run's tools come from a file, so the site is not studied.
        self.is_taught = False  # A person has shown one job, and only that is studied.
        self.round = 0  # Each candidate that the operator asks for opens another, and so does a model's capability.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted(settings=settings, is_upkeep=is_upkeep):
                self.settings, self.is_upkeep = settings, is_upkeep
            case JobFinished() | JobFailed() if entry.actor == self.name and entry.job:
                self._ended.add(entry.job)
            case HostAdopted(origin=origin):
                self.adopted.append(origin)
            case ToolsSupplied():
                self.is_importing = True
            case DemonstrationGiven():
                self.is_taught = True
            case ActorSettled():
                self._settled[entry.actor] = entry.position
            case CandidateRequested():
                self._open_round("prober", "modeller", "generator", "validator")
            case CapabilityModelled() | ActionScanned() if self.settled("modeller"):
                self._open_round("generator", "validator")
        self.remember(entry)

    def _open_round(self, *actors: ActorName) -> None:
        self.round += 1
        self._settled = {actor: at for actor, at in self._settled.items() if actor not in actors}

    @property
    def scope(self) -> Scope:
        return Scope.typed_in(self.settings).including(*self.adopted)

    def in_round(self, key: str) -> str:
        """A job's key, which a later round may use again."""
        return _in_round(key, self.round)

    def settled(self, actor: ActorName) -> int:
        """The position at which an actor said that it had settled; 0 if it has not."""
        return self._settled.get(actor, 0)

    def due(self) -> list[Job]:
        """The jobs of the first stage that has any left."""
        for stage in [self.afterwards()] if self.settled(self.name) else self.stages():
            if waiting := [job for job in stage if job.key not in self._ended]:
                return waiting
        return []

    async def perform(self, job: Job, ports: Ports) -> Sequence[Event]:
        return await job.work(ports)

    @abstractmethod
    def remember(self, entry: Entry) -> None:
        """Fold one entry of the run into the actor's state."""

    @abstractmethod
    def stages(self) -> Iterator[Sequence[Job]]:
        """The actor's work, as far as it can be known yet.

        The generator is resumed only when every job of the stage before has ended, so it may rely on their events.
        It must be pure, and independent of the order in which one stage's jobs ended.
        """

    def afterwards(self) -> Sequence[Job]:
        """Its work for a language model or the operator, which begins when every actor has settled. It must be pure."""
        return ()


def announce(key: str, event: Event, causes: Positions = ()) -> Job:
    """A job that only states a fact."""

    async def work(_: Ports) -> Sequence[Event]:
        return [event]

    return Job(key, work, causes, otherwise=(event,))


def settle(round_: int = 0) -> Job:
    return announce(_in_round("settle", round_), ActorSettled())


def _in_round(key: str, round_: int) -> str:
    return f"{key} in round {round_}" if round_ else key
