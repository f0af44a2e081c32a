"""The command that calls a tool."""

from argparse import Namespace

from webmorph.events.base import Json
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.cli.asking import confirm_on_terminal
from webmorph.runtime.cli.inputs import all_inputs
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import say_json
from webmorph.runtime.log import Log
from webmorph.runtime.operator.operations import callable_named, registry_of


def call(options: Namespace) -> None:
    arguments = all_inputs(options)
    with opened(options) as (_, log):
        say_json(call_once(options, log, options.tool, arguments))


def call_once(options: Namespace, log: Log, name: str, arguments: Json) -> Json:
    registry = registry_of(log)
    listed = callable_named(registry, name)
    credentials, allows_actions = store_of(options).credentials, getattr(options, "allow_actions", False)

    async def work() -> Json:
        async with open_toolbox(log, credentials=credentials, allows_actions=allows_actions) as toolbox:
            return await toolbox.call(registry.as_served(listed), arguments, confirm_on_terminal)

    return run_async(options, work)
