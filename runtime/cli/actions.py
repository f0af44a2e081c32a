"""Commands about the forms and controls that write."""

import json
import sys
from argparse import Namespace
from functools import partial

from webmorph.events.actions import Sighted
from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.projections.audit import AUDIT_EVENTS, Audit, Use
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import status_of
from webmorph.runtime import operations
from webmorph.runtime.candidates import actions_of
from webmorph.runtime.cli import views
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import agrees, command_line, say, say_json, say_table
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import Store


def actions(options: Namespace) -> None:
    with opened(options) as (site, log):
        registry, uses = operations.registry_of(log), list(fold(Audit(), log.read(types=AUDIT_EVENTS)).uses.values())
        made = {each.id: _tool_json(each, registry) for each in registry.tools if each.current.tool.effect != "read"}
        found = [*(_sighted_json(each) | made.pop(name, {}) for name, each in actions_of(log).items())]
    listed = [*found, *({"evidence": ()} | each for each in made.values())]
    if options.json:
        return say_json({"actions": listed, "uses": [_use_json(use) for use in uses]})
    if not listed:
        return say("No form or control that writes was seen.")
    say_table(
        (each["name"], each["risk"], each["status"], views.signature(each["schema"]), "; ".join(each["evidence"]))
        for each in listed
    )
    if uses:
        say("\nCalls")
        say_table(map(_use_row, uses), "  ")
    return say(f"\nTo let one be served: {command_line(options, 'approve', site, 'NAME')}")


def _sighted_json(action: Sighted) -> Json:
    return {
        "name": action.name,
        "risk": action.risk,
        "status": "found",
        "schema": action.schema,
        "evidence": action.clues,
        "pages": action.pages,
    }


def _tool_json(listed: Listed, registry: Registry) -> Json:
    tool = listed.current.tool
    return {
        "name": listed.name,
        "risk": tool.effect,
        "status": status_of(listed, registry),
        "schema": tool.input_schema,
    }


def _use_row(use: Use) -> tuple[str, ...]:
    values = json.dumps(use.begun.arguments, ensure_ascii=False)
    return f"{use.time.astimezone():%Y-%m-%d %H:%M:%S}", use.begun.version.tool, use.ending, values


def _use_json(use: Use) -> Json:
    begun, ended = use.begun, use.ended
    facts = {"time": use.time, "version": begun.version, "arguments": begun.arguments, "asked_by": begun.asked_by}
    return facts | {
        "ending": use.ending,
        "sent": ended.sent if ended else (),
        "failure": (ended and ended.failure) or None,
    }


def approve(options: Namespace) -> None:
    with opened(options) as (site, log):
        listed = _made_afresh(options, log)
        registry = operations.registry_of(log)
        if not options.json:
            views.say_tool(Listed(listed.latest, listed.name, description=listed.description), registry)
        if sys.stdin.isatty() and not options.yes and not agrees(f"\nApprove {listed.name}, exactly as it is now?"):
            raise WebMorphError(f"{listed.name} was not approved.")
        operations.approve(log, listed.latest.tool.version)
        registry = operations.registry_of(log)
    if options.json:
        say_json(views.tool_json(operations.tool_named(registry, listed.name), registry))
    else:
        say(f"\n{listed.name} is approved. Serve it with: {command_line(options, 'serve', site, '--allow-actions')}")


def _made_afresh(options: Namespace, log: Log) -> Listed:
    """An action that discovery listed gets its tool now, from the page as it is today."""
    listed, known = operations.registry_of(log).find(options.tool), actions_of(log)
    action = known.get(listed.id if listed else options.tool)
    if listed and listed.latest.tool.effect == "read":
        raise WebMorphError(f"{options.tool} only reads, and needs no approval. `webmorph publish` serves it.")
    if action is None and listed is None:
        raise WebMorphError(f"The site has no action {options.tool!r}. `webmorph actions SITE` lists them.")
    if action:
        from webmorph.runtime import discovery  # Slow to import, and not needed for the list.
        from webmorph.runtime.cli.loop import run_async

        run_async(options, partial(discovery.make_action, log, action, credentials=Store(options.out).credentials))
    made = operations.tool_named(operations.registry_of(log), options.tool)
    if not made.passes:
        verdict = made.latest.verdict
        raise WebMorphError(f"{made.name} failed validation. {verdict.failures[0].note if verdict else ''}")
    return made
