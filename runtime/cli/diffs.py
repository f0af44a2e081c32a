"""The command that compares two runs."""

from argparse import Namespace
from collections.abc import Sequence

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.projections.changes import website_changes
from webmorph.projections.changes.runs import ToolDifference, tool_differences
from webmorph.projections.progress import Progress, Run
from webmorph.projections.registry import Registry
from webmorph.projections.website import Website
from webmorph.runtime.cli.changes import change_json, say_changes
from webmorph.runtime.cli.sites import opened, run_numbered
from webmorph.runtime.cli.terminal import counted, say, say_json
from webmorph.runtime.log import fold
from webmorph.runtime.operations import outcomes, registry_of


def diff(options: Namespace) -> None:
    with opened(options) as (site, log):
        runs = _chosen(outcomes(log), options.words)
        before, after = (list(log.read(run=run.number)) for run in runs)
        names = {listed.id: listed.name for listed in registry_of(log).tools}
    tools = tool_differences(fold(Registry(), before), fold(Registry(), after))
    tools = [each._replace(name=names.get(each.name, each.name)) for each in tools]
    imports = [run.number for run in runs if run.imported_from]
    model = None if imports else website_changes(fold(Website(), before), fold(Website(), after))
    if options.json:
        compared = {"site": site, "before": runs[0].number, "after": runs[1].number}
        website = None if model is None else [change_json(change) for change in model]
        breaks = any(each.breaks for each in tools)
        return say_json(compared | {"breaks": breaks, "website": website, "tools": [*map(_tool_json, tools)]})
    say(f"{site}, from run {runs[0].number} to run {runs[1].number}\n\nWebsite")
    if not model:
        say(f"  Run {imports[0]} was an import, which has no model of the site." if imports else "  No change.")
    say_changes(model or (), "  ")
    return _say_tools(tools)


def _chosen(progress: Progress, numbers: Sequence[str]) -> list[Run]:
    if not numbers:
        finished = [
            run for run in progress.runs.values() if run.status == "finished" and not (run.is_upkeep or run.taught)
        ]
        if len(finished) < 2:
            have = counted(len(finished), "finished run")
            raise WebMorphError(
                f"The site has {have}, besides upkeep, and a diff takes two. Make one with `webmorph run`."
            )
        return finished[-2:]
    if len(numbers) != 2 or not all(each.isdecimal() and len(each) < 10 and int(each) for each in numbers):
        raise WebMorphError("Give the numbers of two runs, or none for the last two. `webmorph runs SITE` lists them.")
    runs = [run_numbered(progress, int(number)) for number in numbers]
    for run in runs:
        if run.is_upkeep:
            raise WebMorphError(f"Run {run.number} only revalidated or repaired tools. Give two that made some.")
        if run.status != "finished":
            raise WebMorphError(f"Run {run.number} has no result to compare: its status is {run.status}.")
    return runs


def _tool_json(difference: ToolDifference) -> Json:
    return difference._asdict() | {"changes": [change_json(change) for change in difference.changes]}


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
