"""Commands that only read the store."""

from argparse import Namespace

from webmorph.events.base import Json
from webmorph.events.codec import schemas
from webmorph.events.errors import StoreError
from webmorph.events.queue import RunQueued
from webmorph.projections.progress import Progress
from webmorph.projections.provenance import Reason
from webmorph.projections.website import Website
from webmorph.runtime.cli import views
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import counted, say, say_json, say_table
from webmorph.runtime.crew.requests import agenda_of
from webmorph.runtime.log import fold
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.candidates import candidates_of
from webmorph.runtime.operator.operations import progress_of, registry_of, run_numbered, tool_named
from webmorph.runtime.summaries.reasons import reason_for, reason_json
from webmorph.runtime.summaries.sites import candidate_json, run_json, website_json
from webmorph.runtime.summaries.tools import tool_json


def sites(options: Namespace) -> None:
    store = store_of(options)
    found = [_site_json(store, site) for site in store.sites()]
    if options.json:
        say_json(found)
    elif found:
        say_table((each["id"], each["url"], each["status"], each["error"] or _published(each)) for each in found)
    else:
        say(f"There are no sites in {store.name}. Add one with `webmorph run URL`.")


def _published(site: Json) -> str:
    return f"{site['published']} of {site['tools']} tools published"


def _site_json(store: Store, site: str) -> Json:
    blank = {
        "id": site,
        "url": "",
        "status": "empty",
        "runs": 0,
        "tools": 0,
        "published": 0,
        "log": store.place_of(site),
        "error": None,
    }
    try:
        with store.open(site) as log:
            progress, listed = progress_of(log), registry_of(log).tools
            is_held, task = log.is_held(), agenda_of(log).next
            if task and isinstance(task.request, RunQueued) and not is_held:
                url, status = task.request.settings.url, "queued"
            elif run := progress.latest:
                url, status = run.settings.url, run_json(run, is_held)["status"]
            else:
                return blank
    except StoreError as error:  # One damaged log must not hide the others.
        return blank | {"status": "unreadable", "error": str(error)}
    counts = {
        "runs": len(progress.runs),
        "tools": len(listed),
        "published": sum(bool(each.published) for each in listed),
    }
    return blank | {"url": url, "status": status} | counts


def runs(options: Namespace) -> None:
    with opened(options) as (_, log):
        progress, is_held = fold(Progress(), log.read()), log.is_held()
    found = [run_json(run, is_held and run is progress.latest) for run in progress.runs.values()]
    if options.json:
        return say_json(found)
    return say_table(map(_run_row, found))


def _run_row(run: Json) -> tuple[object, ...]:
    work = f"{counted(run['validated'], 'tool')}, {counted(run['requests'], 'request')}, {run['seconds']} s"
    notes = [f"imported {run['imported_from']}"] * bool(run["imported_from"]) + ["pruned"] * run["pruned"]
    started = f"{run['started'].astimezone():%Y-%m-%d %H:%M}"
    return run["run"], started, run["status"] + " upkeep" * run["upkeep"], run["failure"] or work, "; ".join(notes)


def show(options: Namespace) -> None:
    with opened(options) as (site, log):
        progress = progress_of(log)
        run = progress.studied or run_numbered(progress, None)
        website = fold(Website(), log.read(run=run.number))
    if options.json:
        outcome = {"run": run.number, "status": run.status, "failure": run.failure}
        say_json({"site": site, **outcome, **website_json(website)})
    elif run.failure:
        say(f"{website.url}\nRun {run.number} failed. {run.failure}")
    elif run.imported_from:
        say(f"{website.url}\nIts tools were imported from {run.imported_from}. `webmorph run` studies the site.")
        views.say_gaps(website.gaps)
    else:
        if not run.is_over:
            say(f"Run {run.number} has not ended, so this is only what it has found so far.\n")
        views.say_website(website)


def tools(options: Namespace) -> None:
    if options.candidates:
        _list_candidates(options)
    else:
        _list_tools(options)


def _list_candidates(options: Namespace) -> None:
    """Any words given must be in the name."""
    with opened(options) as (_, log):
        made = {listed.name for listed in registry_of(log).tools if listed.passes}
        waiting = [each for name, each in candidates_of(log).items() if name not in made]
    fitting = [each for each in waiting if all(word.lower() in each.name for word in options.words)]
    if options.json:
        say_json([candidate_json(each) for each in fitting])
    else:
        views.say_candidates(fitting)


def _list_tools(options: Namespace) -> None:
    with opened(options) as (_, log):
        registry = registry_of(log)
    named = tool_named(registry, options.words[0]) if options.words else None
    if options.json:
        say_json(tool_json(named, registry) if named else [tool_json(each, registry) for each in registry.tools])
    elif named:
        views.say_tool(named, registry)
    else:
        views.say_tools(registry)


def why(options: Namespace) -> None:
    with opened(options) as (_, log):
        registry = registry_of(log)
        reason = reason_for(tool_named(registry, options.tool), registry, log)
    if options.json:
        say_json(reason_json(reason))
    else:
        _say_reason(reason, "")


def _say_reason(reason: Reason, indent: str) -> None:
    say(f"{indent}#{reason.position} the {reason.actor} {reason.summary}")
    for seen in reason.observations:
        say(f"{indent}    {seen.question} -> {seen.outcome}  ({seen.url})")
    for cause in reason.because:
        _say_reason(cause, f"{indent}  ")


def schema(_: Namespace) -> None:
    say_json(schemas())
