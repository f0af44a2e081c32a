"""Differences between the tools that two runs validated."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from webmorph.projections.changes.change import Change
from webmorph.projections.changes.tools import tool_changes
from webmorph.projections.registry import Listed, Registry


class ToolDifference(NamedTuple):
    name: str
    kind: Literal["added", "removed", "changed"]
    breaks: bool
    changes: Sequence[Change] = ()
    note: str = ""  # Why the later run's edition failed validation.


def tool_differences(before: Registry, after: Registry) -> list[ToolDifference]:
    """Each registry is the fold of one run. A tool that failed validation there counts as absent."""
    old, new = ({each.id: each for each in registry.tools} for registry in (before, after))
    found = []
    for name in old | new:
        was, now = (listed if listed and listed.passes else None for listed in (old.get(name), new.get(name)))
        if was and now and (changes := tool_changes(was.latest.tool, now.latest.tool)):
            is_felt = any(change.breaks for change in changes) and not before.fronted_by(was)
            found.append(ToolDifference(name, "changed", is_felt, changes))
        elif was and not now:
            found.append(ToolDifference(name, "removed", not before.fronted_by(was), note=_failure(new.get(name))))
        elif now and not was:
            found.append(ToolDifference(name, "added", False))
    return found


def _failure(listed: Listed | None) -> str:
    verdict = listed.latest.verdict if listed else None
    return verdict.failures[0].note if verdict else ""
