"""What an operator can decide about a site's tools. Each decision is an event."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from webmorph.events.base import Event
from webmorph.events.decisions import ActionApproved, ToolEdited, ToolPublished, ToolRolledBack, ToolUnpublished
from webmorph.events.errors import WebMorphError
from webmorph.events.tool import MAX_NAME_LENGTH, PAGE_READER, Tool, Version
from webmorph.projections.progress import RUN_EVENTS, Progress, Run
from webmorph.projections.registry import REGISTRY_EVENTS, Listed, Registry
from webmorph.projections.standing import CALLABLE, hindrance
from webmorph.runtime.log import Batch, ConflictError, Expected, Log, fold

MOST_PUBLISHED_UNASKED = 25
MAX_DESCRIPTION_LENGTH = 1024
TOOL_NAME = re.compile(rf"[a-zA-Z][a-zA-Z0-9_]{{0,{MAX_NAME_LENGTH - 1}}}")
NAME_RULE = f"A name is a letter, then letters, digits or _, and at most {MAX_NAME_LENGTH} long."
_RETRIES = 4


def registry_of(log: Log) -> Registry:
    return fold(Registry(), log.read(types=REGISTRY_EVENTS))


def progress_of(log: Log) -> Progress:
    """Each run's settings and status, without its counts."""
    return fold(Progress(), log.read(types=RUN_EVENTS))


def has_published(log: Log) -> bool:
    return any(listed.published for listed in registry_of(log).tools)


def offered_tools(registry: Registry, with_actions: bool = False) -> list[Tool]:
    """The published ones as agents see them: without the browser tools that stand behind HTTP ones."""
    fronts = (each for each in registry.tools if each.published and not registry.fronted_by(each))
    return [tool for tool in map(registry.as_served, fronts) if tool.effect == "read" or with_actions]


def run_numbered(progress: Progress, number: int | None) -> Run:
    """Without a number, the run that speaks for the site."""
    if run := progress.runs.get(number) if number else progress.standing:
        return run
    if not progress.runs:
        raise WebMorphError("This log holds the start of no run. Start one with `webmorph run URL`.")
    raise WebMorphError(f"There is no run {number}. The runs are: {', '.join(map(str, progress.runs))}.")


def tool_named(registry: Registry, name: str) -> Listed:
    if listed := registry.find(name):
        return listed
    names = ", ".join(listed.name for listed in registry.tools)
    way_out = f"It has: {names}." if names else "It has none; `webmorph show SITE` says why."
    raise WebMorphError(f"The site has no tool {name!r}. {way_out}")


def callable_named(registry: Registry, name: str) -> Listed:
    """A validated tool can be tried before it is published."""
    listed = tool_named(registry, name)
    if listed.status == "unpublished":
        raise WebMorphError(f"{name} was unpublished. `webmorph publish SITE {name}` brings it back.")
    if listed.status not in CALLABLE:
        raise WebMorphError(f"{name} has not passed validation. `webmorph tools SITE {name}` shows its checks.")
    return listed


def publish(log: Log, names: Sequence[str] = ()) -> None:
    """Without names: the best validated tools, and newer editions of published ones whose contract is unchanged."""

    def decide(registry: Registry) -> list[Event]:
        named = [_publishable(tool_named(registry, name), registry) for name in dict.fromkeys(names)]
        return _publications(named or _unasked(registry))

    _decide(log, decide)


def publish_version(log: Log, version: Version) -> None:
    """Let this exact version of a tool that reads be served."""
    _decide(log, lambda registry: _publications([_publishable(_still_at(version, registry, "publish"), registry)]))


def publish_repairs(log: Log, run: int) -> None:
    """Those of that run, for the tools that are still published."""

    def decide(registry: Registry) -> list[Event]:
        return _publications([each for each in registry.tools if each.latest.run == run and each.published])

    _decide(log, decide)


def _publications(chosen: Sequence[Listed]) -> list[Event]:
    return [ToolPublished(version=each.latest.tool.version) for each in chosen if each.published != each.latest]


def _still_at(version: Version, registry: Registry, verb: str) -> Listed:
    listed = registry.by_id(version.tool)
    if listed is None or listed.latest.tool.version != version or not listed.passes:
        raise WebMorphError(f"{version.tool} has changed since it was shown. Look at it again, and {verb} that.")
    return listed


def _check_unhindered(listed: Listed, registry: Registry) -> None:
    if failure := hindrance(listed.latest.tool, registry):
        raise WebMorphError(f"{listed.name} would fail. {failure.message}")


def _publishable(listed: Listed, registry: Registry) -> Listed:
    if listed.latest.tool.effect != "read":
        raise WebMorphError(f"{listed.name} writes to the site, so it takes `webmorph approve SITE {listed.name}`.")
    if listed.passes:
        _check_unhindered(listed, registry)
        return listed
    if listed.latest.verdict is None:
        raise WebMorphError(f"{listed.name} has not been validated yet. Finish its run with `webmorph resume SITE`.")
    raise WebMorphError(f"{listed.name} failed validation. `webmorph tools SITE {listed.name}` shows the checks.")


def _unasked(registry: Registry) -> list[Listed]:
    reading = [listed for listed in registry.tools if listed.latest.tool.effect == "read"]
    published = [listed for listed in reading if listed.published]
    updates = [
        each for each in published if each.passes and not (each.awaits_new_contract or each.latest.is_rolled_back)
    ]
    new = [listed for listed in reading if listed.status == "validated" and not hindrance(listed.latest.tool, registry)]
    room = MOST_PUBLISHED_UNASKED - sum(not registry.fronted_by(listed) for listed in published)
    fronts = [listed for listed in new if not registry.fronted_by(listed)]
    own = [listed for listed in fronts if listed.id != PAGE_READER]
    # It is last in rank, and still worth a place: it reaches what the tools that are left out would.
    reader = [listed for listed in fronts if listed.id == PAGE_READER and (own or published)]
    chosen = [*own[: max(0, room - len(reader))], *reader][: max(0, room)]
    return updates + chosen + [listed for listed in new if registry.fronted_by(listed) in (*published, *chosen)]


def approve(log: Log, version: Version) -> None:
    """Let this exact version of an action be served."""

    def decide(registry: Registry) -> list[Event]:
        _check_unhindered(_still_at(version, registry, "approve"), registry)
        return [ActionApproved(version=version)]

    _decide(log, decide)


def unpublish(log: Log, names: Sequence[str] = ()) -> None:
    """Without names, all of them."""

    def decide(registry: Registry) -> list[Event]:
        chosen = [tool_named(registry, name) for name in names] or [each for each in registry.tools if each.published]
        return [ToolUnpublished(tool=listed.id) for listed in chosen]

    _decide(log, decide)


def roll_back(log: Log, names: Sequence[str] = ()) -> None:
    """Serve the version that was published before. Without names, for the tools whose version is the newest run's."""

    def decide(registry: Registry) -> list[Event]:
        changed = [listed for listed in registry.tools if listed.published and listed.earlier]
        newest = max((listed.current.run for listed in changed), default=0)
        chosen = [tool_named(registry, name) for name in dict.fromkeys(names)]
        if lone := next((listed for listed in chosen if listed not in changed), None):
            raise WebMorphError(
                f"{lone.name} has no earlier version." if lone.published else f"{lone.name} is not published."
            )
        if not changed:
            raise WebMorphError("No published tool has an earlier version. `webmorph unpublish` stops serving one.")
        chosen = chosen or [listed for listed in changed if listed.current.run == newest]
        return [ToolRolledBack(version=listed.earlier[-1].tool.version) for listed in chosen]

    _decide(log, decide)


def edit(log: Log, tool: str, name: str | None, description: str | None) -> None:
    """An empty description brings back the generated one."""
    if name is not None and not TOOL_NAME.fullmatch(name):
        raise WebMorphError(NAME_RULE)
    if description and len(description) > MAX_DESCRIPTION_LENGTH:
        raise WebMorphError(f"Some clients refuse a description over {MAX_DESCRIPTION_LENGTH} characters. Shorten it.")

    def decide(registry: Registry) -> list[Event]:
        listed = tool_named(registry, tool)
        if name and registry.find(name) not in (None, listed):
            raise WebMorphError(f"The site already has a tool {name!r}. Choose another name.")
        return [ToolEdited(tool=listed.id, name=name, description=description)]

    _decide(log, decide)


def _decide(log: Log, decide: Callable[[Registry], list[Event]]) -> None:
    """Decide from the registry as it stands, and again if a run or another operator changed it meanwhile."""

    def attempt() -> None:
        registry = registry_of(log)
        log.append(Batch(decide(registry), "operator"), expected=Expected(registry.position, REGISTRY_EVENTS))

    for _ in range(_RETRIES):
        with suppress(ConflictError):
            return attempt()
    return attempt()
