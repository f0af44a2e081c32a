"""A site's tools: what runs have proposed, what validation said, and what the operator decided."""

import re
from dataclasses import dataclass
from itertools import chain, count
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from webmorph.events.base import Entry
from webmorph.events.decisions import ToolEdited, ToolPublished, ToolUnpublished
from webmorph.events.discovery import ToolGenerated, ToolValidated
from webmorph.events.harness import CapabilityDropped, CapabilityRevised
from webmorph.events.tool import BROWSER_SUFFIX, MAX_NAME_LENGTH, Tool, Verdict, Version

Status: TypeAlias = Literal["pending", "failed", "validated", "dropped", "published", "unpublished"]

REGISTRY_EVENTS = (
    ToolGenerated,
    ToolValidated,
    ToolPublished,
    ToolUnpublished,
    ToolEdited,
    CapabilityRevised,
    CapabilityDropped,
)
_UNOFFERED = ("failed", "dropped")
_HANDOVER = re.compile(r" Pass an item's [^.]+ to (\w+) to read it in full\.")


def with_summary(description: str, summary: str) -> str:
    """The sentences after the first say what a tool returns and takes, which code knows better than a model."""
    return " ".join([summary, *description.split(". ", 1)[1:]]) if summary else description


class Edition(NamedTuple):
    """A tool as one run made it."""

    tool: Tool
    run: int
    position: int
    verdict: Verdict | None = None
    summary: str = ""  # A model's.
    dropped: str = ""  # Why a model would not have it published.


@dataclass
class Listed:
    """One tool through all its runs."""

    latest: Edition
    name: str
    published: Edition | None = None
    withdrawn: bool = False  # Only its name brings back a tool that the operator unpublished.
    description: str | None = None
    is_name_final: bool = False  # Callers may know it, or the operator chose it, so no model changes it.

    @property
    def id(self) -> str:
        """The name that it was generated with."""
        return self.latest.tool.name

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


class Registry:
    def __init__(self) -> None:
        self._tools: dict[str, Listed] = {}
        self.position = 0  # Of the last entry that changed it.

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case ToolGenerated(tool=tool):
                edition = Edition(tool, entry.run or 0, entry.position)
                self._tools.setdefault(tool.name, Listed(edition, self._free_name(tool.name))).latest = edition
            case ToolValidated(version=version, verdict=verdict) if listed := self._now_at(version):
                listed.latest = listed.latest._replace(verdict=verdict)
            case ToolPublished(version=version) if listed := self._now_at(version):
                listed.published, listed.withdrawn, listed.is_name_final = listed.latest, False, True
            case ToolUnpublished(tool=name) if listed := self._tools.get(name):
                listed.published, listed.withdrawn = None, True
            case ToolEdited(tool=name) as edit if listed := self._tools.get(name):
                listed.name, listed.is_name_final = edit.name or listed.name, listed.is_name_final or bool(edit.name)
                listed.description = listed.description if edit.description is None else edit.description or None
            case CapabilityRevised(capability=name) | CapabilityDropped(capability=name) if name in self._tools:
                self._take_advice(self._tools[name], entry.event)
            case _:
                return
        self.position = entry.position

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
        """Those that are published, or that the newest run to make any made. Best first."""
        newest = max((listed.latest.run for listed in self._tools.values()), default=0)
        live = [listed for listed in self._tools.values() if listed.published or listed.latest.run == newest]
        return sorted(live, key=lambda listed: (listed.current.tool.rank, listed.id))

    def fronted_by(self, listed: Listed) -> Listed | None:
        """The HTTP tool for which this browser tool is the fallback. Agents see only that one."""
        front = self._tools.get(listed.id.removesuffix(BROWSER_SUFFIX))
        if front is None or front is listed or front.status in ("pending", "failed"):
            return None
        return front if front.current.tool.version.contract == listed.current.tool.version.contract else None

    def fallback_for(self, name: str) -> Tool | None:
        fallbacks = (
            each for each in self.tools if each.published and (front := self.fronted_by(each)) and front.name == name
        )
        return next((each.current.tool for each in fallbacks), None)

    def find(self, name: str) -> Listed | None:
        return next((listed for listed in self._tools.values() if listed.name == name), None)

    def _without_dead_ends(self, description: str) -> str:
        """Less any advice to go on with a tool that failed validation, or was dropped."""
        return _HANDOVER.sub(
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
