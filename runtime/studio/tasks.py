"""Runs that go on after the request that began them. A site has one at a time."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import structlog
import trio

from webmorph.events.errors import WebMorphError, first_of
from webmorph.runtime.log import Log
from webmorph.runtime.log.store import Store

Work = Callable[[Log], Awaitable[object]]

diagnostics = structlog.get_logger()


@dataclass
class Task:
    doing: str
    failure: str = ""
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    ended: trio.Event = field(default_factory=trio.Event)


def in_words(error: BaseException) -> str:
    error = first_of(error)
    if isinstance(error, WebMorphError):
        return str(error)
    diagnostics.debug("the studio failed", exc_info=error)
    return f"Internal error: {error!r}. Nothing recorded is lost. `webmorph studio -v` shows where, for a bug report."


class Tasks:
    def __init__(self, store: Store, nursery: trio.Nursery) -> None:
        self._store, self._nursery = store, nursery
        self._latest: dict[str, Task] = {}

    def doing(self, site: str) -> str:
        task = self._latest.get(site)
        return task.doing if task and not task.ended.is_set() else ""

    def failure(self, site: str) -> str:
        """Why the last one broke off."""
        return self._latest[site].failure if site in self._latest else ""

    async def begin(self, site: str, doing: str, work: Work) -> None:
        """Returns once the site's log exists."""
        if busy := self.doing(site):
            raise WebMorphError(f"The studio is still {busy} this site. Wait for that, or stop it.")
        task = self._latest[site] = Task(doing)
        await self._nursery.start(self._carry_out, site, task, work)

    async def stop(self, site: str) -> None:
        """Returns once the run can be resumed."""
        if not self.doing(site):
            raise WebMorphError("The studio is not running this site. A run from a terminal stops there, with Ctrl-C.")
        self._latest[site].scope.cancel()
        await self._latest[site].ended.wait()

    async def _carry_out(self, site: str, task: Task, work: Work, task_status: trio.TaskStatus[None]) -> None:
        try:
            with self._store.open(site) as log:
                task_status.started()
                try:
                    with task.scope:
                        await work(log)
                except Exception as error:
                    task.failure = in_words(error)
        finally:
            task.ended.set()
