"""What the log can teach an agent about a site: the tools that it can call, and what was seen of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from webmorph.events.base import Entry
from webmorph.events.discovery import PageInspected
from webmorph.events.settings import Scope
from webmorph.events.skill import Call, Handoff, HandoffProven, SiteSummarised, ToolSampled
from webmorph.events.tool import Tool, Version
from webmorph.projections.progress import RUN_EVENTS, Progress
from webmorph.projections.registry import REGISTRY_EVENTS, Registry
from webmorph.projections.website import MODEL_EVENTS, Website

SKILL_EVENTS = (
    *RUN_EVENTS,
    *REGISTRY_EVENTS,
    *MODEL_EVENTS,
    *(PageInspected, ToolSampled, HandoffProven, SiteSummarised),
)
_TITLE_SEPARATOR = re.compile(r" (?:[-–—|·»]|::) | \[|\]$")


class Skill(NamedTuple):
    """Tools are keyed by the names that they were generated with, which events use."""

    url: str
    scope: Scope
    title: str
    things: list[str]  # What the tools give, in the plural.
    tools: dict[str, Tool]  # As served.
    is_published: bool
    is_signed_in: bool
    other_names: set[str]  # Of tools that an agent cannot call.
    examples: dict[str, Call]
    handoffs: list[Handoff]
    summary: SiteSummarised | None


def site_title(home: str, titles: Collection[str]) -> str:
    """The part that most pages' titles share. The home page's own may be "Home", or name only its first view."""
    parts = Counter(part for title in sorted(titles) for part in dict.fromkeys(_TITLE_SEPARATOR.split(title)) if part)
    return next((part for part, count in parts.most_common(1) if count > max(2, len(titles) / 2)), home)


class Lessons:
    def __init__(self) -> None:
        self._registry, self._progress = Registry(), Progress()
        self._websites: dict[int | None, Website] = defaultdict(Website)  # By run, as are the summaries.
        self._summaries: dict[int | None, SiteSummarised] = {}
        self._titles: dict[int | None, set[str]] = defaultdict(set)
        self._examples: dict[Version, Call] = {}
        self._handoffs: list[Handoff] = []

    def apply(self, entry: Entry) -> None:
        for projection in (self._registry, self._progress, self._websites[entry.run]):
            projection.apply(entry)
        match entry.event:
            case PageInspected(outline=outline) if outline.title:
                self._titles[entry.run].add(outline.title)
            case ToolSampled(version=version, calls=(example, *_)):
                self._examples[version] = example
            case HandoffProven(handoff=handoff):
                self._handoffs.append(handoff)
            case SiteSummarised() as summary:
                self._summaries[entry.run] = summary

    def skill(self) -> Skill | None:
        """Of the published tools. Until there are any, of the validated ones, which `webmorph call` takes too."""
        registry, run = self._registry, self._progress.standing
        fronts = [
            each for each in registry.tools if not registry.fronted_by(each) and each.current.tool.effect == "read"
        ]
        published = [each for each in fronts if each.published]
        offered = published or [each for each in fronts if each.status == "validated"]
        if not offered or run is None:
            return None
        tools = {each.id: registry.as_served(each) for each in offered}
        # A proof holds for the exact tools that it was made with, in whichever run.
        versions = [each.current.tool.version for each in offered]
        valid = (each for each in self._handoffs if each.giver in versions and each.taker in versions)
        studied = (self._progress.studied or run).number
        website = self._websites[studied]
        entities = {capability.entity for capability in website.capabilities if capability.name in tools}
        return Skill(
            url=run.settings.url,
            scope=Scope.typed_in(run.settings).including(*run.adopted),
            title=site_title(website.title, self._titles[studied]),
            things=list(dict.fromkeys(entity.plural for entity in website.entities if entity.name in entities)),
            tools=tools,
            is_published=bool(published),
            is_signed_in=bool(run.settings.session),
            other_names={each.name for each in registry.tools} - {tool.name for tool in tools.values()},
            examples={version.tool: self._examples[version] for version in versions if version in self._examples},
            handoffs=list({(each.taker, each.input): each for each in valid}.values()),
            summary=self._summaries.get(run.number),
        )
