"""Commands about the forms and controls that write."""

import json
from argparse import Namespace
from functools import partial

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.projections.audit import AUDIT_EVENTS, Audit, Use
from webmorph.runtime.cli import views
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import agrees, command_line, has_person, say, say_json, say_table
from webmorph.runtime.log import fold
from webmorph.runtime.operator import operations
from webmorph.runtime.summaries.actions import actions_json
from webmorph.runtime.summaries.tools import tool_json


def actions(options: Namespace) -> None:
    with opened(options) as (site, log):
        registry, uses = operations.registry_of(log), list(fold(Audit(), log.read(types=AUDIT_EVENTS)).uses.values())
        listed = actions_json(log, registry)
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
    from webmorph.runtime.cli.loop import run_async
    from webmorph.runtime.operator.approval import made_afresh  # Slow to import, and not needed for the list.

    with opened(options) as (site, log):
        listed = run_async(options, partial(made_afresh, log, options.tool, store_of(options).credentials))
        registry = operations.registry_of(log)
        if not options.json:
            views.say_tool(views.at_latest(listed), registry)
        if has_person() and not options.yes and not agrees(f"\nApprove {listed.name}, exactly as it is now?"):
            raise WebMorphError(f"{listed.name} was not approved.")
        operations.approve(log, listed.latest.tool.version)
        registry = operations.registry_of(log)
    if options.json:
        say_json(tool_json(operations.tool_named(registry, listed.name), registry))
    else:
        say(f"\n{listed.name} is approved. Serve it with: {command_line(options, 'serve', site, '--allow-actions')}")
