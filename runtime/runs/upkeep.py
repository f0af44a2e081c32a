"""What to ask of a run of upkeep."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, TypeAlias

from webmorph.events.errors import WebMorphError
from webmorph.events.tool import PAGE_READER
from webmorph.events.upkeep import UpkeepRequested
from webmorph.projections.cases import CASE_EVENTS, Cases
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import steps_of, tool_of
from webmorph.runtime.log import Log, fold
from webmorph.runtime.operator.operations import tool_named

Repairing: TypeAlias = Literal["none", "unattended", "all"]

# A repair may study the whole site, which a schedule must not make it bear every few minutes.
_REST_AFTER_FAILURE = timedelta(days=1)


def upkeep_request(log: Log, names: Sequence[str], repairs: Repairing) -> UpkeepRequested:
    """For the tools of these names, their fallbacks and their steps, or without names for all that are published."""
    cases = fold(Cases(), log.read(types=CASE_EVENTS))
    registry = cases.registry
    chosen = [listed for listed in _chosen(registry, names) if not listed.is_workflow]

    def is_mendable(listed: Listed) -> bool:
        if listed.current.tool.effect != "read":  # Only the operator can say that another control is the same.
            return False
        tried = registry.health.of(listed.current.tool.version).unmended
        is_resting = tried is not None and datetime.now(UTC) - tried < _REST_AFTER_FAILURE
        return repairs == "all" or (repairs == "unattended" and not is_resting)

    return UpkeepRequested(
        cases=tuple(cases.published()),
        examined=tuple(listed.id for listed in chosen),
        mendable=tuple(listed.id for listed in chosen if listed.id != PAGE_READER and is_mendable(listed)),
    )


def workflows_among(registry: Registry, names: Sequence[str]) -> list[Listed]:
    """They are tried once the run has dealt with their tools."""
    return [listed for listed in _chosen(registry, names) if listed.is_workflow]


def _chosen(registry: Registry, names: Sequence[str]) -> list[Listed]:
    published = [listed for listed in registry.tools if listed.published]
    named = [tool_named(registry, name) for name in names]
    if unserved := next((listed for listed in named if not listed.published), None):
        raise WebMorphError(f"{unserved.name} is not published. Publish it first, or make it anew with `webmorph run`.")
    if not published:
        raise WebMorphError("The site has no published tools. `webmorph publish SITE` releases those that passed.")
    named += [tool_of(step, registry) for listed in named for step in steps_of(listed.current.tool)]
    return [each for each in published if not names or each in named or registry.fronted_by(each) in named]
