"""`run` for a list of sites, and for sites that are only queued."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NoReturn

import trio

from webmorph.events.base import Json
from webmorph.events.errors import StoreError, WebMorphError
from webmorph.events.queue import RunQueued
from webmorph.runtime.cli import FAILED, models
from webmorph.runtime.cli.access import study_settings
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted, say, say_json, say_table
from webmorph.runtime.crew.requests import agenda_of, enqueue
from webmorph.runtime.crew.tasks import result_of
from webmorph.runtime.crew.worker import LOOK_SECONDS, Worker
from webmorph.runtime.log import UnreachableError
from webmorph.runtime.log.store import Store, site_id
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.site_list import SiteList, read_site_list

SITES_BETWEEN_REPORTS = 500  # Some seconds of queueing.


def run_many(options: Namespace) -> int:
    store = store_of(options)
    if options.session and store.database:
        raise WebMorphError("A session is on this machine alone, so no worker can use it. Leave out --detach.")
    listed = read_site_list(options.source) if options.source else SiteList([options.url], 0, [])
    mistakes = list(listed.mistakes)
    sites = list(_queued(options, store, listed.urls, mistakes))
    for mistake in mistakes:
        complain(f"webmorph: {mistake}")
    left_out = {"duplicates": listed.duplicates, "mistakes": mistakes}
    if options.detach:
        _say_queued(options, sites, left_out)
        return FAILED if mistakes else 0
    reports = _work_through(options, store, sites)
    _say_summary(options, reports, left_out)
    return FAILED if mistakes or any(each["failure"] for each in reports) else 0


def _queued(options: Namespace, store: Store, urls: Sequence[str], mistakes: list[str]) -> Iterator[str]:
    """A mistake in the flags is met at the first site, before anything is queued."""
    engagement = None
    for done, url in enumerate(urls):
        if done and done % SITES_BETWEEN_REPORTS == 0:
            complain(f"Queueing: {done:,} of {len(urls):,} sites.", "info")
        settings = study_settings(url, options)
        if engagement is None:
            models.announce(engagement := models.engagement(settings, options), options)
        site = site_id(settings.url, settings.session)
        try:
            with store.open(site) as log:
                enqueue(log, RunQueued(settings=settings, engagement=engagement))
        except UnreachableError:
            raise
        except StoreError as error:
            mistakes.append(f"{site} was not queued. {error}")
        else:
            yield site


def _say_queued(options: Namespace, sites: Sequence[str], left_out: Json) -> None:
    if options.json:
        return say_json({"sites": [{"site": site, "status": "queued"} for site in sites], **left_out})
    say(f"Queued {counted(len(sites), 'site')}{_in_words(left_out)}.")
    say(f"\nNext: {command_line(options, 'worker')}, and {command_line(options, 'status')}")
    return None


def _work_through(options: Namespace, store: Store, sites: Sequence[str]) -> list[Json]:
    """As one of the store's workers, so others may take their share."""
    worker, reports = Worker(store, options.concurrency, sites), dict[str, Json]()

    def take_stock() -> None:
        awaited = [site for site in sites if site not in reports]
        unfinished = {place.site for place in store.queue.places(awaited) if place.task == "run"}
        for site in (site for site in awaited if site not in unfinished or site in worker.unrecorded):
            reports[site] = report = _report_on(store, site, worker.unrecorded.get(site))
            complain(
                f"[{len(reports)}/{len(sites)}] {site}: {report['failure'] or counted(report['validated'], 'tool')}"
            )

    async def work() -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_again_and_again, take_stock)
            await worker.work(drains=True)
            nursery.cancel_scope.cancel()

    complain(f"Studying {counted(len(sites), 'site')}, up to {options.concurrency} at once.")
    try:
        run_async(options, work)
    except KeyboardInterrupt:
        complain(f"Stopped, and the rest stay queued. Go on with: {command_line(options, 'worker', '--drain')}")
        raise
    take_stock()
    return [reports.get(site) or _report_on(store, site, None) for site in sites]


async def _again_and_again(look: Callable[[], None]) -> NoReturn:
    while True:
        began = trio.current_time()
        with suppress(UnreachableError):  # The worker says so.
            await trio.to_thread.run_sync(look)
        await trio.sleep(LOOK_SECONDS + 10 * (trio.current_time() - began))  # A long list is looked at less often.


def _report_on(store: Store, site: str, failure: str | None) -> Json:
    validated = 0
    try:
        store.check_present(site)
        with store.open(site) as log:
            failure = failure or agenda_of(log).failure
            if not failure and (run := progress_of(log).standing):
                validated = len(result_of(log, run.number).passed)
    except UnreachableError:
        raise
    except StoreError as error:
        failure = str(error)
    return {
        "site": site,
        "status": "failed" if failure else "finished",
        "validated": validated,
        "failure": failure or None,
    }


def _say_summary(options: Namespace, reports: Sequence[Json], left_out: Json) -> None:
    if options.json:
        return say_json({"sites": reports, **left_out})
    failed = [each for each in reports if each["failure"]]
    tools = counted(sum(each["validated"] for each in reports), "tool")
    say(f"{len(reports) - len(failed):,} of {counted(len(reports), 'site')} gave {tools}{_in_words(left_out)}.")
    if failed:
        say("\nFailed")
        say_table(((each["site"], each["failure"]) for each in failed), "  ")
    if len(failed) < len(reports):
        say(f"\nNext: {command_line(options, *(('serve', '--all', '--catalog') if options.publish else ('sites',)))}")
    return None


def _in_words(left_out: Json) -> str:
    counts = {"duplicate": left_out["duplicates"], "mistake": len(left_out["mistakes"])}
    parts = [counted(number, noun) for noun, number in counts.items() if number]
    return f", leaving out {' and '.join(parts)}" if parts else ""
