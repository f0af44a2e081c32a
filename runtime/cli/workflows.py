"""Commands about a workflow's file."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.decisions import WorkflowValidated
from webmorph.events.errors import WebMorphError
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.runtime.calls.toolbox import open_toolbox
from webmorph.runtime.cli import views
from webmorph.runtime.cli.asking import confirm_on_terminal
from webmorph.runtime.cli.inputs import all_inputs
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import command_line, counted, say, say_json
from webmorph.runtime.credentials import revealing_any
from webmorph.runtime.documents.parts import read_document
from webmorph.runtime.log import Batch, Log
from webmorph.runtime.operator import operations
from webmorph.runtime.operator.candidates import actions_of
from webmorph.runtime.summaries.tools import tool_json
from webmorph.runtime.workflows.making import Made, make, top_of
from webmorph.runtime.workflows.validation import check_keepable, validated


def workflow(options: Namespace) -> None:
    with _made(options) as (site, log, made):
        if options.action == "run":
            _run(options, log, made)
        elif options.action == "validate":
            _validate(options, site, log, made)
        elif options.json:
            say_json(replace(made.tool, name=made.name))
        else:
            inputs, steps = views.signature(made.tool.input_schema), counted(len(made.steps), "step")
            say(f"{made.name}({inputs}) has {steps} and no mistake. Its effect is `{made.tool.effect}`.")


@contextmanager
def _made(options: Namespace) -> Iterator[tuple[str, Log, Made]]:
    document = read_document(options.file, "workflow")
    named = top_of(document).get("site")
    if options.site is None:
        if named is None:
            raise document.mistake("It names no site. Add a line such as `site: example.com`, or give --site.")
        options.site = named.text()
        try:
            store_of(options).find(options.site, options.session)
        except WebMorphError as error:
            raise named.mistake(str(error)) from error
    with opened(options) as (site, log):
        yield site, log, make(document, operations.registry_of(log), frozenset(actions_of(log)))


def _run(options: Namespace, log: Log, made: Made) -> None:
    arguments, credentials = all_inputs(options), store_of(options).credentials

    async def work() -> Json:
        async with open_toolbox(log, credentials=credentials, allows_actions=options.allow_actions) as toolbox:
            return await toolbox.follow(replace(made.tool, name=made.name), arguments, confirm_on_terminal)

    say_json(run_async(options, work))


def _validate(options: Namespace, site: str, log: Log, made: Made) -> None:
    credentials, writes = store_of(options).credentials, made.tool.effect != "read"
    check_keepable(made, operations.registry_of(log), frozenset(actions_of(log)))
    if writes and options.publish:
        raise WebMorphError(f"{made.name} writes to the site. Leave out --publish, and then `webmorph approve` it.")
    if without_echoes(text := msgspec.json.encode(made.tool), revealing_any(credentials.secrets())) != text:
        raise WebMorphError(f"{options.file.name} holds one of your keys, and the log cannot forget. Take it out.")

    async def work() -> WorkflowValidated:
        async with open_toolbox(log, credentials=credentials) as toolbox:
            return await validated(made, options.file.name, toolbox)

    event = run_async(options, work)
    log.append(Batch([event], "operator"))
    listed = operations.registry_of(log).by_id(made.tool.name)
    assert listed, "it has just been logged"
    if failures := event.verdict.failures:
        raise WebMorphError(f"{listed.name} failed validation. {failures[0].note}")
    if options.publish:
        operations.publish(log, [listed.name])
    _report(options, site, log, listed.name)


def _report(options: Namespace, site: str, log: Log, name: str) -> None:
    registry = operations.registry_of(log)
    listed = operations.tool_named(registry, name)
    is_served = listed.published == listed.latest
    shown = listed if is_served else views.at_latest(listed)
    if options.json:
        return say_json(tool_json(shown, registry))
    views.say_tool(shown, registry)
    step = ("publish" if listed.latest.tool.effect == "read" else "approve", site, name)
    return say(f"\nNext: {command_line(options, *(('serve', site) if is_served else step))}")
