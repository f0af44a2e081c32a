"""The command that compares two runs."""

from argparse import Namespace
from collections.abc import Sequence

from webmorph.projections.changes.runs import ToolDifference
from webmorph.runtime.cli.changes import say_changes
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import say, say_json
from webmorph.runtime.summaries.comparison import compare, comparison_json


def diff(options: Namespace) -> None:
    with opened(options) as (site, log):
        comparison = compare(log, options.words)
    if options.json:
        return say_json({"site": site} | comparison_json(comparison))
    runs, model, tools = comparison
    imports = [run.number for run in runs if run.imported_from]
    say(f"{site}, from run {runs[0].number} to run {runs[1].number}\n\nWebsite")
    if not model:
        say(f"  Run {imports[0]} was an import, which has no model of the site." if imports else "  No change.")
    say_changes(model or (), "  ")
    return _say_tools(tools)


def _say_tools(tools: Sequence[ToolDifference]) -> None:
    say("\nTools")
    if not tools:
        say("  No change.")
    for each in tools:
        warning = "  (breaks callers)" if each.breaks and not each.changes else ""
        say(f"  {each.name}: {each.kind}{warning}")
        if each.note:
            say(f"    It failed validation: {each.note}")
        say_changes(each.changes, "    ")
    if breaking := [each.name for each in tools if each.breaks]:
        say(f"\nThis would break callers of {', '.join(breaking)}.")
    elif tools:
        say("\nNothing here would break a caller.")
