"""Opening the site that a command names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.events.errors import WebMorphError
from webmorph.projections.progress import Progress, Run
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store


@contextmanager
def opened(options: Namespace) -> Iterator[tuple[str, Log]]:
    store = Store(options.out)
    site = store.find(options.site, options.session)
    with store.open(site) as log:
        yield site, log


def run_numbered(progress: Progress, number: int | None) -> Run:
    """Without a number, the run that speaks for the site."""
    if run := progress.runs.get(number) if number else progress.standing:
        return run
    if not progress.runs:
        raise WebMorphError("This log holds the start of no run. Start one with `webmorph run URL`.")
    raise WebMorphError(f"There is no run {number}. The runs are: {', '.join(map(str, progress.runs))}.")
