"""What a revalidation or repair found for a tool, as a report gives it."""

from webmorph.events.base import Json
from webmorph.projections.changes import tool_changes
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import status_of
from webmorph.projections.upkeep import Outcome
from webmorph.runtime.runs.findings import is_served
from webmorph.runtime.summaries.tools import change_json, stability_json

_NO_DONOR = "Nothing of its kind was found. If the site is only down for a while, revalidate it when it is back."


def obstacle_of(outcome: Outcome) -> str | None:
    if outcome.repair or not outcome.was_sought:
        return None
    own, other, *_ = [*outcome.setbacks, _NO_DONOR]
    return own if own == other else f"With its own requests: {own} After a fresh study: {other}"


def outcome_json(listed: Listed, outcome: Outcome, registry: Registry) -> Json:
    revalidated, draft = outcome.revalidated, outcome.repair
    return {
        "name": listed.name,
        "status": status_of(listed, registry),
        "finding": revalidated.finding if revalidated else "unreachable",
        "checks": revalidated.verdict.checks if revalidated else (),
        "stability": stability_json(listed, registry),
        "repair": draft
        and {
            "by": draft.by,
            "published": is_served(listed, outcome),
            "lost": draft.lost,
            "changes": [change_json(change) for change in tool_changes(outcome.tool, draft.tool)],
        },
        "cannot_keep_contract": obstacle_of(outcome),
    }
