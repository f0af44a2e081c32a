"""Commands that read the log itself."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from webmorph.events.base import Entry, Event
from webmorph.events.codec import EVENT_TYPES
from webmorph.events.errors import WebMorphError
from webmorph.events.lifecycle import RunStarted
from webmorph.projections.consultation import Consultations
from webmorph.projections.progress import Progress, Run
from webmorph.projections.registry import Registry
from webmorph.projections.website import Website
from webmorph.runtime.cli import dialogues, views
from webmorph.runtime.cli.sites import opened
from webmorph.runtime.cli.terminal import counted, say, say_json
from webmorph.runtime.log import Log, fold
from webmorph.runtime.log.portable import History, read_file
from webmorph.runtime.log.store import UnknownSiteError
from webmorph.runtime.operator.operations import progress_of, run_numbered
from webmorph.runtime.summaries.sites import run_json, website_json
from webmorph.runtime.summaries.tools import tool_json

_POLL_SECONDS = 0.1
_MOST_DIFFERENCES_SHOWN = 20


def tail(options: Namespace) -> None:
    types = _types(options.type) if options.type else None
    position = options.first - 1
    with opened(options) as (_, log):
        while True:
            # Asked before reading, so that a run's last entries are not missed.
            has_stopped = options.run and not _is_running(log, options.run)
            for entry in log.read(position, run=options.run, types=types):
                say_json(entry, indent=None)
                position = entry.position
            sys.stdout.flush()
            if has_stopped or not options.follow:
                return
            time.sleep(_POLL_SECONDS)


def _is_running(log: Log, number: int) -> bool:
    progress = progress_of(log)
    run = run_numbered(progress, number)
    return run is progress.latest and not run.is_over and log.is_held()


def _types(names: Sequence[str]) -> list[type[Event]]:
    types = []
    for name in names:
        matching = [
            kind for tag, kind in EVENT_TYPES.items() if name.removesuffix(".*") in (tag, tag.partition(".")[0])
        ]
        if not matching:
            raise WebMorphError(f"There is no event type {name!r}. The types are: {', '.join(sorted(EVENT_TYPES))}.")
        types += matching
    return types


def replay(options: Namespace) -> int:
    with _history(options) as history:
        entries = [entry for entry in history.entries if options.until is None or entry.position <= options.until]
        run = _replayed_run(options, history, entries)
        own = [entry for entry in entries if entry.run == run.number]
        if options.rerun:
            return _rerun(options, run, history._replace(entries=own))
    # The registry is the site's, and stood as it did until the next run began.
    end = next((entry.position for entry in entries if entry.run and entry.run > run.number), None)
    _show(options, run, own, [entry for entry in entries if end is None or entry.position < end])
    return 0


def _replayed_run(options: Namespace, history: History, entries: Sequence[Entry]) -> Run:
    starts = {entry.run: entry.position for entry in history.entries if isinstance(entry.event, RunStarted)}
    if not starts:
        raise WebMorphError(
            f"{options.site} lacks the start of a run, so there is nothing to replay. "
            "Give what `webmorph export --format log` wrote, or `webmorph tail` without --from and --type."
        )
    start = starts.get(options.run) if options.run else min(starts.values())
    if start and options.until is not None and options.until < start:
        raise WebMorphError(f"The run had not begun by position {options.until}. Give --until {start} or more.")
    progress = fold(Progress(), entries)
    return run_numbered(progress, options.run or max(progress.runs, default=None))


@contextmanager
def _history(options: Namespace) -> Iterator[History]:
    # A pipe counts as a file. `Path.exists` would raise for a URL that is too long for a file's name.
    if os.path.exists(options.site) and not Path(options.site).is_dir():  # noqa: PTH110
        yield read_file(Path(options.site))
        return
    try:
        with opened(options) as (_, log):
            yield History(list(log.read()), log.blob)
    except UnknownSiteError as error:
        raise WebMorphError(f"There is no file of that name. {error}") from error


def _show(options: Namespace, run: Run, own: Sequence[Entry], so_far: Sequence[Entry]) -> None:
    website, registry, position = fold(Website(), own), fold(Registry(), so_far), so_far[-1].position
    consultations = fold(Consultations(), own)
    if options.json:
        tools = [tool_json(listed, registry) for listed in registry.tools]
        summary = run_json(run) | dialogues.consultations_json(consultations, with_dialogue=True)
        say_json({"position": position, **summary, "website": website_json(website), "tools": tools})
        return
    say(f"At position {position}, run {run.number} was {run.status}. {run.failure or ''}".rstrip() + "\n")
    views.say_website(website)
    say("\nTools")
    views.say_tools(registry, "  ")
    if consultations.forgone:
        say(f"\nNo model. {consultations.forgone}")
    for held in consultations.held:
        say()
        dialogues.say_dialogue(held)


def _rerun(options: Namespace, run: Run, history: History) -> int:
    from webmorph.runtime.cli.loop import run_async  # The other commands here need no event loop.
    from webmorph.runtime.runs.rerun import rerun

    if not run.is_over:
        raise WebMorphError(f"Run {run.number} never ended, so there is no result to compare with. Resume it first.")
    if run.is_pruned:
        raise WebMorphError(f"The pages of run {run.number} were pruned, so it cannot be rerun. Leave out --rerun.")
    conclusions, differences = run_async(options, partial(rerun, history))
    if options.json:
        say_json({"run": run.number, "conclusions": conclusions, "differences": [d._asdict() for d in differences]})
        return bool(differences)
    for difference in differences[:_MOST_DIFFERENCES_SHOWN]:
        say(f"{difference.actor}, {difference.job}: {difference.event}{difference.path}")
        for side, value in (("recorded", difference.recorded), ("today   ", difference.today)):
            say(f"  {side} {json.dumps(value, ensure_ascii=False):.200}")
    verdict = counted(len(differences), "difference") if differences else "No difference"
    say(f"{verdict} from the {counted(conclusions, 'conclusion')} of run {run.number}.")
    return bool(differences)
