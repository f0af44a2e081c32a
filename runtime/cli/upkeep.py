"""Commands that revalidate and repair published tools."""

import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial

import trio

from webmorph.projections.changes import Change, tool_changes
from webmorph.projections.registry import Listed
from webmorph.projections.upkeep import Outcome
from webmorph.runtime.cli import FAILED, views
from webmorph.runtime.cli.changes import say_changes
from webmorph.runtime.cli.live import live_progress
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import command_line, complain, say, say_json, say_table, say_wrapped
from webmorph.runtime.log import LeaseError, Log
from webmorph.runtime.operator.operations import registry_of
from webmorph.runtime.runs import discovery
from webmorph.runtime.runs.findings import is_served, outcomes_of, try_workflows
from webmorph.runtime.runs.upkeep import Repairing, upkeep_request
from webmorph.runtime.summaries.upkeep import obstacle_of, outcome_json

_FINDINGS = {
    "sound": "passed",
    "broken": "degraded",
    "empty": "empty today",
    "closed": "closed to us",
    "unreachable": "unreachable",
}
_WAYS = {"values": "its known values were found in today's pages", "rediscovery": "its route was found anew"}


def revalidate(options: Namespace) -> int:
    once = partial(_keep_up, options, "unattended" if options.repair else "none", publishes=options.repair)
    return run_async(options, partial(_on_schedule, options, once) if options.every else once)


def repair(options: Namespace) -> int:
    return run_async(options, partial(_keep_up, options, "all", publishes=options.publish))


def resume(options: Namespace, site: str, log: Log) -> int:
    with live_progress() as watch:
        number = run_async(options, partial(discovery.resume, log, watch, credentials=store_of(options).credentials))
    return _report(options, site, log, number, {})


async def _on_schedule(options: Namespace, once: Callable[[], Awaitable[int]]) -> int:
    """Only a signal ends it."""
    while True:
        due = datetime.now(UTC) + timedelta(seconds=options.every)
        try:
            await once()
        except LeaseError as error:
            complain(f"webmorph: this turn is left out. {error}")
        if not options.json:
            say(f"Next at {due.astimezone():%Y-%m-%d %H:%M:%S}.\n")
        sys.stdout.flush()
        await trio.sleep(max(0, (due - datetime.now(UTC)).total_seconds()))


async def _keep_up(options: Namespace, repairs: Repairing, publishes: bool) -> int:
    with opened(options) as (site, log):
        request, credentials = upkeep_request(log, options.words, repairs), store_of(options).credentials
        with live_progress() as watch:
            number = await discovery.keep_up(log, request, watch, publishes=publishes, credentials=credentials)
        return _report(options, site, log, number, await try_workflows(log, number, options.words, credentials))


def _report(options: Namespace, site: str, log: Log, number: int, workflows: dict[str, Outcome]) -> int:
    """Gives the exit code, which is 0 if every tool passed or has a repair that did."""
    registry = registry_of(log)
    by_tool = outcomes_of(log, number) | workflows
    found = [(listed, by_tool[listed.id]) for listed in registry.tools if listed.id in by_tool]
    if options.json:
        tools = [outcome_json(listed, outcome, registry) for listed, outcome in found]
        say_json({"site": site, "run": number, "tools": tools}, None if getattr(options, "every", None) else 2)
    else:
        say(f"{site}, run {number}")
        say_table(((each.name, _status(each, its), views.stability_of(each, registry)) for each, its in found), "  ")
        for listed, outcome in found:
            _say_details(listed, outcome)
        _say_next(options, site, found)
    return 0 if all(outcome.is_sound or outcome.repair for _, outcome in found) else FAILED


def _status(listed: Listed, outcome: Outcome) -> str:
    if outcome.repair:
        return "repaired and published" if is_served(listed, outcome) else "repaired"
    status = _FINDINGS[outcome.revalidated.finding if outcome.revalidated else "unreachable"]
    if listed.is_workflow and not outcome.is_sound:  # Only its tools can degrade it.
        return "failed"
    return f"{status}, with new examples" if outcome.has_new_examples else status


def _say_details(listed: Listed, outcome: Outcome) -> None:
    if outcome.is_sound or outcome.revalidated is None:
        return
    say(f"\n{listed.name}")
    for check in outcome.revalidated.verdict.failures:
        say_wrapped(f"It failed `{check.name}`. {check.note}", "  ")
    if draft := outcome.repair:
        say(f"  A new program passed validation: {_WAYS[draft.by]}.")
        if draft.lost:
            say_wrapped(f"The site no longer shows {', '.join(draft.lost)}, so that is null in results.", "  ")
        say_changes(_distinct(tool_changes(outcome.tool, draft.tool)), "  ")
    elif obstacle := obstacle_of(outcome):
        say_wrapped(f"It cannot keep its contract. {obstacle}", "  ")


def _distinct(changes: Sequence[Change]) -> list[Change]:
    """A tool's routes often share one extractor, and so its changes."""
    by_step = {(each.place.rpartition("steps[")[2], str((each.before, each.after))): each for each in changes}
    return list(by_step.values())


def _say_next(options: Namespace, site: str, found: list[tuple[Listed, Outcome]]) -> None:
    if waiting := [listed.name for listed, outcome in found if outcome.repair and not is_served(listed, outcome)]:
        say(f"\nTo serve the repairs: {command_line(options, 'publish', site, *waiting)}")
    unmended = [outcome for listed, outcome in found if not (outcome.repair or listed.is_workflow)]
    if any(outcome.was_sought for outcome in unmended):
        say("\nFor tools that fit the site as it is now, `webmorph run` it again and publish them by name.")
    elif any(outcome.revalidated and outcome.revalidated.finding == "broken" for outcome in unmended):
        say(f"\nNext: {command_line(options, 'repair', site)}")
