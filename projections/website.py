"""The website as one run understood it."""

from dataclasses import dataclass, field

from msgspec.structs import replace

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
from webmorph.events.harness import EntityDropped, EntityRenamed, HypothesisRecorded
from webmorph.events.lifecycle import RunStarted
from webmorph.events.model import Capability, Entity, Gap
from webmorph.events.skill import SiteSummarised

# Enough to tell the entities and capabilities, for a reader that wants no more.
MODEL_EVENTS = (EntityModelled, EntityRenamed, EntityDropped, CapabilityModelled)


@dataclass
class Website:
    url: str = ""
    title: str = ""
    purpose: str = ""
    sitemap_urls: int = 0
    templates: dict[str, list[str]] = field(default_factory=dict)  # The pages read of each.
    entities: list[Entity] = field(default_factory=list)
    capabilities: list[Capability] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    hypotheses: list[str] = field(default_factory=list)  # A model's, and unproven.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case RunStarted(settings=settings):
                self.url = settings.url
            case SitemapsRead(total=total):
                self.sitemap_urls = total
            case PageInspected(visit=Visit(url=url, template=template, depth=depth), outline=outline):
                self.templates[template] = sorted({*self.templates.get(template, []), url})
                self.title = self.title if depth else outline.title
            case EntityModelled(entity=entity):
                self.entities.append(entity)
            case CapabilityModelled(capability=capability):
                self.capabilities = [*(each for each in self.capabilities if each.name != capability.name), capability]
            case CandidatesListed(candidates=candidates):
                self.candidates += candidates
            case GapFound(gap=gap):
                self.gaps.append(gap)
            case _:
                self._refine(entry)

    def _refine(self, entry: Entry) -> None:
        match entry.event:
            case EntityRenamed(entity=old, name=name, plural=plural):
                self.entities = [replace(e, name=name, plural=plural) if e.name == old else e for e in self.entities]
                self.capabilities = [replace(c, entity=name) if c.entity == old else c for c in self.capabilities]
            case EntityDropped(entity=name):
                self.entities = [entity for entity in self.entities if entity.name != name]
            case HypothesisRecorded(text=text):
                self.hypotheses.append(text)
            case SiteSummarised(purpose=purpose):
                self.purpose = purpose
