"""A tool, and how it stands."""

from webmorph.events.base import Json
from webmorph.projections.changes import Change
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import cause_of_degrading, status_of

_MOST_RECENT = 20


def tool_json(listed: Listed, registry: Registry) -> Json:
    tool, verdict = registry.as_served(listed), listed.current.verdict
    return {
        **{name: getattr(tool, name) for name in tool.__struct_fields__},
        "status": status_of(listed, registry),
        "notice": notice_of(listed, registry) or None,
        "stability": stability_json(listed, registry),
        "run": listed.current.run or None,
        "version": listed.current.tool.version,
        "checks": verdict.checks if verdict else (),
        "seconds": verdict.seconds if verdict else None,
    }


def stability_json(listed: Listed, registry: Registry) -> Json:
    soundings = registry.health.soundings(listed.id)
    return {
        "passed": sum(each.finding == "sound" for each in soundings),
        "broken": sum(each.finding == "broken" for each in soundings),
        "revalidations": len(soundings),
        "since": soundings[0].time if soundings else None,
        "recent": [each.finding for each in soundings[-_MOST_RECENT:]],
    }


def notice_of(listed: Listed, registry: Registry) -> str:
    """What there is to publish, or else why the tool is degraded."""
    return _news_of(listed) or cause_of_degrading(listed, registry).partition(". ")[0]


def _news_of(listed: Listed) -> str:
    """Why it was dropped, or what the newest run found that the published tool does not show."""
    if listed.status == "dropped":
        return f"a model advises against it: {listed.latest.dropped}"
    latest = listed.latest
    if not listed.published or latest.verdict is None or latest.origin == listed.published.origin:
        return ""
    if latest.is_rolled_back:
        return f"rolled back from {latest.origin}"
    if failures := latest.verdict.failures:
        return f"{latest.origin} failed to validate it: {failures[0].note}"
    verb = "publish" if latest.tool.effect == "read" else "approve"
    if listed.awaits_new_contract:
        return f"{latest.origin} has a new contract; {verb} it by name"
    is_new = latest.tool.version != listed.published.tool.version
    return f"{latest.origin} has a new program; {verb} it" if is_new else ""


def change_json(change: Change) -> Json:
    return {"kind": change.kind, **{name: getattr(change, name) for name in change.__struct_fields__}}
