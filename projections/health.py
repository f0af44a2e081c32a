"""How each version of a tool has fared since it was validated."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from webmorph.events.base import Entry
from webmorph.events.decisions import ToolRolledBack
from webmorph.events.discovery import ToolValidated
from webmorph.events.tool import Version
from webmorph.events.upkeep import Finding, RepairFailed, ToolFaltered, ToolRecovered, ToolRevalidated

HEALTH_EVENTS = (ToolValidated, ToolRolledBack, ToolFaltered, ToolRecovered, ToolRevalidated, RepairFailed)
FAILURES_TO_DEGRADE = 2


@dataclass(frozen=True)
class Condition:
    proven: datetime | None = None  # When it last passed validation.
    failures: int = 0  # In a row.
    cause: str = ""  # Of the last.
    unmended: datetime | None = None  # When a repair of these failures last came to nothing.

    @property
    def is_degraded(self) -> bool:
        return self.failures >= FAILURES_TO_DEGRADE


class Sounding(NamedTuple):
    time: datetime
    finding: Finding


class Health:
    def __init__(self) -> None:
        self._conditions: dict[Version, Condition] = {}
        self._soundings: dict[str, list[Sounding]] = defaultdict(list)
        self.last_trouble: datetime | None = None  # When a served call of any tool last faltered.

    def of(self, version: Version) -> Condition:
        return self._conditions.get(version, Condition())

    def soundings(self, tool: str) -> list[Sounding]:
        """Its revalidations through all its versions, oldest first."""
        return self._soundings.get(tool, [])

    def apply(self, entry: Entry) -> None:
        event = entry.event
        if not isinstance(event, HEALTH_EVENTS):
            return
        if isinstance(event, ToolFaltered):
            self.last_trouble = entry.time
        if isinstance(event, ToolRevalidated):
            self._soundings[event.version.tool].append(Sounding(entry.time, event.finding))
        self._conditions[event.version] = _after(self.of(event.version), entry)


def _after(was: Condition, entry: Entry) -> Condition:
    match entry.event:
        case ToolValidated(verdict=verdict) | ToolRevalidated(verdict=verdict) if verdict.passed:
            return Condition(entry.time)
        case ToolRevalidated(verdict=verdict, finding="broken"):
            return Condition(was.proven, FAILURES_TO_DEGRADE, verdict.failures[0].note, was.unmended)
        case ToolFaltered(cause=cause):
            return Condition(was.proven, was.failures + 1, cause, was.unmended)
        # A call that was in flight when another degraded the tool proves too little.
        case ToolRecovered() if not was.is_degraded:
            return Condition(was.proven)
        case ToolRolledBack():
            return Condition()
        case RepairFailed():
            return Condition(was.proven, was.failures, was.cause, entry.time)
        case _:
            return was
