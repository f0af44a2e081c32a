"""What a run of upkeep found, tool by tool."""

from dataclasses import dataclass, field

from webmorph.events.base import Entry
from webmorph.events.discovery import SiteUnreachable, ToolValidated
from webmorph.events.tool import Tool
from webmorph.events.upkeep import (
    ExamplesRenewed,
    RediscoveryRequested,
    RepairDrafted,
    RepairFailed,
    ToolRevalidated,
    UpkeepRequested,
)

UPKEEP_EVENTS = (
    *(UpkeepRequested, ToolRevalidated, ExamplesRenewed),
    *(RediscoveryRequested, SiteUnreachable, RepairDrafted, RepairFailed, ToolValidated),
)


@dataclass
class Outcome:
    tool: Tool  # As it was published.
    revalidated: ToolRevalidated | None = None
    has_new_examples: bool = False
    repair: RepairDrafted | None = None  # One that passed.
    was_sought: bool = False  # The site was studied again for its sake.
    # That of its own requests, then those of others, likeliest first.
    setbacks: list[str] = field(default_factory=list)

    @property
    def is_sound(self) -> bool:
        return self.revalidated is not None and self.revalidated.finding == "sound"


class Outcomes:
    def __init__(self) -> None:
        self.by_tool: dict[str, Outcome] = {}
        self._drafts: dict[str, RepairDrafted] = {}

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case UpkeepRequested(cases=cases, examined=examined):
                self.by_tool = {case.tool.name: Outcome(case.tool) for case in cases if case.tool.name in examined}
            case ToolRevalidated(version=version) as revalidated:
                self.by_tool[version.tool].revalidated = revalidated
            case ExamplesRenewed(version=version):
                self.by_tool[version.tool].has_new_examples = True
            case RepairDrafted(tool=tool) as draft:
                self._drafts[tool.name] = draft
            case ToolValidated(version=version, verdict=verdict) if verdict.passed:
                self.by_tool[version.tool].repair = self._drafts[version.tool]
            case ToolValidated(version=version, verdict=verdict):
                failed = verdict.failures[0]
                self.by_tool[version.tool].setbacks.append(f"A new program failed `{failed.name}`. {failed.note}")
            case RepairFailed(version=version, reason=reason):
                self.by_tool[version.tool].setbacks.append(reason)
            case RediscoveryRequested():
                for outcome in (each for each in self.by_tool.values() if each.setbacks and not each.repair):
                    outcome.was_sought = True
            case SiteUnreachable(failure=failure):
                for outcome in (each for each in self.by_tool.values() if each.was_sought):
                    outcome.setbacks.append(f"The site could not be studied again. {failure}")
