"""Walking back from a tool to the probes and pages behind it."""

from collections.abc import Iterable
from typing import NamedTuple

from webmorph.events.base import Entry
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
from webmorph.events.transfer import ToolsSupplied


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
            case ToolGenerated(tool=tool):
                source = self._entries.get(causes[0]) if causes else None
                file = source.event.name if source and isinstance(source.event, ToolsSupplied) else ""
                summary = f"imported the tool {tool.name} from {file}" if file else f"made the tool {tool.name}"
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
            case OperationsChosen():
                summary = "chose among the operations that the site describes"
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
