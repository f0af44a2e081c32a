"""A worker's metrics."""

from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from webmorph.runtime.crew.worker import Ending, Outcome, Worker

_SECONDS = (1, 5, 15, 30, 60, 120, 300, 900)


def add_work_metrics(registry: CollectorRegistry, worker: Worker) -> None:
    tasks = Counter("webmorph_tasks", "Tasks that have ended here.", ["outcome"], registry=registry)
    seconds = Histogram("webmorph_task_duration_seconds", "Their time here.", buckets=_SECONDS, registry=registry)
    for outcome in get_args(Outcome):
        tasks.labels(outcome)
    for name, meaning, read in (
        ("webmorph_worker_slots", "Its --concurrency.", lambda: worker.concurrency),
        ("webmorph_worker_busy_slots", "Sites that it is working on.", lambda: len(worker.busy)),
        ("webmorph_queued_sites", "Sites in the whole store that are due and have no holder.", lambda: worker.backlog),
    ):
        Gauge(name, meaning, registry=registry).set_function(read)

    def note(ending: Ending) -> None:
        tasks.labels(ending.outcome).inc()
        seconds.observe(ending.seconds)

    worker.listeners.append(note)
