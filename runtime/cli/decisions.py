"""Commands that record an operator's decision."""

from argparse import Namespace

from webmorph.events.errors import WebMorphError
from webmorph.runtime import operations
from webmorph.runtime.cli import views
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import command_line, say, say_json
from webmorph.runtime.log import Log


def publish(options: Namespace) -> None:
    with opened(options) as (site, log):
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


def unpublish(options: Namespace) -> None:
    with opened(options) as (_, log):
        operations.unpublish(log, options.words)
        _report(options, log)


def edit(options: Namespace) -> None:
    if options.name is None and options.description is None:
        raise WebMorphError("There is nothing to change. Give --name, --description or both.")
    with opened(options) as (_, log):
        operations.edit(log, options.tool, options.name, options.description)
        _report(options, log)


def _report(options: Namespace, log: Log) -> None:
    registry = operations.registry_of(log)
    if options.json:
        say_json([views.tool_json(listed, registry) for listed in registry.tools])
    else:
        views.say_tools(registry)
