"""The supervisor, with small actors whose jobs do only what a test needs."""

from functools import partial

import pytest
import trio
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from webmorph.actors.actor import Actor, Job, settle
from webmorph.events.base import tag_of
from webmorph.events.discovery import HostAdopted
from webmorph.events.errors import CallError, ErrorCode, StoreError
from webmorph.events.http import Request
from webmorph.events.lifecycle import JobFailed, JobStarted, RunInterrupted, RunResumed, RunStarted
from webmorph.events.settings import Settings
from webmorph.runtime.log import Batch, LeaseError
from webmorph.runtime.log.sqlite import SqliteLog
from webmorph.runtime.runs import supervisor
from webmorph.runtime.runs.supervisor import MOST_ATTEMPTS, MOST_JOBS_AT_ONCE, MOST_STUMBLES, Supervisor
from webmorph.runtime.runs.traffic import World

STARTED = RunStarted(settings=Settings("https://shop.example/", 10, 0), webmorph="1")
DONE, LOST = HostAdopted(origin="done"), HostAdopted(origin="lost")


class Scripted(Actor):
    """Does the given stages, once the actor `after` has settled."""

    def __init__(self, *stages, name="worker", after=None):
        super().__init__()
        self.name, self._stages, self._after = name, stages, after

    def remember(self, entry):
        pass

    def stages(self):
        if self._after is None or self.settled(self._after):
            yield from self._stages


class UnreachableWeb:
    async def fetch(self, request, cookies=None):
        raise CallError(ErrorCode.TIMEOUT, "No answer.")


async def read(function, *arguments):
    return function(*arguments)


async def succeed(ports):
    return [DONE]


async def fail(ports):
    raise KeyError("price")


@pytest.fixture(autouse=True)
def started(log, monkeypatch):
    monkeypatch.setattr(supervisor, "_RETRY_SECONDS", 0)
    note(log, STARTED)


def note(log, event, run=1):
    log.append(Batch([event], "supervisor", run))


async def supervise(log, *actors, run=1):
    lease = log.acquire()
    try:
        await Supervisor(log, lease, run, actors, lambda _: World(UnreachableWeb(), None), read).supervise()
    finally:
        log.release(lease)


async def stop_during_the_job(log):
    """Leaves the log as a crash does."""

    async def work(ports):
        scope.cancel()
        await trio.sleep_forever()

    with trio.CancelScope() as scope:
        await supervise(log, Scripted([Job("job", work, otherwise=(LOST,))]))


def story(log, job="job"):
    return [tag_of(entry.event) for entry in log.read() if entry.job == job]


def events(log, kind):
    return [entry.event for entry in log.read(types=[kind])]


async def test_a_run_ends_when_nothing_is_due_even_if_an_actor_still_waits(log):
    await supervise(log, Scripted([Job("job", succeed)], after="nobody"))

    assert [entry.event for entry in log.read()] == [STARTED]


async def test_an_attempt_is_logged_before_its_work_and_the_events_carry_their_causes(log):
    async def work(ports):
        return [HostAdopted(origin=" ".join(story(log)))]

    await supervise(log, Scripted([Job("job", work, causes=(1,))]))

    assert story(log) == ["job.started", "host.adopted", "job.finished"]
    [entry] = log.read(types=[HostAdopted])
    assert (entry.event.origin, entry.actor, entry.run, entry.causes) == ("job.started", "worker", 1, (1,))


@pytest.mark.parametrize("order", [1, -1])
async def test_the_order_of_work_follows_from_the_actors_alone(log, order):
    first = Scripted([Job("a", succeed)], [Job("b", succeed)], [settle()], name="first")
    second = Scripted([Job("c", succeed)], name="second", after="first")

    await supervise(log, *[first, second][::order])

    assert [entry.job for entry in log.read(types=[HostAdopted])] == ["a", "b", "c"]


async def test_a_job_is_done_once_in_each_run_however_often_that_is_supervised(log):
    note(log, STARTED, run=2)

    for run in (1, 1, 2, 1):
        await supervise(log, Scripted([Job("job", succeed)]), run=run)

    assert [entry.run for entry in log.read(types=[HostAdopted])] == [1, 2]


async def test_what_a_job_concluded_across_a_pause_of_the_process_is_not_believed(log, mock_clock):
    mock_clock.rate = 1

    async def time_out_in_a_pause(ports):
        mock_clock.jump(6)
        return [LOST]

    works = iter([time_out_in_a_pause, succeed])

    await supervise(log, Scripted([Job("job", lambda ports: next(works)(ports))]))

    assert events(log, HostAdopted) == [DONE]


async def test_a_job_that_stumbles_is_tried_again(log):
    works = iter([fail, succeed])

    await supervise(log, Scripted([Job("job", lambda ports: next(works)(ports), otherwise=(LOST,))]))

    assert story(log) == ["job.started", "job.stumbled", "job.started", "host.adopted", "job.finished"]
    assert events(log, JobStarted) == [JobStarted(attempt=1), JobStarted(attempt=2)]
    assert events(log, HostAdopted) == [DONE]


async def test_a_job_that_keeps_failing_ends_as_a_failure_and_the_run_goes_on(log):
    await supervise(log, Scripted([Job("job", fail, otherwise=(LOST,))], [Job("next", succeed)]))

    assert story(log) == ["job.started", "job.stumbled"] * MOST_STUMBLES + ["host.adopted", "job.failed"]
    assert events(log, JobFailed) == [JobFailed(reason="KeyError: 'price'")]
    assert events(log, HostAdopted) == [LOST, DONE]


async def concludes_a_wrong_type(ports):
    return [DONE, HostAdopted(origin=404)]


async def raises_half_a_character(ports):
    raise ValueError("cannot read \ud83d")


async def requests_half_a_character(ports):
    with pytest.raises(CallError):
        await ports.web.fetch(Request("https://shop.example/search", headers=(("x-\ud83d", "1"),)))
    return [DONE]


@pytest.mark.parametrize("work", [concludes_a_wrong_type, raises_half_a_character, requests_half_a_character])
async def test_what_the_log_cannot_hold_costs_only_its_job(log, work):
    await supervise(log, Scripted([Job("job", work, otherwise=(LOST,))], [Job("next", succeed)]))

    assert events(log, HostAdopted) == [LOST, DONE]


async def test_the_requests_of_a_failed_attempt_are_recorded(log):
    async def work(ports):
        await ports.web.fetch(Request("https://shop.example/"))

    await supervise(log, Scripted([Job("job", work)]))

    assert story(log)[:3] == ["job.started", "request.failed", "job.stumbled"]


async def test_the_reason_for_a_failure_keeps_no_secret(log):
    async def work(ports):
        raise ValueError("https://shop.example/?password=hunter2hunter2")

    await supervise(log, Scripted([Job("job", work)]))

    [failure] = events(log, JobFailed)
    assert "shop.example" in failure.reason
    assert "hunter2" not in failure.reason


async def test_a_job_that_keeps_killing_the_process_is_given_up(log):
    for _ in range(MOST_ATTEMPTS + 1):
        await stop_during_the_job(log)
        note(log, RunResumed())

    assert [event.attempt for event in events(log, JobStarted)] == list(range(1, MOST_ATTEMPTS + 1))
    assert story(log)[-2:] == ["host.adopted", "job.failed"]
    assert "process died" in events(log, JobFailed)[0].reason


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(1, 6), min_size=1, max_size=3), st.lists(st.integers(0, 8), max_size=MOST_ATTEMPTS - 1))
async def test_wherever_a_run_is_cut_off_each_job_concludes_once_and_in_its_stage(sizes, lives):
    names = [[f"{stage}.{job}" for job in range(size)] for stage, size in enumerate(sizes)]

    async def work(name, life, ports):
        if next(life, None) is None:
            scope.cancel()
            await trio.sleep_forever()
        return [HostAdopted(origin=name)]

    with SqliteLog() as log:
        note(log, STARTED)
        for life in map(iter, map(range, [*lives, sum(sizes)])):
            with trio.CancelScope() as scope:
                await supervise(log, Scripted(*([Job(n, partial(work, n, life)) for n in stage] for stage in names)))
            note(log, RunResumed())
        concluded = [event.origin for event in events(log, HostAdopted)]

    assert sorted(concluded) == [name for stage in names for name in stage]
    assert concluded == sorted(concluded, key=lambda name: name[0])


async def test_an_interruption_loses_no_attempt_and_forgives_no_crash(log):
    await stop_during_the_job(log)
    note(log, RunResumed())
    for _ in range(MOST_ATTEMPTS):
        await stop_during_the_job(log)
        note(log, RunInterrupted())
        note(log, RunResumed())

    await supervise(log, Scripted([Job("job", succeed)]))

    assert [event.attempt for event in events(log, JobStarted)] == [1] + [2] * (MOST_ATTEMPTS + 1)
    assert events(log, HostAdopted) == [DONE]


async def test_jobs_run_side_by_side_up_to_the_limit(log):
    working, full = [], trio.Event()

    async def work(ports):
        working.append(None)
        if len(working) == MOST_JOBS_AT_ONCE:
            full.set()
        await full.wait()
        return [DONE]

    with trio.fail_after(60):
        await supervise(log, *(Scripted([Job(str(n), work) for n in range(7)], name=name) for name in "ab"))

    in_flight = most = 0
    for entry in log.read():
        in_flight += {"job.started": 1, "job.finished": -1}.get(tag_of(entry.event), 0)
        most = max(most, in_flight)
    assert most == MOST_JOBS_AT_ONCE
    assert events(log, HostAdopted) == [DONE] * 14


async def test_a_fault_of_the_store_stops_the_run_and_is_not_held_against_the_job(log):
    async def work(ports):
        log.blob("missing")

    with pytest.RaisesGroup(StoreError):
        await supervise(log, Scripted([Job("job", work)]))

    assert story(log) == ["job.started"]


async def test_a_supervisor_that_was_taken_over_commits_nothing_more(log):
    lease = log.acquire()

    async def work(ports):
        log.release(lease)
        log.acquire()
        return [DONE]

    with pytest.RaisesGroup(LeaseError):
        await Supervisor(
            log, lease, 1, [Scripted([Job("job", work)])], lambda _: World(UnreachableWeb(), None), read
        ).supervise()

    assert story(log) == ["job.started"]


async def test_the_lease_is_renewed_while_a_job_works(log, monkeypatch):
    renewed, renew = trio.Event(), log.renew
    monkeypatch.setattr(supervisor, "LEASE_SECONDS", 0.01)
    monkeypatch.setattr(log, "renew", lambda lease: (renew(lease), trio.from_thread.run_sync(renewed.set)))

    async def work(ports):
        await renewed.wait()
        return [DONE]

    with trio.fail_after(60):
        await supervise(log, Scripted([Job("job", work)]))

    assert events(log, HostAdopted) == [DONE]
