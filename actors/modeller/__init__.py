"""The modeller turns all the evidence into entities and capabilities, in the site's own words.

A language model may then refine them.
"""

from collections.abc import Iterator, Sequence

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.modeller.actions import list_actions
from webmorph.actors.modeller.capabilities import model_candidate, model_site
from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.harness import Harness
from webmorph.actors.modeller.teaching import Taught
from webmorph.actors.ports import Ports
from webmorph.events.actions import ActionsListed
from webmorph.events.base import Entry, Event
from webmorph.events.decisions import CandidateRequested
from webmorph.events.discovery import CapabilityModelled, PageInspected
from webmorph.events.tool import PAGE_READER


class Modeller(Actor):
    name = "modeller"

    def __init__(self) -> None:
        super().__init__()
        self._evidence = Evidence()
        self._count = 0  # Of capabilities.
        self._requested = ""
        self._harness = Harness()
        self._taught = Taught()
        self._pages: dict[int, PageInspected] = {}

    def remember(self, entry: Entry) -> None:
        self._evidence.apply(entry)
        self._harness.apply(entry)
        self._taught.apply(entry)
        match entry.event:
            case PageInspected() as page:
                self._pages[entry.position] = page
            case CapabilityModelled():
                self._count += 1
            case CandidateRequested(candidate=candidate):
                self._evidence.forget(candidate.name)
                self._requested = candidate.name

    def stages(self) -> Iterator[Sequence[Job]]:
        if self.settled("prober") and self.is_taught:
            yield from (self._taught.jobs, [settle()])
        if self.settled("prober") and self.settled("inspector"):
            yield [Job(self.in_round("model"), self._model, (self.settled("prober"), self.settled("inspector")))]
            yield [settle(self.round)]

    def afterwards(self) -> Sequence[Job]:
        job = self._harness.next_job() if self.settled("validator") else None
        return [job] if job else []

    async def _model(self, ports: Ports) -> Sequence[Event]:
        if self._requested:
            return await ports.read(model_candidate, self._requested, self._count, self._evidence)
        events = await ports.read(model_site, self._evidence)
        capabilities = [event.capability for event in events if isinstance(event, CapabilityModelled)]
        things = [each.lookup.accepts for each in capabilities if each.lookup]
        actions = await ports.read(
            list_actions, self._pages, things, [PAGE_READER, *(each.name for each in capabilities)]
        )
        return [*events, ActionsListed(actions=tuple(actions))] if actions else events
