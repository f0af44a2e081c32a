"""Runs what is due, under limits. It knows no order of stages: that follows from what the actors say is due."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import structlog
import trio

from webmorph.actors.actor import Actor, Job
from webmorph.actors.ports import Ports, Reader
from webmorph.events.base import Entry, Event
from webmorph.events.codec import encode_event
from webmorph.events.errors import StoreError
from webmorph.events.lifecycle import JobFailed, JobFinished, JobStarted, JobStumbled
from webmorph.projections.page.secrets import redact_text
from webmorph.projections.progress import JobId, Progress, Run
from webmorph.runtime.interpreter import Interpreter
from webmorph.runtime.log import LEASE_SECONDS, Batch, Log
from webmorph.runtime.runs.pulse import Pulse
from webmorph.runtime.runs.traffic import BlobArchive, Recorder, World

MOST_JOBS_AT_ONCE = 4
MOST_ATTEMPTS = 6  # Counting those that a crash cut short.
MOST_STUMBLES = 2
_MOST_STALLED_ATTEMPTS = 2
_RETRY_SECONDS = 0.5
_LONGEST_REASON = 300

diagnostics = structlog.get_logger()


class Supervisor:
    def __init__(
        self,
        log: Log,
        lease: int,
        run: int,
        actors: Sequence[Actor],
        world_for: Callable[[JobId], World],
        read: Reader,
        watch: Callable[[Run], None] = lambda _: None,
        follow: Callable[[Entry], None] = lambda _: None,
    ) -> None:
        self._log, self._lease, self._number = log, lease, run
        self._actors = actors
        self._world_for, self._read, self._watch, self._follow = world_for, read, watch, follow
        self._progress = Progress()
        self._position = 0
        self._appending = trio.Lock()
        self._in_flight: set[JobId] = set()
        self._job_ended = trio.Event()
        self._pulse = Pulse()

    @property
    def _run(self) -> Run:
        return self._progress.runs[self._number]

    async def supervise(self) -> None:
        """Returns when nothing is due or in flight. Cancelling it loses only the jobs in flight."""
        self._apply(await trio.to_thread.run_sync(self._news))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(keep_lease, self._log, self._lease)
            nursery.start_soon(self._pulse.beat)
            while self._start_what_is_due(nursery):
                await self._job_ended.wait()
                self._job_ended = trio.Event()
            nursery.cancel_scope.cancel()

    def _start_what_is_due(self, nursery: trio.Nursery) -> bool:
        """Whether the run goes on. A job that awaits its retry is in flight."""
        # Later actors go first, so that what has been fetched is read before more is.
        for actor in reversed(self._actors):
            for job in actor.due() if len(self._in_flight) < MOST_JOBS_AT_ONCE else ():
                if (actor.name, job.key) not in self._in_flight and len(self._in_flight) < MOST_JOBS_AT_ONCE:
                    self._in_flight.add((actor.name, job.key))
                    nursery.start_soon(self._see_through, actor, job)
        return bool(self._in_flight)

    async def _see_through(self, actor: Actor, job: Job) -> None:
        job_id = (actor.name, job.key)
        while True:
            stumbles = self._run.stumbles.get(job_id, [])
            if self._run.attempts[job_id] >= MOST_ATTEMPTS or len(stumbles) >= MOST_STUMBLES:
                reason = stumbles[-1] if stumbles else f"The process died during each of {MOST_ATTEMPTS} attempts."
                await self._append(actor, job, [*job.otherwise, JobFailed(reason=reason)])
                break
            if await self._attempt(actor, job):
                break
            await trio.sleep(_RETRY_SECONDS)
        self._in_flight.remove(job_id)
        self._job_ended.set()

    async def _attempt(self, actor: Actor, job: Job) -> bool:
        job_id = (actor.name, job.key)
        await self._append(actor, job, [JobStarted(attempt=self._run.attempts[job_id] + 1)])
        world, stalls = self._world_for(job_id), self._pulse.stalls()
        # The pages that a model opens must not widen the scope for it.
        recorder = Recorder(
            world._replace(adopts=lambda _: False) if self._run.has_briefed_model else world, self._read
        )
        tools = Interpreter(recorder, recorder, self._read)
        ports = Ports(recorder, BlobArchive(self._log.blob), self._read, tools, browser=recorder, model=recorder)
        try:
            conclusions = await actor.perform(job, ports)
            events = [*recorder.events, *conclusions, JobFinished()]
            for event in events:
                encode_event(event)
        except StoreError:
            raise
        except Exception as error:  # A fault in one job must cost that job alone.
            diagnostics.debug("job stumbled", actor=actor.name, job=job.key, exc_info=error)
            events = [*filter(_is_storable, recorder.events), JobStumbled(reason=reason_of(error))]
        # Every deadline passes during a pause, and the site would be blamed for that.
        if self._pulse.stalls() > stalls and self._run.attempts[job_id] <= _MOST_STALLED_ATTEMPTS:
            return False
        await self._append(actor, job, events, recorder.blobs)
        return isinstance(events[-1], JobFinished)

    async def _append(self, actor: Actor, job: Job, events: list[Event], blobs: dict[str, bytes] | None = None) -> None:
        batch = Batch(events, actor.name, self._number, job.key, job.causes, blobs or {})

        def append_and_read() -> list[Entry]:
            self._log.append(batch, lease=self._lease)
            return self._news()

        async with self._appending:
            self._apply(await trio.to_thread.run_sync(append_and_read))

    def _news(self) -> list[Entry]:
        """Actors are fed from the log and never from memory, so a live run and a resumed one cannot differ."""
        return list(self._log.read(self._position, run=self._number))

    def _apply(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._progress.apply(entry)
            self._follow(entry)
            for actor in self._actors:
                actor.apply(entry)
            self._position = entry.position
        self._watch(self._run)


async def keep_lease(log: Log, lease: int) -> NoReturn:
    while True:
        await trio.sleep(LEASE_SECONDS / 4)
        await trio.to_thread.run_sync(log.renew, lease)


def _is_storable(event: Event) -> bool:
    try:
        encode_event(event)
    except (ValueError, TypeError):
        return False
    return True


def reason_of(error: BaseException) -> str:
    """An error may quote the site: a secret, or half a character that cannot be encoded."""
    text = f"{type(error).__name__}: {error}".encode(errors="backslashreplace").decode()
    return redact_text(text)[:_LONGEST_REASON]
