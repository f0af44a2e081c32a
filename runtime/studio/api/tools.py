"""One tool: what it is, how it has fared, and what it gives."""

from typing import Literal

import trio

from webmorph.events.base import Entry, Event, Json
from webmorph.events.decisions import ToolEdited, ToolUnpublished, WorkflowValidated
from webmorph.events.discovery import ToolGenerated, ToolValidated
from webmorph.events.tool import Tool
from webmorph.events.upkeep import RepairDrafted, ToolRevalidated
from webmorph.projections.changes import tool_changes
from webmorph.projections.graph import GRAPH_EVENTS, Connections
from webmorph.projections.registry import REGISTRY_EVENTS, Edition, Listed, Registry
from webmorph.projections.standing import CALLABLE, cause_of_degrading
from webmorph.runtime.log import fold
from webmorph.runtime.operator.operations import callable_named, progress_of, registry_of, tool_named
from webmorph.runtime.runs.findings import outcomes_of
from webmorph.runtime.studio import trials
from webmorph.runtime.studio.lines import line_of
from webmorph.runtime.studio.state import Site
from webmorph.runtime.studio.wording import program_of, side_by_side
from webmorph.runtime.summaries.reasons import reason_for, reason_json
from webmorph.runtime.summaries.tools import change_json, tool_json
from webmorph.runtime.summaries.upkeep import obstacle_of

_MOST_HISTORY = 100


def tool(site: Site, name: str) -> Json:
    registry, listed, history = _looked_up(site, name)
    current, latest, front = listed.current, listed.latest, registry.fronted_by(listed)
    awaits = listed.passes and latest.tool.version != current.tool.version
    judged = _last_judged(history, current.tool)
    revalidated = judged if judged and isinstance(judged.event, ToolRevalidated) else None
    return tool_json(listed, registry) | {
        "origin": current.origin,
        "is_published": listed.published is not None,
        "is_callable": listed.status in CALLABLE,
        "passes": listed.passes,
        "fallback_of": front and front.name,
        "cause": cause_of_degrading(listed, registry),
        "obstacle": revalidated and _obstacle(site, listed, revalidated),
        "revalidation": _revalidation(judged),
        "leads": _leads(site, listed),
        "sentences": program_of(current.tool, registry),
        "pending": _difference(current, latest, registry) | _news(latest, history) if awaits else None,
        "earlier": _difference(listed.earlier[-1], current, registry) if _has_earlier(listed) else None,
        "history": [_deed(entry) for entry in reversed(history[-_MOST_HISTORY:])],
    }


def _looked_up(site: Site, name: str) -> tuple[Registry, Listed, list[Entry]]:
    entries = list(site.log.read(types=REGISTRY_EVENTS))
    registry = fold(Registry(), entries)
    listed = tool_named(registry, name)
    return registry, listed, [entry for entry in entries if _subject_of(entry.event) == listed.id]


def _subject_of(event: Event) -> str | None:
    match event:
        case ToolGenerated(tool=made) | RepairDrafted(tool=made) | WorkflowValidated(tool=made):
            return made.name
        case ToolEdited(tool=name) | ToolUnpublished(tool=name):
            return name
        case _:
            version = getattr(event, "version", None)
            return version.tool if version else getattr(event, "capability", None)


def _last_judged(history: list[Entry], tool: Tool) -> Entry | None:
    version = tool.version
    judged = (each for each in reversed(history) if isinstance(each.event, ToolValidated | ToolRevalidated))
    return next((each for each in judged if getattr(each.event, "version", None) == version), None)


def _revalidation(judged: Entry | None) -> Json | None:
    if judged and isinstance(event := judged.event, ToolRevalidated):
        return {"time": judged.time, "finding": event.finding, "checks": event.verdict.checks}
    return None


def _leads(site: Site, listed: Listed) -> list[Json]:
    """The tools that need nothing but one field of this one's items."""
    graph = fold(Connections(), site.log.read(types=GRAPH_EVENTS)).graph()
    needs = {node.name: node.required for node in graph.nodes if node.effect == "read" and node.status in CALLABLE}
    edges = (edge for edge in graph.edges if edge.giver == listed.name and needs.get(edge.taker) == (edge.input,))
    return [{"field": edge.field, "taker": edge.taker, "input": edge.input} for edge in edges]


def _obstacle(site: Site, listed: Listed, revalidated: Entry) -> str | None:
    outcome = outcomes_of(site.log, revalidated.run).get(listed.id) if revalidated.run else None
    return obstacle_of(outcome) if outcome else None


def _has_earlier(listed: Listed) -> bool:
    return bool(listed.published and listed.earlier)


def _difference(before: Edition, after: Edition, registry: Registry) -> Json:
    return {
        "before": before.origin,
        "after": after.origin,
        "sides": side_by_side(program_of(before.tool, registry), program_of(after.tool, registry)),
        "changes": [change_json(change) for change in tool_changes(before.tool, after.tool)],
    }


def _news(latest: Edition, history: list[Entry]) -> Json:
    is_repair = any(isinstance(each.event, RepairDrafted) and each.position == latest.position for each in history)
    checks = latest.verdict.checks if latest.verdict else ()
    return {
        "version": latest.tool.version,
        "is_repair": is_repair,
        "is_rolled_back": latest.is_rolled_back,
        "checks": checks,
    }


def _deed(entry: Entry) -> Json:
    verdict = getattr(entry.event, "verdict", None)
    return {"line": line_of(entry), "seconds": verdict and verdict.seconds}


def reasons(site: Site, name: str) -> Json:
    registry = registry_of(site.log)
    return reason_json(reason_for(tool_named(registry, name), registry, site.log))


async def example(site: Site, name: str, edition: Literal["current", "latest"] = "current") -> Json | None:
    """From the log alone, so that looking at a tool sends the site nothing."""

    def find() -> tuple[Tool, Entry | None]:
        _, listed, history = _looked_up(site, name)
        chosen = (listed.current if edition == "current" else listed.latest).tool
        judged = _last_judged(history, chosen)
        has_pages = judged and judged.run and not progress_of(site.log).runs[judged.run].is_pruned
        return chosen, judged if has_pages and chosen.effect == "read" else None

    chosen, judged = await trio.to_thread.run_sync(find)
    return await trials.try_recorded(site, chosen, judged) if judged else None


async def call(site: Site, name: str, arguments: Json) -> Json:
    registry = await trio.to_thread.run_sync(registry_of, site.log)
    return await trials.try_live(site, registry.as_served(callable_named(registry, name)), arguments)
