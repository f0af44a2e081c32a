"""A site's tools: what runs have proposed, what validation said, and what the operator decided."""

import re
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from webmorph.events.base import Entry
from webmorph.events.decisions import (
    ActionApproved,
    ToolEdited,
    ToolPublished,
    ToolRolledBack,
    ToolUnpublished,
    WorkflowValidated,
)
from webmorph.events.discovery import ToolGenerated, ToolValidated
from webmorph.events.harness import CapabilityDropped, CapabilityRevised
from webmorph.events.tool import BROWSER_SUFFIX, MAX_NAME_LENGTH, PAGE_READER, Tool, Trials, Verdict, Version
from webmorph.events.upkeep import ExamplesRenewed, RepairDrafted
from webmorph.projections.health import HEALTH_EVENTS, Health

Status: TypeAlias = Literal["pending", "failed", "validated", "dropped", "published", "unpublished"]

REGISTRY_EVENTS = (
    ToolGenerated,
    WorkflowValidated,
    ToolPublished,
    ActionApproved,
    ToolUnpublished,
    ToolEdited,
    CapabilityRevised,
    CapabilityDropped,
    RepairDrafted,
    ExamplesRenewed,
    *HEALTH_EVENTS,
)
_UNOFFERED = ("failed", "dropped")
HANDOVER = re.compile(r" Pass an item's [^.]+ to (\w+) to read it in full\.")


def with_summary(description: str, summary: str) -> str:
    """The sentences after the first say what a tool returns and takes, which code knows better than a model."""
    return " ".join([summary, *description.split(". ", 1)[1:]]) if summary else description


class Edition(NamedTuple):
    """A tool as one run made it."""

    tool: Tool
    trials: Trials
    run: int
    position: int
    verdict: Verdict | None = None
    summary: str = ""  # A model's.
    dropped: str = ""  # Why a model would not have it published.
    is_rolled_back: bool = False  # Only its name publishes it again.
    file: str = ""  # A workflow comes from one, and from no run.

    @property
    def origin(self) -> str:
        return f"{self.file} (#{self.position})" if self.file else f"run {self.run}"


@dataclass
class Listed:
    """One tool through all its runs."""

    latest: Edition
    name: str
    made_in: int = 0  # The last run that generated it. A repair does not count.
    published: Edition | None = None
    earlier: list[Edition] = field(default_factory=list)  # Other versions that were published, oldest first.
    withdrawn: bool = False  # Only its name brings back a tool that the operator unpublished.
    description: str | None = None
    is_name_final: bool = False  # Callers may know it, or the operator chose it, so no model changes it.
    is_taught: bool = False  # A person showed it, so it neither outdates other tools nor is outdated by them.

    @property
    def id(self) -> str:
        """The name that it was generated with."""
        return self.latest.tool.name

    @property
    def is_workflow(self) -> bool:
        return self.latest.tool.program.workflow is not None

    @property
    def current(self) -> Edition:
        return self.published or self.latest

    @property
    def passes(self) -> bool:
        return self.latest.verdict is not None and self.latest.verdict.passed

    @property
    def status(self) -> Status:
        if self.published:
            return "published"
        if self.latest.verdict is None:
            return "pending"
        if not self.passes:
            return "failed"
        return "unpublished" if self.withdrawn else "dropped" if self.latest.dropped else "validated"

    @property
    def awaits_new_contract(self) -> bool:
        return self.passes and self.latest.tool.version.contract != self.current.tool.version.contract

    def publish(self) -> None:
        self.latest = self.latest._replace(is_rolled_back=False)
        self._retire()
        self.earlier = [each for each in self.earlier if each.tool.version != self.latest.tool.version]
        self.published, self.withdrawn, self.is_name_final = self.latest, False, True

    def unpublish(self) -> None:
        self._retire()
        self.published, self.withdrawn = None, True

    def _retire(self) -> None:
        self.earlier += [self.published] if self.published else []

    def roll_back(self) -> None:
        if self.published and self.published.tool.version == self.latest.tool.version:
            self.latest = self.latest._replace(is_rolled_back=True)
        self.published = self.earlier.pop()

    def renew(self, renewed: ExamplesRenewed) -> None:
        def with_them(edition: Edition) -> Edition:
            if edition.tool.version != renewed.version:
                return edition
            return edition._replace(tool=edition.tool.with_examples(renewed.examples), trials=renewed.trials)

        self.latest, self.published = with_them(self.latest), self.published and with_them(self.published)


class Registry:
    def __init__(self) -> None:
        self._tools: dict[str, Listed] = {}
        self._drafts: dict[Version, Edition] = {}  # Repairs that await their verdict.
        self.health = Health()
        self.position = 0  # Of the last entry that may have changed it.

    def apply(self, entry: Entry) -> None:
        if type(entry.event) in REGISTRY_EVENTS:
            self.health.apply(entry)
            self._follow_editions(entry)
            self._follow_decisions(entry)
            self.position = entry.position

    def _follow_editions(self, entry: Entry) -> None:
        match entry.event:
            case ToolGenerated(tool=tool, trials=trials, basis=basis):
                edition = Edition(tool, trials, entry.run or 0, entry.position)
                made = self._tools.setdefault(tool.name, Listed(edition, self._free_name(tool.name)))
                made.latest, made.made_in, made.is_taught = edition, edition.run, basis == "demonstration"
            case WorkflowValidated(name=name, file=file, tool=tool, verdict=verdict):
                edition = Edition(tool, Trials({}, {}), 0, entry.position, verdict, file=file)
                self._tools.setdefault(tool.name, Listed(edition, self._free_name(name))).latest = edition
            case RepairDrafted(tool=tool, trials=trials) if listed := self._tools.get(tool.name):
                summary = listed.current.summary
                self._drafts[tool.version] = Edition(tool, trials, entry.run or 0, entry.position, summary=summary)
            case ToolValidated(version=version, verdict=verdict) if draft := self._drafts.pop(version, None):
                if verdict.passed:
                    self._tools[version.tool].latest = draft._replace(verdict=verdict)
            case ToolValidated(version=version, verdict=verdict) if listed := self._now_at(version):
                listed.latest = listed.latest._replace(verdict=verdict)
            case ExamplesRenewed(version=version) as renewed if listed := self._tools.get(version.tool):
                listed.renew(renewed)

    def _follow_decisions(self, entry: Entry) -> None:
        match entry.event:
            case ToolPublished(version=version) | ActionApproved(version=version) if listed := self._now_at(version):
                if (listed.latest.tool.effect == "read") == isinstance(entry.event, ToolPublished):
                    listed.publish()
            case ToolUnpublished(tool=name) if listed := self._tools.get(name):
                listed.unpublish()
            case ToolRolledBack(version=version) if (listed := self._tools.get(version.tool)) and listed.earlier:
                listed.roll_back()
            case ToolEdited(tool=name) as edit if listed := self._tools.get(name):
                listed.name, listed.is_name_final = edit.name or listed.name, listed.is_name_final or bool(edit.name)
                listed.description = listed.description if edit.description is None else edit.description or None
            case CapabilityRevised(capability=name) | CapabilityDropped(capability=name) if name in self._tools:
                self._take_advice(self._tools[name], entry.event)

    def _take_advice(self, listed: Listed, advice: CapabilityRevised | CapabilityDropped) -> None:
        """A model changes only the latest edition, so what is served stays as it is until the next publication."""
        if isinstance(advice, CapabilityDropped):
            listed.latest = listed.latest._replace(dropped=advice.reason)
            return
        listed.latest = listed.latest._replace(summary=advice.summary or listed.latest.summary)
        if advice.name and not listed.is_name_final and self.find(advice.name) is None:
            listed.name = advice.name

    def _now_at(self, version: Version) -> Listed | None:
        listed = self._tools.get(version.tool)
        return listed if listed and listed.latest.tool.version == version else None

    def _free_name(self, name: str) -> str:
        """The operator may have given this name to another tool already."""
        numbered = (f"{name[: MAX_NAME_LENGTH - 4]}_{number}" for number in count(2))
        return next(each for each in chain([name], numbered) if self.find(each) is None)

    @property
    def tools(self) -> list[Listed]:
        """Those that are published or the operator's own, or that the newest run to make any made. Best first."""
        found = (each for each in self._tools.values() if each.id != PAGE_READER and not each.is_taught)
        newest = max((listed.made_in for listed in found), default=0)
        live = [
            each
            for each in self._tools.values()
            if each.published or each.is_taught or each.is_workflow or each.made_in >= newest
        ]
        return sorted(live, key=lambda listed: (listed.current.tool.rank, listed.id))

    def fronted_by(self, listed: Listed) -> Listed | None:
        """The HTTP tool for which this browser tool is the fallback. Agents see only that one."""
        front = self._tools.get(listed.id.removesuffix(BROWSER_SUFFIX))
        if front is None or front is listed or front.status in ("pending", "failed"):
            return None
        return front if front.current.tool.version.contract == listed.current.tool.version.contract else None

    def fallback_for(self, name: str) -> Listed | None:
        fallbacks = (
            each for each in self.tools if each.published and (front := self.fronted_by(each)) and front.name == name
        )
        return next(fallbacks, None)

    def by_id(self, name: str) -> Listed | None:
        """By the name that it was generated with."""
        return self._tools.get(name)

    def find(self, name: str) -> Listed | None:
        return next((listed for listed in self._tools.values() if listed.name == name), None)

    def _without_dead_ends(self, description: str) -> str:
        """Less any advice to go on with a tool that failed validation, or was dropped."""
        return HANDOVER.sub(
            lambda said: "" if (to := self._tools.get(said[1])) and to.status in _UNOFFERED else said[0], description
        )

    def as_served(self, listed: Listed) -> Tool:
        """The tool under the operator's wording. Where it names other tools, it follows their new names."""
        tool = listed.current.tool

        def renamed(text: str) -> str:
            return re.sub(r"\w+", lambda word: self._tools[word[0]].name if word[0] in self._tools else word[0], text)

        properties = {
            name: schema | {"description": renamed(schema.get("description", ""))}
            for name, schema in tool.input_schema["properties"].items()
        }
        description = with_summary(renamed(self._without_dead_ends(tool.description)), listed.current.summary)
        return replace(
            tool,
            name=listed.name,
            description=listed.description or description,
            input_schema=tool.input_schema | {"properties": properties},
        )
