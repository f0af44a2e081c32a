"""How the site's model and tools changed between two runs."""

from collections.abc import Sequence
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.projections.changes import Change, website_changes
from webmorph.projections.changes.runs import ToolDifference, tool_differences
from webmorph.projections.progress import Progress, Run
from webmorph.projections.registry import Registry
from webmorph.projections.website import Website
from webmorph.runtime.log import Log, fold
from webmorph.runtime.operator.operations import progress_of, registry_of, run_numbered
from webmorph.runtime.summaries.tools import change_json


class Comparison(NamedTuple):
    runs: Sequence[Run]
    model: Sequence[Change] | None  # An import has none.
    tools: Sequence[ToolDifference]


def compare(log: Log, numbers: Sequence[str]) -> Comparison:
    """Without numbers, the last two runs that finished."""
    runs = _chosen(progress_of(log), numbers)
    before, after = (list(log.read(run=run.number)) for run in runs)
    names = {listed.id: listed.name for listed in registry_of(log).tools}
    tools = tool_differences(fold(Registry(), before), fold(Registry(), after))
    has_import = any(run.imported_from for run in runs)
    model = None if has_import else website_changes(fold(Website(), before), fold(Website(), after))
    return Comparison(runs, model, [each._replace(name=names.get(each.name, each.name)) for each in tools])


def comparison_json(comparison: Comparison) -> Json:
    (before, after), model, tools = comparison
    return {
        "before": before.number,
        "after": after.number,
        "breaks": any(each.breaks for each in tools),
        "website": None if model is None else [change_json(change) for change in model],
        "tools": [each._asdict() | {"changes": [change_json(change) for change in each.changes]} for each in tools],
    }


def _chosen(progress: Progress, numbers: Sequence[str]) -> list[Run]:
    if not numbers:
        finished = [
            run for run in progress.runs.values() if run.status == "finished" and not (run.is_upkeep or run.taught)
        ]
        if len(finished) < 2:
            have = "1 finished run" if finished else "0 finished runs"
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
