"""Each tool with the calls that it last passed validation with."""

from webmorph.events.base import Entry
from webmorph.events.skill import Call, ToolSampled
from webmorph.events.tool import Version
from webmorph.events.upkeep import Case
from webmorph.projections.progress import RUN_EVENTS
from webmorph.projections.registry import REGISTRY_EVENTS, Edition, Registry

CASE_EVENTS = (*REGISTRY_EVENTS, ToolSampled)
SERVED_EVENTS = (*CASE_EVENTS, *RUN_EVENTS)  # All that a server reads.


class Cases:
    def __init__(self) -> None:
        self.registry = Registry()
        self._calls: dict[Version, tuple[Call, ...]] = {}

    def apply(self, entry: Entry) -> None:
        self.registry.apply(entry)
        if isinstance(entry.event, ToolSampled):
            self._calls[entry.event.version] = entry.event.calls

    def of(self, edition: Edition) -> Case:
        checks = edition.verdict.checks if edition.verdict else ()
        paged = any(check.name == "paging" and check.outcome == "passed" for check in checks)
        return Case(edition.tool, edition.trials, self._calls.get(edition.tool.version, ()), paged)

    def published(self) -> list[Case]:
        """But for workflows, which have no program of their own to check."""
        return [self.of(each.published) for each in self.registry.tools if each.published and not each.is_workflow]
