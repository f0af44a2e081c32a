"""The validator gives each tool a verdict, from live calls through the interpreter that will serve it.

Then it proves how the tools that passed feed each other.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.ports import Ports
from webmorph.actors.validator.examination import LOST, Examination
from webmorph.actors.validator.handoffs import prove
from webmorph.actors.validator.leads import Sampled, open_inputs
from webmorph.actors.validator.rehearsal import rehearse
from webmorph.actors.validator.upkeep import Upkeep
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import ToolGenerated, ToolValidated
from webmorph.events.lifecycle import ActorSettled
from webmorph.events.skill import Call, Handoff, HandoffProven, ToolSampled
from webmorph.events.tool import PAGE_READER, Tool, Trials, Version
from webmorph.projections.registry import Registry


class Validator(Actor):
    name = "validator"

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[str, Job] = {}
        self._registry = Registry()
        self._calls: dict[Version, tuple[Call, ...]] = {}
        self._new: set[Version] = set()  # Those that passed in this round.
        self._handoffs: list[Handoff] = []
        self._upkeep = Upkeep()

    def remember(self, entry: Entry) -> None:
        self._registry.apply(entry)
        self._upkeep.apply(entry)
        match entry.event:
            case ToolGenerated(tool=tool, trials=trials):
                key = f"validate {tool.name} after {entry.job}"
                lost = ToolValidated(version=tool.version, verdict=LOST)
                self._jobs[key] = Job(key, partial(_validate, tool, trials), (entry.position,), (lost,))
            case ToolSampled(version=version, calls=calls):
                self._calls[version] = calls
                self._new.add(version)
            case HandoffProven(handoff=handoff):
                self._handoffs.append(handoff)
            case ActorSettled() if entry.actor == self.name:
                self._new.clear()

    def stages(self) -> Iterator[Sequence[Job]]:
        yield [*(self._jobs[key] for key in sorted(self._jobs)), *self._upkeep.jobs]
        if self.settled("generator"):
            if self._upkeep.repaired if self.is_upkeep else self._new:
                yield [Job(self.in_round("prove hand-offs"), self._prove_handoffs, (self.settled("generator"),))]
            yield [settle(self.round)]

    def _sampled(self) -> Iterator[Sampled]:
        registry = self._registry
        for each in (each for each in registry.tools if each.status == "validated" and not registry.fronted_by(each)):
            version = each.latest.tool.version
            yield Sampled(each.latest.tool, self._calls.get(version, ()), version in self._new)

    async def _prove_handoffs(self, ports: Ports) -> Sequence[Event]:
        passed = self._upkeep.sampled() if self.is_upkeep else self._sampled()
        sampled = [each for each in passed if each.tool.name != PAGE_READER and each.tool.effect == "read"]
        versions = [each.tool.version for each in sampled]
        fed = {(each.taker, each.input) for each in self._handoffs if each.giver in versions}
        events: list[Event] = []
        for version, taker in zip(versions, sampled, strict=True):
            inputs = [name for name in open_inputs(taker.tool) if (version, name) not in fed]
            events += [HandoffProven(handoff=each) for each in await prove(taker, inputs, sampled, ports.tools)]
        return events


async def _validate(tool: Tool, trials: Trials, ports: Ports) -> Sequence[Event]:
    if tool.effect != "read":
        return [ToolValidated(version=tool.version, verdict=(await rehearse(tool, trials, ports.tools))[0])]
    return await Examination(tool, trials, ports.tools).conclusions()
