"""Running a command's asynchronous part."""

import signal
from argparse import Namespace
from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

from webmorph.runtime import diagnostics

_Result = TypeVar("_Result")


def run_async(options: Namespace, work: Callable[[], Awaitable[_Result]]) -> _Result:
    """Ctrl-C and SIGTERM cancel the work, so that it stops at a checkpoint and tidies up. Then both interrupt."""
    diagnostics.configure(options.verbose, informs=options.informs or options.log_format == "json")

    async def cancel_on_signal(scope: trio.CancelScope, task_status: trio.TaskStatus[None]) -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            task_status.started()
            await anext(signals)
            scope.cancel()
            await trio.sleep_forever()

    async def main() -> _Result:
        scope = trio.CancelScope()
        results: list[_Result] = []
        async with trio.open_nursery() as nursery:
            await nursery.start(cancel_on_signal, scope)
            with scope:
                results.append(await work())
            nursery.cancel_scope.cancel()
        if not results:
            raise KeyboardInterrupt
        return results[0]

    return trio.run(main)
