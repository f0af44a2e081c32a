"""A run's progress, on a terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from webmorph.projections.page.text.words import shorten, tidy
from webmorph.projections.progress import Run
from webmorph.runtime.cli.terminal import counted
from webmorph.runtime.runs.discovery import Watch


@contextmanager
def live_progress() -> Iterator[Watch]:
    # Under NO_COLOR rich would still spin and redraw, which troubles a screen reader more than colour does.
    if not sys.stderr.isatty() or os.environ.get("NO_COLOR"):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status("starting") as status:

        def watch(run: Run) -> None:
            counts = [counted(run.requests, "request"), counted(run.pages, "page"), counted(len(run.passed), "tool")]
            line = Text(", ".join(counts))
            for actor, job in run.in_flight:
                line.append(shorten(f"\n{actor}: {tidy(job)}", console.width - 3), "dim")
            status.update(line)

        yield watch
