"""The command that gives a site's tools, or its log."""

from argparse import Namespace
from pathlib import Path

import msgspec

from webmorph.events.errors import WebMorphError
from webmorph.events.urls import origin_of
from webmorph.projections.registry import REGISTRY_EVENTS, Registry
from webmorph.projections.standing import cause_of_degrading
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import complain, counted, say, say_json
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.portable import export_lines
from webmorph.runtime.log.store import session_of
from webmorph.runtime.operator.operations import progress_of, run_numbered
from webmorph.runtime.transfer.exporting import tool_file
from webmorph.runtime.webmcp.export import definitions_of, script_of
from webmorph.runtime.webmcp.visited import Visited


def export(options: Namespace) -> None:
    with opened(options) as (site, log):
        if session_of(site):
            raise WebMorphError(
                f"{site} was seen signed in, so it is not exported: its tools' examples and choices come from private "
                "pages. On another machine, use `webmorph login` and `webmorph run`."
            )
        {"tools": _tools, "webmcp": _webmcp, "log": _log}[options.format](options, log)


def _tools(options: Namespace, log: Log) -> None:
    run = run_numbered(progress_of(log), options.run)
    registry = fold(Registry(), log.read(run=options.run, types=REGISTRY_EVENTS))
    say_json(tool_file(run, registry, store_of(options).credentials.secrets()))
    if workflows := ", ".join(each.name for each in registry.tools if each.is_workflow):
        complain(f"webmorph: Workflows travel as their own files, so this leaves out {workflows}.")


def _webmcp(options: Namespace, log: Log) -> None:
    run = run_numbered(progress_of(log), options.run)
    registry = fold(Registry(), log.read(run=options.run, types=REGISTRY_EVENTS))
    file = tool_file(run, registry, store_of(options).credentials.secrets())
    served = [registry.as_served(each) for each in registry.tools if each.published]
    staying = [tool for tool in served if tool.effect != "read" or tool.program.workflow]  # They are named too.
    site = fold(Visited(file.url), log.read(run=options.run, types=Visited.EVENTS))
    definitions = definitions_of(site.url, [*(each.tool for each in file.tools), *staying], site.languages)
    for each in definitions.left_out:
        complain(f"webmorph: This leaves out {each.name}: {each.reason}.")
    if not definitions.tools:
        raise WebMorphError("A page can run none of this site's tools, so nothing was written. Use `webmorph serve`.")
    folder = (options.to or Path()).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    data, script = folder / f"{definitions.format}.json", folder / f"{definitions.format}.js"
    data.write_bytes(msgspec.json.format(msgspec.json.encode(definitions)) + b"\n")
    script.write_text(script_of(definitions), encoding="ascii")
    names = [tool.name for tool in definitions.tools]
    for listed in registry.tools:
        if listed.name in names and (cause := cause_of_degrading(listed, registry)):
            complain(f"webmorph: {listed.name} is degraded. {cause} Run `webmorph repair`, and export again.")
    say(f"Wrote {counted(len(names), 'tool')} to {data} and {script}: {', '.join(names)}")
    say(f'Include it in the pages of {origin_of(site.url)}: <script src="/{script.name}" defer></script>')


def _log(options: Namespace, log: Log) -> None:
    progress = progress_of(log)
    runs = [run_numbered(progress, options.run)] if options.run else progress.runs.values()
    if pruned := [run.number for run in runs if run.is_pruned]:
        complain(
            f"webmorph: This export has every event, but not the pruned pages of run {', '.join(map(str, pruned))}."
        )
    for line in export_lines(log.read(run=options.run), log, without=pruned):
        say_json(line, indent=None)
