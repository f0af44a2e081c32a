"""Takes sites from a store's queue, a few at a time. It keeps nothing: any worker can go on where it stops."""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple, NoReturn, TypeAlias, TypeVar, TypeVarTuple

import structlog
import trio

from webmorph.actors.ports import Reader
from webmorph.events.errors import StoreError, WebMorphError, first_of
from webmorph.events.lifecycle import RunInterrupted
from webmorph.events.queue import WorkEnded
from webmorph.projections.agenda import Task
from webmorph.runtime.crew.requests import agenda_of
from webmorph.runtime.crew.tasks import perform
from webmorph.runtime.log import LEASE_SECONDS, Batch, LeaseError, UnreachableError
from webmorph.runtime.log.queue import Claim
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import progress_of
from webmorph.runtime.readers.pool import Readers
from webmorph.runtime.runs.runner import Runner
from webmorph.runtime.runs.supervisor import reason_of

LOOK_SECONDS = 1.0
REPORT_SECONDS = LEASE_SECONDS / 4
_LONGEST_PAUSE = LEASE_SECONDS / 2  # Nothing renews the lease meanwhile.

Outcome: TypeAlias = Literal["done", "failed", "lost"]
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

diagnostics = structlog.get_logger()


class Ending(NamedTuple):
    site: str
    outcome: Outcome
    seconds: float


class Worker:
    def __init__(self, store: Store, concurrency: int, among: Collection[str] | None = None) -> None:
        self._store, self._queue, self._among, self.concurrency = store, store.queue, among, concurrency
        self.listeners: list[Callable[[Ending], None]] = []
        self.backlog = 0  # As of its last report.
        self._task_ended = trio.Event()
        self.busy: set[str] = set()
        self.unrecorded: dict[str, str] = {}  # Failures that a site's log could not take.
        self.is_store_reachable = True

    async def work(self, *, drains: bool = False) -> None:
        """If it `drains`, until nothing is left of what was due or queued. Cancelling it hands its sites back."""
        began = await trio.to_thread.run_sync(self._queue.now)  # A store that is wrongly named is not waited for.
        try:
            async with Readers() as read, trio.open_nursery() as nursery:
                nursery.start_soon(self._report_in)
                while not (await self._fill_up(nursery, read) and drains and await self._is_drained(began)):
                    await self._rest()
                nursery.cancel_scope.cancel()
        finally:
            with suppress(StoreError):
                self._queue.leave()

    async def _rest(self) -> None:
        with trio.move_on_after(LOOK_SECONDS):
            await self._task_ended.wait()
        self._task_ended = trio.Event()

    async def _fill_up(self, nursery: trio.Nursery, read: Reader) -> bool:
        """Whether it is idle."""
        while len(self.busy) < self.concurrency and (claim := await self._patiently(self._queue.claim, self._among)):
            # After an outage its lease may have lapsed, and then the task that has it is about to find that out.
            while claim.site in self.busy:
                await self._rest()
            self.busy.add(claim.site)
            nursery.start_soon(self._take, claim, read)
        return not self.busy

    async def _is_drained(self, began: datetime) -> bool:
        places = await self._patiently(self._queue.places, self._among)
        return all(each.site in self.unrecorded for each in places if each.task == "run" or each.is_due(began))

    async def _report_in(self) -> NoReturn:
        while True:
            try:
                await self._patiently(self._queue.report, self.concurrency)
                self.backlog = await self._patiently(self._queue.backlog)
            except StoreError as error:
                diagnostics.warning("this worker cannot be listed", cause=str(error))
            await trio.sleep(REPORT_SECONDS)

    async def _patiently(self, ask: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Waits for a store that is away, for as long as it takes."""
        while True:
            try:
                result = await trio.to_thread.run_sync(ask, *arguments, abandon_on_cancel=True)
            except UnreachableError as error:
                if self.is_store_reachable:
                    diagnostics.warning("waiting for the store", cause=str(error))
                self.is_store_reachable = False
                await trio.sleep(LOOK_SECONDS)
            else:
                if not self.is_store_reachable:
                    diagnostics.warning("the store is back")
                self.is_store_reachable = True
                return result

    async def _take(self, claim: Claim, read: Reader) -> None:
        began, failure = trio.current_time(), ""
        outcome: Outcome = "lost"
        try:
            with await self._patiently(self._store.open, claim.site) as log:
                runner = Runner(log, claim.lease, credentials=self._store.credentials, read=read)
                failure = await self._hold(claim.site, runner)
            outcome = "failed" if failure else "done"
        except* LeaseError:
            failure = "Another worker has taken it over."
        except* StoreError as errors:
            outcome = "failed"
            failure = self.unrecorded[claim.site] = str(first_of(errors))
        finally:
            self.busy.discard(claim.site)
            self._task_ended.set()
        ending = Ending(claim.site, outcome, round(trio.current_time() - began, 1))
        diagnostics.info("task ended", **ending._asdict(), **({"reason": failure} if failure else {}))
        for listener in self.listeners:
            listener(ending)

    async def _hold(self, site: str, runner: Runner) -> str:
        """If the log takes nothing, the lease is left to expire, which keeps every worker from spinning on it."""
        try:
            failure = await self._see_through(site, runner)
        except* trio.Cancelled:
            runner.log.release(runner.lease)
            diagnostics.info("task handed back", site=site)
            raise
        await trio.to_thread.run_sync(runner.log.release, runner.lease)
        return failure

    async def _see_through(self, site: str, runner: Runner) -> str:
        """No write is ever repeated: after an outage, the log is read again to see what landed."""
        task, pause = await self._patiently(lambda: agenda_of(runner.log).next), LOOK_SECONDS
        while task:
            diagnostics.info("task taken", site=site, task=task.kind, resumed=task.run is not None)
            try:
                failure = await self._attempt(task, runner)
                ended = Batch([WorkEnded(failure=failure)], "supervisor", causes=(task.position,))
                runner.log.append(ended, lease=runner.lease)
            except UnreachableError as error:
                diagnostics.warning("task interrupted", site=site, cause=str(error))
            else:
                return failure
            await trio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)  # A full store answers at once, and each try costs the site too.
            task = await self._patiently(_after_outage, task, runner)
        return ""

    async def _attempt(self, task: Task, runner: Runner) -> str:
        try:
            return await perform(task, runner, self._store.credentials)
        except Exception as errors:  # Whatever one site does, the others go on.
            error = first_of(errors)
            if isinstance(error, UnreachableError | LeaseError):
                raise error from None
            diagnostics.debug("task crashed", exc_info=errors)
            return str(error) if isinstance(error, WebMorphError) else f"WebMorph failed. {reason_of(error)}"


def _after_outage(task: Task, runner: Runner) -> Task | None:
    """The same task as it stands now, unless its end has landed."""
    runner.log.renew(runner.lease)
    latest = agenda_of(runner.log).next
    if latest is None or (latest.position, latest.due) != (task.position, task.due):
        return None
    if latest.run and progress_of(runner.log).runs[latest.run].status == "unfinished":
        runner.note(latest.run, RunInterrupted())  # So that the jobs in flight lose no attempt.
    return latest
