"""What every store's queue must do. A site's place in it is a fold of its log."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from webmorph.events.harness import ModelForgone
from webmorph.events.lifecycle import RunResumed, RunStarted
from webmorph.events.queue import RunQueued, UpkeepScheduled, WorkEnded
from webmorph.events.settings import Settings
from webmorph.runtime.crew.requests import agenda_of, enqueue, schedule
from webmorph.runtime.log import LEASE_SECONDS, Batch, LeaseError
from webmorph.runtime.log.folder import queue
from webmorph.runtime.log.store import Store

SETTINGS = Settings("https://shop.example/", 10, 0)
RUN = RunQueued(settings=SETTINGS, engagement=ModelForgone(reason="no_model"))
OTHER_RUN = RunQueued(settings=Settings("https://shop.example/", 20, 0), engagement=RUN.engagement)
HOURLY = UpkeepScheduled(every=3600)


@pytest.fixture(autouse=True)
def _no_rest_between_looks(monkeypatch):
    monkeypatch.setattr(queue, "_REST_PER_SECOND_READ", 0)


def queue_up(store, *sites):
    for site in sites:
        with store.open(site) as log:
            enqueue(log, RUN)


def start(log, run, *causes, is_upkeep=False):
    started = RunStarted(settings=SETTINGS, webmorph="1", is_upkeep=is_upkeep)
    log.append(Batch([started], "supervisor", run, causes=causes))


def end(log, cause, failure=""):
    log.append(Batch([WorkEnded(failure=failure)], "supervisor", causes=(cause,)))


def test_the_site_that_has_waited_longest_goes_first(store):
    queue_up(store, "c", "a", "b")

    assert [store.queue.claim().site for _ in range(3)] == ["c", "a", "b"]
    assert store.queue.claim() is None


def test_a_worker_for_some_sites_leaves_the_others(store):
    queue_up(store, "a", "b")

    assert (store.queue.claim(["b"]).site, store.queue.claim(["b"])) == ("b", None)
    assert [place.site for place in store.queue.places(["a"])] == ["a"]


def test_workers_that_claim_together_never_get_the_same_site(store, place):
    queue_up(store, *(sites := [f"site{number:02}" for number in range(12)]))

    def claim_all(_):
        return [claim.site for claim in iter(Store(store.folder, place).queue.claim, None)]

    with ThreadPoolExecutor(4) as pool:
        assert sorted(site for share in pool.map(claim_all, range(4)) for site in share) == sites


def test_a_paused_workers_site_goes_to_another_and_it_can_append_no_more(store, log, age_leases):
    enqueue(log, RUN)
    paused = store.queue.claim()
    start(log, 1, 1)
    assert store.queue.claim() is None

    age_leases(LEASE_SECONDS + 1)
    successor = store.queue.claim()

    with pytest.raises(LeaseError):
        log.append(Batch([WorkEnded()], "supervisor", causes=(1,)), lease=paused.lease)
    assert (successor.site, agenda_of(log).next.run) == ("site", 1)


def test_asking_twice_queues_once_and_other_settings_replace_a_waiting_request(log):
    for request in (RUN, RUN, OTHER_RUN):
        enqueue(log, request)
    start(log, 1, 2)
    enqueue(log, OTHER_RUN)
    end(log, 2)

    assert len(list(log.read(types=[RunQueued]))) == 2
    assert agenda_of(log).next is None


def test_a_request_made_during_a_run_outlives_it(store, log):
    enqueue(log, RUN)
    start(log, 1, 1)
    enqueue(log, OTHER_RUN)
    end(log, 1)

    assert (store.queue.claim().site, agenda_of(log).next.request) == ("site", OTHER_RUN)


def test_a_failure_is_listed_and_not_tried_again_until_someone_runs_the_site(store, log):
    enqueue(log, RUN)
    end(log, 1, "It is\0 down.")

    [place] = store.queue.places()
    assert (place.task, place.failure.replace("\0", ""), store.queue.claim()) == ("", "It is down.", None)

    start(log, 1)
    assert store.queue.places() == []


def test_a_failure_is_no_longer_listed_once_its_run_is_resumed_by_hand(store, log):
    enqueue(log, RUN)
    start(log, 1, 1)
    end(log, 1, "This machine has no key for the model.")

    log.append(Batch([RunResumed()], "supervisor", 1))

    assert store.queue.places() == []


def test_a_schedule_counts_from_the_end_of_the_last_task_and_can_be_ended(store, log):
    schedule(log, HOURLY)
    start(log, 1, 1, is_upkeep=True)
    end(log, 1)
    schedule(log, HOURLY)

    [place], (*_, last) = store.queue.places(), log.read()
    assert (place.task, place.due, last.position) == ("revalidate", last.time + timedelta(hours=1), 3)
    assert store.queue.claim() is None

    schedule(log, UpkeepScheduled(every=0))
    assert store.queue.places() == []


def test_a_worker_is_listed_until_it_leaves(store):
    store.queue.report(3)
    assert [worker.concurrency for worker in store.queue.workers()] == [3]

    store.queue.leave()
    assert store.queue.workers() == []
