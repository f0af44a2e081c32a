"""Commands that study a site."""

from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from webmorph.events.api import Candidate
from webmorph.events.errors import WebMorphError
from webmorph.events.tool import PAGE_READER
from webmorph.projections.consultation import Consultations
from webmorph.projections.progress import Progress
from webmorph.projections.registry import Registry
from webmorph.projections.website import Website
from webmorph.runtime.cli import batches, dialogues, models, upkeep, views
from webmorph.runtime.cli.access import study_settings
from webmorph.runtime.cli.live import live_progress
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.parser.values import is_url
from webmorph.runtime.cli.sites import opened, store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted, say, say_json
from webmorph.runtime.credentials import revealing_any
from webmorph.runtime.evidence import read_evidence
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.store import site_id
from webmorph.runtime.models.keys import read_dotenv
from webmorph.runtime.operator.operations import progress_of, registry_of
from webmorph.runtime.operator.permissions import secrets_for
from webmorph.runtime.runs import discovery
from webmorph.runtime.sessions.carrier import SignedOutError
from webmorph.runtime.summaries.sites import run_json
from webmorph.runtime.summaries.tools import tool_json

_Work = Callable[[discovery.Watch], Awaitable[int]]  # Gives the run's number.


def run(options: Namespace) -> int:
    if options.source or options.detach:
        return batches.run_many(options)
    store, settings = store_of(options), study_settings(options.url, options)
    secrets = secrets_for(settings, store.credentials)
    descriptions = [Path(typed) for typed in options.openapi if not is_url(typed)]
    evidence = read_evidence(settings, options.har, descriptions, revealing_any(secrets))
    site, engagement = site_id(settings.url, settings.session), models.engagement(settings, options)
    with store.open(site) as log:
        models.announce(engagement, options)
        work = partial(
            discovery.start, log, settings, credentials=store.credentials, evidence=evidence, engagement=engagement
        )
        study_resumably(options, site, log, work)
    return 0


def resume(options: Namespace) -> int:
    read_dotenv()
    with opened(options) as (site, log):
        if (latest := progress_of(log).latest) and latest.is_upkeep:
            return upkeep.resume(options, site, log)
        if latest and latest.status == "finished":
            complain(f"Run {latest.number} has finished already. To study the site again, use `webmorph run`.")
        study_resumably(options, site, log, partial(discovery.resume, log, credentials=store_of(options).credentials))
    return 0


def try_candidate(options: Namespace, log: Log, candidate: Candidate) -> None:
    run_async(options, partial(discovery.try_candidate, log, candidate, credentials=store_of(options).credentials))


def study_resumably(options: Namespace, site: str, log: Log, work: _Work) -> None:
    """Ends by naming the next command. The demo cannot: its site ends with it."""
    try:
        registry = study(options, site, log, work)
    except KeyboardInterrupt:
        complain(f"Stopped, and nothing is lost. Go on with: {command_line(options, 'resume', site)}")
        raise
    except ExceptionGroup as errors:
        if errors.subgroup(SignedOutError):
            complain(
                f"Stopped, and nothing is lost. Once signed in, go on with: {command_line(options, 'resume', site)}"
            )
        raise
    if not options.json:
        is_served = any(listed.published for listed in registry.tools)
        say(f"\nNext: {command_line(options, 'serve' if is_served else 'publish', site)}")


def study(options: Namespace, site: str, log: Log, work: _Work) -> Registry:
    with live_progress() as watch:
        number = run_async(options, partial(work, watch))
    entries = list(log.read(run=number))
    done, website, registry = fold(Progress(), entries).runs[number], fold(Website(), entries), registry_of(log)
    if done.failure:
        raise WebMorphError(str(done.failure))
    consultations = fold(Consultations(), entries)
    summary = run_json(done) | dialogues.consultations_json(consultations)
    if options.json:
        tools = [tool_json(listed, registry) for listed in registry.tools]
        say_json({"site": site, **summary, "tools": tools, "gaps": website.gaps})
    else:
        source = done.imported_from or counted(done.pages, "page")
        work_done = f"{source} and {counted(done.requests, 'request')} in {summary['seconds']} s"
        say(f"{site}, run {number}: {counted(len(done.passed), 'tool')} validated, from {work_done}")
        if consultations.forgone and not done.settings.no_model:
            say(f"No model. {consultations.forgone}")
        for held in consultations.held:
            dialogues.say_cost(held)
        say("\nTools")
        views.say_tools(registry, "  ")
        views.say_candidate_count(website)
        views.say_gaps(website.gaps)
    if done.passed:
        return registry
    if (reader := registry.by_id(PAGE_READER)) and reader.status == "validated":
        command = command_line(options, "publish", site, reader.name)
        complain(f"The site's pages can still be read as Markdown. To serve only that: {command}")
    if tried := [each.name for each in registry.tools if each.latest.run == number and each.id != PAGE_READER]:
        raise WebMorphError(f"No tool passed validation. `{command_line(options, 'tools', site, *tried)}` says why.")
    if done.imported_from or any(gap.kind in ("credential", "description") for gap in website.gaps):
        raise WebMorphError("No tool could be made. The gaps above say what would help.")
    raise WebMorphError(
        "No tool could be made: that takes a list or a search form. See the gaps, or start from a page that has one."
    )
