"""The command that takes work from the queue."""

from argparse import Namespace
from contextlib import nullcontext, suppress

import structlog
import trio

from webmorph.runtime.cli import FAILED
from webmorph.runtime.cli.loop import run_async
from webmorph.runtime.cli.sites import store_of
from webmorph.runtime.crew.worker import Worker
from webmorph.runtime.defaults import DEFAULT_HOST
from webmorph.runtime.log.queue import process_name
from webmorph.runtime.models.keys import read_dotenv
from webmorph.runtime.serving.door import Door, open_door, read_token

diagnostics = structlog.get_logger()


def worker(options: Namespace) -> int:
    """Being told to stop is how a worker ends, so that is no failure."""
    read_dotenv()
    store = store_of(options)
    hand = Worker(store, options.concurrency)
    host, port = options.host or DEFAULT_HOST, options.port
    with nullcontext() if port is None else open_door(host, port, read_token(options.token_file)) as door:

        async def work() -> None:
            monitor = {"monitor": door.origin} if door else {}
            diagnostics.info("worker started", name=process_name(), store=store.name, **monitor)
            async with trio.open_nursery() as nursery:
                if door:
                    _start_monitor(nursery, door, hand)
                await hand.work(drains=options.drain)
                nursery.cancel_scope.cancel()

        with suppress(KeyboardInterrupt):
            run_async(options, work)
            return FAILED if hand.unrecorded else 0
    diagnostics.info("worker stopped")
    return 0


def _start_monitor(nursery: trio.Nursery, door: Door, hand: Worker) -> None:
    from webmorph.runtime.monitoring.routes import new_registry, serve_monitor
    from webmorph.runtime.monitoring.work import add_work_metrics

    add_work_metrics(registry := new_registry(), hand)
    nursery.start_soon(serve_monitor, door, registry, lambda: hand.is_store_reachable)
