"""The command that prints a site's tools, or its log."""

from argparse import Namespace

from webmorph.events.errors import WebMorphError
from webmorph.projections.registry import REGISTRY_EVENTS, Registry
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import complain, say_json
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.portable import export_lines
from webmorph.runtime.log.store import Store, session_of
from webmorph.runtime.operations import outcomes, run_numbered
from webmorph.runtime.transfer.exporting import tool_file


def export(options: Namespace) -> None:
    with opened(options) as (site, log):
        if session_of(site):
            raise WebMorphError(
                f"{site} was seen signed in, so it is not exported: its tools' examples and choices come from private "
                "pages. On another machine, use `webmorph login` and `webmorph run`."
            )
        {"tools": _tools, "log": _log}[options.format](options, log)


def _tools(options: Namespace, log: Log) -> None:
    run = run_numbered(outcomes(log), options.run)
    registry = fold(Registry(), log.read(run=options.run, types=REGISTRY_EVENTS))
    say_json(tool_file(run, registry, Store(options.out).credentials.secrets()))
    if workflows := ", ".join(each.name for each in registry.tools if each.is_workflow):
        complain(f"webmorph: Workflows travel as their own files, so this leaves out {workflows}.")


def _log(options: Namespace, log: Log) -> None:
    progress = outcomes(log)
    runs = [run_numbered(progress, options.run)] if options.run else progress.runs.values()
    if pruned := [run.number for run in runs if run.is_pruned]:
        complain(
            f"webmorph: This export has every event, but not the pruned pages of run {', '.join(map(str, pruned))}."
        )
    for line in export_lines(log.read(run=options.run), log, without=pruned):
        say_json(line, indent=None)
