"""The website as one run understood it."""

from dataclasses import dataclass, field

from webmorph.events.api import Candidate
from webmorph.events.base import Entry
from webmorph.events.discovery import (
    CandidatesListed,
    CapabilityModelled,
    EntityModelled,
    GapFound,
    PageInspected,
    SitemapsRead,
    Visit,
)
from webmorph.events.lifecycle import RunStarted
from webmorph.events.model import Capability, Entity, Gap


@dataclass
class Website:
    url: str = ""
    title: str = ""
    sitemap_urls: int = 0
    templates: dict[str, list[str]] = field(default_factory=dict)  # The pages read of each.
    entities: list[Entity] = field(default_factory=list)
    capabilities: list[Capability] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted(settings=settings):
                self.url = settings.url
            case SitemapsRead(total=total):
                self.sitemap_urls = total
            case PageInspected(visit=Visit(url=url, template=template, depth=depth), outline=outline):
                self.templates[template] = sorted([*self.templates.get(template, []), url])
                self.title = self.title if depth else outline.title
            case EntityModelled(entity=entity):
                self.entities.append(entity)
            case CapabilityModelled(capability=capability):
                self.capabilities.append(capability)
            case CandidatesListed(candidates=candidates):
                self.candidates += candidates
            case GapFound(gap=gap):
                self.gaps.append(gap)
