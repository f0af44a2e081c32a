"""The generator makes a tool of each capability, and says what is left without one."""

from collections.abc import Iterator, Sequence

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.generator.gaps import Shortfalls
from webmorph.actors.generator.tools import make_tools
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import CapabilityModelled, GapFound, ToolGenerated, ToolValidated
from webmorph.events.model import Capability
from webmorph.events.tool import Verdict


class Generator(Actor):
    name = "generator"

    def __init__(self) -> None:
        super().__init__()
        self._capabilities: dict[str, tuple[Capability, int]] = {}
        self._unjudged = 0
        self._verdicts: dict[str, list[tuple[Verdict, int]]] = {}
        self._shortfalls = Shortfalls()

    def remember(self, entry: Entry) -> None:
        self._shortfalls.apply(entry)
        match entry.event:
            case CapabilityModelled(capability=capability):
                self._capabilities[capability.name] = (capability, entry.position)
            case ToolGenerated():
                self._unjudged += 1
            case ToolValidated(version=version, verdict=verdict):
                self._unjudged -= 1
                self._verdicts.setdefault(version.tool, []).append((verdict, entry.position))

    def stages(self) -> Iterator[Sequence[Job]]:
        if not self.settled("modeller"):
            return
        yield [self._making(name) for name in self._capabilities]
        firsts = {name: verdicts[0] for name, verdicts in sorted(self._verdicts.items())}
        yield [
            self._making(name, verdict.inert_inputs, at)
            for name, (verdict, at) in firsts.items()
            if verdict.inert_inputs
        ]
        if not self._unjudged:
            yield [Job("gaps", self._report_gaps, (self.settled("modeller"),))]
            yield [settle()]

    def _making(self, name: str, without: Sequence[str] = (), verdict_at: int = 0) -> Job:
        capability, position = self._capabilities[name]
        kin = [other for other, _ in self._capabilities.values() if other.entity == capability.entity]

        async def work(_: Ports) -> Sequence[Event]:
            return [
                ToolGenerated(tool=tool, trials=trials, basis="verdict" if without else "capability")
                for tool, trials in make_tools(capability, kin, without)
            ]

        return (
            Job(f"remake {name}", work, (position, verdict_at)) if without else Job(f"make {name}", work, (position,))
        )

    async def _report_gaps(self, _: Ports) -> Sequence[Event]:
        return [GapFound(gap=gap) for gap in self._shortfalls.gaps(self.settings)]
