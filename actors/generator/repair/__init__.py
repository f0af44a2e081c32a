"""The generator's part in upkeep: a new program for each broken tool, under its old name and contract.

First its own requests are read afresh. If that gives no tool that passes, the site is studied again, and the likeliest
of the capabilities that are found lend their requests, one after another.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from webmorph.actors.actor import Job, announce, settle
from webmorph.actors.generator.repair.donors import donors_for
from webmorph.actors.generator.repair.drafting import reread, rerouted
from webmorph.actors.generator.repair.refitting import UnfitError
from webmorph.actors.ports import Ports
from webmorph.events.base import Entry, Event
from webmorph.events.discovery import CapabilityModelled, SiteUnreachable, SourceProbed, ToolValidated
from webmorph.events.errors import CallError
from webmorph.events.lifecycle import ActorSettled
from webmorph.events.model import Capability
from webmorph.events.outline import Item
from webmorph.events.upkeep import (
    Case,
    RediscoveryRequested,
    RepairDrafted,
    RepairFailed,
    ToolRevalidated,
    UpkeepRequested,
)


class Repairs:
    def __init__(self) -> None:
        self._request = UpkeepRequested(cases=(), examined=())
        self._awaited: set[str] = set()  # The tools whose verdict is not in yet.
        self._broken: dict[str, int] = {}  # With the position of that finding.
        self._capabilities: list[Capability] = []
        self._items: set[Item] = set()
        self._studied_at = 0

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case UpkeepRequested() as request:
                self._request, self._awaited = request, set(request.examined)
            case ToolRevalidated(version=version, finding=finding):
                self._awaited.remove(version.tool)
                if finding in ("broken", "closed") and version.tool in self._request.mendable:
                    self._broken[version.tool] = entry.position
            case RepairDrafted(tool=tool):
                self._awaited.add(tool.name)
            case ToolValidated(version=version, verdict=verdict):
                self._awaited.remove(version.tool)
                if verdict.passed:
                    del self._broken[version.tool]
            case CapabilityModelled(capability=capability):
                self._capabilities.append(capability)
            case SourceProbed(items=items):
                self._items.update(items)
            case ActorSettled() if entry.actor == "modeller":
                self._studied_at = entry.position
            case SiteUnreachable():
                self._studied_at = entry.position

    def stages(self) -> Iterator[Sequence[Job]]:
        if self._awaited:
            return
        cases = self._request.cases
        broken = [case for case in cases if case.tool.name in self._broken]
        yield [self._job(f"reread {case.tool.name}", case, partial(reread, case, cases)) for case in broken]
        if broken:
            yield [announce("rediscover", RediscoveryRequested(), tuple(sorted(self._broken.values())))]
            if not self._studied_at:
                return
            links = {item.title: item.url for item in sorted(self._items, key=lambda item: item.url) if item.url}
            donors = {case.tool.name: donors_for(case, self._capabilities) for case in broken}
            for turn in range(max(map(len, donors.values()))):
                yield [
                    self._job(f"reroute {case.tool.name}, try {turn + 1}", case, partial(rerouted, case, *donor, links))
                    for case in broken
                    for donor in donors[case.tool.name][turn : turn + 1]
                ]
        yield [settle()]

    def _job(self, key: str, case: Case, draft: Callable[[Ports], Awaitable[RepairDrafted]]) -> Job:
        async def work(ports: Ports) -> Sequence[Event]:
            try:
                return [await draft(ports)]
            except (UnfitError, CallError) as error:
                return [RepairFailed(version=case.tool.version, reason=str(error))]

        lost = RepairFailed(version=case.tool.version, reason="Its repair kept failing.")
        return Job(key, work, (self._broken[case.tool.name],), (lost,))
