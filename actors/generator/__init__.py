"""The generator makes a tool of each capability, and says what is left without one."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.generator.action_tools import shown_tool, sighted_tool
from webmorph.actors.generator.gaps import Shortfalls
from webmorph.actors.generator.importing import imported
from webmorph.actors.generator.making import made_of
from webmorph.actors.generator.page_reader import PageReader
from webmorph.actors.generator.repair import Repairs
from webmorph.actors.generator.screening import InstructingError
from webmorph.actors.ports import Ports
from webmorph.events.actions import ActionScanned, Sighted
from webmorph.events.base import Entry, Event, Positions
from webmorph.events.browser import Widget
from webmorph.events.discovery import Basis, CapabilityModelled, GapFound, ToolGenerated, ToolValidated
from webmorph.events.harness import EntityRenamed
from webmorph.events.model import Capability, Gap
from webmorph.events.teaching import ActionShown
from webmorph.events.tool import Verdict
from webmorph.events.transfer import ToolsSupplied
from webmorph.events.upkeep import RepairDrafted


class Generator(Actor):
    name = "generator"

    def __init__(self) -> None:
        super().__init__()
        self._capabilities: dict[str, tuple[Capability, int]] = {}
        self._makers: dict[str, str] = {}  # The job that made each tool which awaits its verdict.
        self._verdicts: dict[tuple[str, str], tuple[Verdict, int]] = {}  # By job and tool.
        self._shortfalls = Shortfalls()
        self._imports: list[Job] = []
        self._actions: list[Job] = []
        self._repairs = Repairs()
        self._page_reader = PageReader()

    def remember(self, entry: Entry) -> None:
        if self.is_upkeep:
            self._repairs.apply(entry)
            return
        self._shortfalls.apply(entry)
        self._page_reader.apply(entry)
        match entry.event:
            case CapabilityModelled(capability=capability):
                self._capabilities[self.in_round(capability.name)] = (capability, entry.position)
            case ActionScanned(action=action, widget=widget):
                work = partial(_make_action, action, widget)
                self._actions.append(Job(self.in_round(f"make {action.name}"), work, (entry.position,)))
            case ActionShown() as shown:
                work = partial(_make_shown_action, shown, entry.position)
                self._actions.append(Job(f"make {shown.name}", work, (entry.position,)))
            case EntityRenamed(entity=entity, name=name):
                own = {key: pair for key, pair in self._capabilities.items() if pair[0].entity == entity}
                self._capabilities |= {key: (replace(each, entity=name), at) for key, (each, at) in own.items()}
            case ToolsSupplied(tools=tools) as file:
                self._imports = [
                    Job(f"import tools[{index}]", partial(self._import, file, index), (entry.position,))
                    for index in range(len(tools))
                ]
            case ToolGenerated(tool=tool):
                self._makers[tool.name] = entry.job or ""
            case ToolValidated(version=version, verdict=verdict):
                self._verdicts[self._makers.pop(version.tool, ""), version.tool] = (verdict, entry.position)

    async def perform(self, job: Job, ports: Ports) -> Sequence[Event]:
        return [_signed_in(self.settings.session, event) for event in await job.work(ports)]

    def stages(self) -> Iterator[Sequence[Job]]:
        return self._repairs.stages() if self.is_upkeep else self._making_stages()

    def _making_stages(self) -> Iterator[Sequence[Job]]:
        if self._imports:
            yield self._imports
            yield [settle()]
        if not self.settled("modeller"):
            return
        yield [job for key, (capability, at) in self._capabilities.items() for job in self._tries(key, capability, at)]
        yield self._actions
        yield [] if self.round else self._page_reader.jobs(self.settings, self.adopted)
        if not self._makers:
            # In the first round alone: whoever asks for a candidate is told how it fared.
            yield [Job("gaps", self._report_gaps, (self.settled("modeller"),))]
            yield [settle(self.round)]

    def _tries(self, key: str, capability: Capability, position: int) -> Iterator[Job]:
        """Make its tool; make that again without any inputs that did nothing; and if it fails, turn to its rival."""
        job = self._making(f"make {key}", capability, (), (position,))
        yield job
        verdict, judged_at = self._verdicts.get((job.key, capability.name), (None, 0))
        if verdict and verdict.inert_inputs:
            job = self._making(f"remake {key}", capability, verdict.inert_inputs, (position, judged_at))
            yield job
            verdict, _ = self._verdicts.get((job.key, capability.name), (None, 0))
        if verdict and not verdict.passed and capability.rival and not self._awaits(job):
            yield from self._tries(f"{key} by its other route", capability.rival, position)

    def _awaits(self, job: Job) -> bool:
        return job.key in self._makers.values()

    def _making(self, key: str, capability: Capability, without: Sequence[str], causes: Positions) -> Job:
        others = [other for other, _ in self._capabilities.values()]

        async def work(_: Ports) -> Sequence[Event]:
            try:
                made = made_of(capability, others, without)
            except InstructingError as error:
                return [GapFound(gap=Gap("unproven", capability.name, str(error)))]
            basis: Basis = "demonstration" if self.is_taught else "verdict" if without else "capability"
            return [ToolGenerated(tool=tool, trials=trials, basis=basis) for tool, trials in made]

        return Job(key, work, causes)

    async def _import(self, file: ToolsSupplied, index: int, ports: Ports) -> Sequence[Event]:
        ids = {each.tool.name: each.id for each in file.tools}
        return await ports.read(imported, file.tools[index], f"tools[{index}]", ids, self.settings.post_search)

    async def _report_gaps(self, _: Ports) -> Sequence[Event]:
        return [GapFound(gap=gap) for gap in self._shortfalls.gaps(self.settings, self.scope)]


async def _make_action(action: Sighted, widget: Widget, _: Ports) -> Sequence[Event]:
    tool, trials = sighted_tool(action, widget)
    return [ToolGenerated(tool=tool, trials=trials, basis="capability")]


async def _make_shown_action(shown: ActionShown, position: int, _: Ports) -> Sequence[Event]:
    tool, trials = shown_tool(shown, (position,))
    return [ToolGenerated(tool=tool, trials=trials, basis="demonstration")]


def _signed_in(session: str, event: Event) -> Event:
    """A tool that was made signed in says so."""
    if not (session and isinstance(event, ToolGenerated | RepairDrafted)):
        return event
    preconditions = dict.fromkeys([*event.tool.preconditions, f"The session {session} is signed in."])
    return replace(event, tool=replace(event.tool, preconditions=tuple(preconditions)))
