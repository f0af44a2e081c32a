"""The validator gives each tool a verdict, from live calls through the interpreter that will serve it.

Then it proves how the tools that passed feed each other.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.ports import Ports
from webmorph.actors.validator.examination import Examination
from webmorph.actors.validator.handoffs import prove
from webmorph.actors.validator.leads import Sampled, open_inputs
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import ToolGenerated, ToolValidated
from webmorph.events.lifecycle import ActorSettled
from webmorph.events.skill import Call, Handoff, HandoffProven, ToolSampled
from webmorph.events.tool import Check, Tool, Trials, Verdict, Version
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

    def remember(self, entry: Entry) -> None:
        self._registry.apply(entry)
        match entry.event:
            case ToolGenerated(tool=tool, trials=trials):
                key = f"validate {tool.name} after {entry.job}"
                verdict = Verdict((Check("runs", "failed", "Its validation kept failing."),), 0)
                lost = ToolValidated(version=tool.version, verdict=verdict)
                self._jobs[key] = Job(key, partial(_validate, tool, trials), (entry.position,), (lost,))
            case ToolSampled(version=version, calls=calls):
                self._calls[version] = calls
                self._new.add(version)
            case HandoffProven(handoff=handoff):
                self._handoffs.append(handoff)
            case ActorSettled() if entry.actor == self.name:
                self._new.clear()

    def stages(self) -> Iterator[Sequence[Job]]:
        yield [self._jobs[key] for key in sorted(self._jobs)]
        if self.settled("generator"):
            if self._new:
                yield [Job(self.in_round("prove hand-offs"), self._prove_handoffs, (self.settled("generator"),))]
            yield [settle(self.round)]

    async def _prove_handoffs(self, ports: Ports) -> Sequence[Event]:
        registry = self._registry
        offered = (each for each in registry.tools if each.status == "validated" and not registry.fronted_by(each))
        tools = {each.latest.tool.version: each.latest.tool for each in offered}
        sampled = [Sampled(tool, self._calls.get(version, ()), version in self._new) for version, tool in tools.items()]
        fed = {(each.taker, each.input) for each in self._handoffs if each.giver in tools}
        events: list[Event] = []
        for version, taker in zip(tools, sampled, strict=True):
            inputs = [name for name in open_inputs(taker.tool) if (version, name) not in fed]
            events += [HandoffProven(handoff=each) for each in await prove(taker, inputs, sampled, ports.tools)]
        return events


async def _validate(tool: Tool, trials: Trials, ports: Ports) -> Sequence[Event]:
    examination = Examination(tool, trials, ports.tools)
    judged = ToolValidated(version=tool.version, verdict=await examination.verdict())
    return [ToolSampled(version=tool.version, calls=examination.calls()), judged] if judged.verdict.passed else [judged]
