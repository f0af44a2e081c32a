"""Commands for many sites: their queue, their schedules, and copying them."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from datetime import datetime

from webmorph.events.base import Json
from webmorph.events.errors import WebMorphError
from webmorph.events.queue import UpkeepScheduled
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.cli.terminal import command_line, complain, counted, say, say_json, say_table, say_wrapped
from webmorph.runtime.crew import requests
from webmorph.runtime.crew.status import status_of
from webmorph.runtime.log import UnreachableError
from webmorph.runtime.log.store import Store, session_of
from webmorph.runtime.operator.copying import copy_site

_MOST_LISTED = 20


def status(options: Namespace) -> None:
    found = status_of(store_of(options))
    if options.json:
        return say_json(found)
    now = found["time"]
    say(
        f"{found['store']}: " + ", ".join(f"{len(found[part]):,} {part}" for part in ("running", "queued", "scheduled"))
    )
    _say_part("Workers", found["workers"], lambda each: (each["name"], _load_of(each, now)))
    _say_part("Running", found["running"], lambda each: (each["site"], each["task"] or "by hand", each["by"]))
    _say_part("Queued", found["queued"], lambda each: (each["site"], each["task"], f"for {_span(each['since'], now)}"))
    _say_part("Scheduled", found["scheduled"], lambda each: (each["site"], f"in {_span(now, each['due'])}"))
    _say_part("Failures", found["failures"], lambda each: (each["site"], each["reason"]))
    if (found["queued"] or found["scheduled"]) and not found["workers"]:
        say(f"\nNo worker is running. Start one with: {command_line(options, 'worker')}")
    return None


def _say_part(title: str, members: Sequence[Json], cells: Callable[[Json], Sequence[str]]) -> None:
    if members:
        say(f"\n{title}")
        say_table(map(cells, members[:_MOST_LISTED]), "  ")
    if len(members) > _MOST_LISTED:
        say(f"  and {len(members) - _MOST_LISTED:,} more, which --json lists")


def _load_of(worker: Json, now: datetime) -> str:
    if worker["silent"]:
        return f"silent for {_span(worker['seen'], now)}"
    return f"{len(worker['sites'])} of {worker['concurrency']} busy, up for {_span(worker['started'], now)}"


def _span(start: datetime, end: datetime) -> str:
    seconds = (end - start).total_seconds()
    units = (("d", 86400), ("h", 3600), ("min", 60))
    return next((f"{seconds / size:.0f} {unit}" for unit, size in units if seconds >= 2 * size), f"{seconds:.0f} s")


def schedule(options: Namespace) -> int:
    store, request = store_of(options), UpkeepScheduled(every=options.every or 0, repairs=options.repair)

    def set_for(site: str) -> Json:
        if store.database and session_of(site):
            raise WebMorphError("Its session is on this machine alone. `webmorph revalidate --every` keeps it up here.")
        with store.open(site) as log:
            requests.schedule(log, request)
            task = requests.agenda_of(log).schedule
        return {"site": site, "every": options.every, "repair": options.repair, "due": task and task.due}

    done, is_whole = _for_each(options, store, set_for, "scheduled")
    if options.json:
        say_json(done)
    elif options.off:
        say(f"No schedule is left for {counted(len(done), 'site')}.")
    elif done:
        first = min(each["due"] for each in done).astimezone()
        say(
            f"Scheduled {counted(len(done), 'site')}. The first turn is at {first:%Y-%m-%d %H:%M:%S}, if a worker runs."
        )
    return not is_whole


def copy(options: Namespace) -> int:
    source = store_of(options)
    if not options.to.strip() or (target := Store(source.folder, options.to)).name == source.name:
        raise WebMorphError(f"--to must name another store than the one to copy from, which is {source.name}.")

    def copy_one(site: str) -> Json:
        copied = copy_site(site, source, target)
        if not options.json:
            added = f"{counted(copied.events, 'event')} and {counted(copied.pages, 'page')} copied"
            say(f"{site}: {added if any(copied) else 'already up to date'}")
        return {"site": site, **copied._asdict()}

    done, is_whole = _for_each(options, source, copy_one, "copied")
    if options.json:
        say_json(done)
    elif done:
        say_wrapped(f"{target.name} has {counted(len(done), 'site')} of {source.name}, which keeps them too.")
        say("Keys and sessions are not copied.")
    return not is_whole


def _for_each(options: Namespace, store: Store, act: Callable[[str], Json], deed: str) -> tuple[list[Json], bool]:
    """One site that is busy or damaged must not hold up the others."""
    named = dict.fromkeys(store.find(word, options.session) for word in options.words)
    sites = list(named) or [site for site in store.sites() if not session_of(site)]
    if not sites:
        raise WebMorphError(f"There are no sites in {store.name}. Add one with `webmorph run URL`.")
    done = []
    for site in sites:
        try:
            store.check_present(site)
            done.append(act(site))
        except UnreachableError:
            raise
        except WebMorphError as error:
            complain(f"webmorph: {site} was not {deed}. {error}")
    return done, len(done) == len(sites)
