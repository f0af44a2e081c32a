"""Walking back from a tool to the probes and pages behind it."""

from collections.abc import Iterable
from typing import NamedTuple

from webmorph.events.base import Entry, Event
from webmorph.events.discovery import (
    CapabilityModelled,
    DetailFound,
    ItemsOpened,
    OperationsChosen,
    OperationsDescribed,
    PageInspected,
    SourceProbed,
    ThingProbed,
    ToolGenerated,
)
from webmorph.events.harness import CapabilityProposed, LookupProbed
from webmorph.events.model import Observation
from webmorph.events.teaching import ActionShown, DemonstrationGiven
from webmorph.events.transfer import ToolsSupplied
from webmorph.events.upkeep import RepairDrafted, ToolRevalidated

_DEEDS = {
    DemonstrationGiven: "watched a person do the job",
    ActionShown: "repeated the steps, as far as the one that writes",
    OperationsChosen: "chose among the operations that the site describes",
}


class Reason(NamedTuple):
    """An entry, and the entries that it rests on."""

    position: int
    actor: str
    summary: str
    observations: tuple[Observation, ...]
    because: tuple["Reason", ...]


class Provenance:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.position: entry for entry in entries}
        self._pages = {
            e.event.outline.url: e.position for e in self._entries.values() if isinstance(e.event, PageInspected)
        }
        self._told: set[int] = set()

    def explain(self, position: int) -> Reason | None:
        """None for an entry that is only bookkeeping, or has been explained already."""
        entry = self._entries.get(position)
        if entry is None or position in self._told:
            return None
        self._told.add(position)
        causes, observations = entry.causes, tuple[Observation, ...]()
        match entry.event:
            case ToolGenerated() | RepairDrafted() | ToolRevalidated():
                source = self._entries.get(causes[0]) if causes else None
                summary = _of_tool(entry.event, source.event if source else None)
            case CapabilityModelled(capability=capability):
                summary, causes = f"concluded that one can {capability.verb} {capability.subject}", capability.evidence
            case (
                SourceProbed(subject=subject, observations=observations)
                | LookupProbed(subject=subject, observations=observations)
            ):
                summary = f"tried the {subject}"
            case ThingProbed(operation=operation, observations=observations):
                summary = f"tried {operation}"
            case CapabilityProposed(proposal=proposal):
                summary, causes = f"passed on a model's proposal of {proposal.name}", proposal.evidence
            case DemonstrationGiven() | ActionShown() | OperationsChosen():
                summary = _DEEDS[type(entry.event)]
            case OperationsDescribed(source=source):
                summary, causes = f"read the description {source}", ()
            case DetailFound(reading=reading, studied=studied):
                places = [part.url for part in reading.parts] or [reading.detail.content if reading.detail else ""]
                summary = f"compared {len(studied)} pages, and found their content in {' and '.join(places)}"
            case ItemsOpened(kind=kind, samples=samples):
                summary = f"opened pages like {kind}"
                observations = tuple(Observation("an item", s.response.url, str(s.row["title"])) for s in samples)
            case PageInspected(visit=visit, outline=outline):
                origin = "the start" if not visit.depth else "linked" if visit.referrer else "from a sitemap"
                summary, causes = f"read {outline.url} ({origin})", (self._pages.get(visit.referrer, 0),)
            case _:
                return None
        because = tuple(reason for cause in causes if (reason := self.explain(cause)))
        return Reason(position, entry.actor, summary, observations, because)


def _of_tool(event: ToolGenerated | RepairDrafted | ToolRevalidated, cause: Event | None) -> str:
    match event:
        case ToolGenerated(tool=tool) if isinstance(cause, ToolsSupplied):
            return f"imported the tool {tool.name} from {cause.name}"
        case ToolGenerated(tool=tool):
            return f"made the tool {tool.name}"
        case RepairDrafted(tool=tool, by=by):
            how = "finding its known values in today's pages" if by == "values" else "studying the site again"
            return f"repaired the tool {tool.name}, by {how}"
        case ToolRevalidated(version=version, verdict=verdict):
            return f"found {version.tool} broken: {' '.join(check.note for check in verdict.failures)}"
