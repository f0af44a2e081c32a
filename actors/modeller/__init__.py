"""The modeller turns all the evidence into entities and capabilities, in the site's own words."""

from collections.abc import Iterator, Sequence

from webmorph.actors.actor import Actor, Job, settle
from webmorph.actors.modeller.capabilities import model_site
from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event


class Modeller(Actor):
    name = "modeller"

    def __init__(self) -> None:
        super().__init__()
        self._evidence = Evidence()

    def remember(self, entry: Entry) -> None:
        self._evidence.apply(entry)

    def stages(self) -> Iterator[Sequence[Job]]:
        if self.settled("prober") and self.settled("inspector"):
            yield [Job("model", self._model, (self.settled("prober"), self.settled("inspector")))]
            yield [settle()]

    async def _model(self, ports: Ports) -> Sequence[Event]:
        return await ports.read(model_site, self._evidence)
