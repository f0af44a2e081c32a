"""Commands that record an operator's decision."""

from argparse import Namespace

from webmorph.events.errors import WebMorphError
from webmorph.runtime.cli import views
from webmorph.runtime.cli.inputs import json_input
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import command_line, say, say_json
from webmorph.runtime.log import Log
from webmorph.runtime.operator import operations
from webmorph.runtime.operator.candidates import candidates_of, with_values
from webmorph.runtime.summaries.tools import tool_json


def publish(options: Namespace) -> None:
    with opened(options) as (site, log):
        _validate_candidates(options, log)
        operations.publish(log, options.words)
        listed = operations.registry_of(log).tools
        if not any(each.published for each in listed):
            if any(each.withdrawn for each in listed):
                raise WebMorphError(
                    f"Unpublished tools come back by name: `{command_line(options, 'publish', site, 'NAME')}`"
                )
            raise WebMorphError(f"No tool has passed validation. `{command_line(options, 'show', site)}` says why.")
        _report(options, log)
    if not options.json:
        say(f"\nNext: {command_line(options, 'serve', site)}")


def _validate_candidates(options: Namespace, log: Log) -> None:
    """Those among the names that have no tool yet, or none that passed."""
    registry, known = operations.registry_of(log), candidates_of(log) if options.words else {}
    passing = {listed.name for listed in registry.tools if listed.passes}
    names = [name for name in dict.fromkeys(options.words) if name in known and name not in passing]
    if options.input is not None and len(names) != 1:
        raise WebMorphError("--input is for one candidate. `webmorph tools SITE --candidates` lists them.")
    for name in names:
        from webmorph.runtime.cli.runs import try_candidate  # Slow to import, and seldom needed.

        try_candidate(options, log, with_values(known[name], json_input(options)))


def unpublish(options: Namespace) -> None:
    with opened(options) as (_, log):
        operations.unpublish(log, options.words)
        _report(options, log)


def rollback(options: Namespace) -> None:
    with opened(options) as (_, log):
        before = {each.id: each.current for each in operations.registry_of(log).tools}
        operations.roll_back(log, options.words)
        for each in () if options.json else operations.registry_of(log).tools:
            if each.current.position != before[each.id].position:
                say(f"{each.name} is back at its version from {each.current.origin}.")
        _report(options, log)


def edit(options: Namespace) -> None:
    with opened(options) as (_, log):
        operations.edit(log, options.tool, options.name, options.description)
        _report(options, log)


def _report(options: Namespace, log: Log) -> None:
    registry = operations.registry_of(log)
    if options.json:
        say_json([tool_json(listed, registry) for listed in registry.tools])
    else:
        views.say_tools(registry)
