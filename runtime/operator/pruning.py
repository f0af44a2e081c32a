"""Dropping the pages of old runs. Events are never dropped."""

from typing import NamedTuple

from webmorph.events.lifecycle import BodiesPruned
from webmorph.runtime.log import Batch, Log, holding
from webmorph.runtime.log.portable import BODY_EVENTS, bodies_of
from webmorph.runtime.operator.operations import progress_of, registry_of


class Surplus(NamedTuple):
    runs: list[int]
    sizes: dict[str, int]  # The stored bytes of each body, by digest.


def surplus_of(log: Log) -> Surplus:
    """The bodies that only old runs name."""
    needed, stored = _needed_runs(log), log.blob_sizes()
    by_run: dict[int | None, set[str]] = {}
    for entry in log.read(types=BODY_EVENTS):
        by_run.setdefault(entry.run, set()).update(bodies_of(entry.event))
    old = {run: by_run.pop(run) for run in list(by_run) if run is not None and run not in needed}
    spare = stored.keys() - set[str]().union(*by_run.values())
    # A run that loses nothing is not marked as pruned, and can still be rerun.
    losses = {run: lost for run, digests in old.items() if (lost := digests & spare)}
    return Surplus(sorted(losses), {digest: stored[digest] for lost in losses.values() for digest in lost})


def _needed_runs(log: Log) -> set[int]:
    """Those that a tool comes from, or that may yet go on: by `resume`, for a candidate or with an agent."""
    progress = progress_of(log)
    open_ended = {run.number for run in (progress.latest, progress.standing, progress.studied) if run}
    return open_ended | {
        edition.run for each in registry_of(log).tools for edition in (each.latest, each.current, *each.earlier[-1:])
    }


def prune(log: Log) -> Surplus:
    """It holds the site meanwhile, so that no run can come to name a body that is about to go."""
    with holding(log) as lease:
        surplus = surplus_of(log)
        # Runs are marked first: after a crash, one may be called pruned and be whole, but never the reverse.
        marked = progress_of(log).runs
        for run in surplus.runs:
            if not marked[run].is_pruned:
                log.append(Batch([BodiesPruned()], "operator", run), lease=lease)
        log.drop_blobs(surplus.sizes, lease=lease)
    return surplus
