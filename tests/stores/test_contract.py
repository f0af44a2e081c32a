"""What every log must do, in a folder and in PostgreSQL alike."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.system.aids import ending, eventually
from webmorph.events.base import digest_of
from webmorph.events.decisions import ToolEdited, ToolUnpublished
from webmorph.events.errors import StoreError
from webmorph.events.lifecycle import ActorSettled, JobFailed, JobFinished, JobStarted, RunFinished
from webmorph.runtime.log import LEASE_SECONDS, Batch, ConflictError, Expected, LeaseError, holding

NOTE = Batch([RunFinished()], "supervisor", 1)
HOLDER = """
import sys
from webmorph.runtime.log.store import Store
with Store(place=sys.argv[1]).open("site") as log:
    print(log.acquire(), flush=True)
    sys.stdin.read()
"""


def events_of(entries):
    return [entry.event for entry in entries]


def test_an_entry_carries_its_position_time_run_actor_version_and_causes(log):
    log.append(NOTE)
    log.append(Batch([JobStarted(attempt=1)], "crawler", 2, "start", (1,)))

    first, entry = log.read()

    assert (entry.position, entry.run, entry.actor, entry.job, entry.causes) == (2, 2, "crawler", "start", (1,))
    assert entry.version == 1
    assert first.time.tzinfo is not None


def test_nothing_is_written_after_an_entry_of_a_newer_version(log):
    log.append(NOTE)
    [row] = log.rows()
    with holding(log) as lease:
        log.extend([row._replace(position=2, version=99)], [], lease=lease)

    with pytest.raises(StoreError, match="Upgrade"):
        log.append(NOTE)

    assert len(list(log.rows())) == 2


def test_reading_selects_by_position_run_and_type_however_long_the_log(log):
    for run in (1, 2):
        log.append(Batch([*(JobStarted(attempt=n) for n in range(1100)), RunFinished()], "crawler", run))

    assert [entry.position for entry in log.read()] == list(range(1, 2203))
    assert [entry.position for entry in log.read(2200)] == [2201, 2202]
    assert [entry.position for entry in log.read(run=2)] == list(range(1102, 2203))
    assert [entry.position for entry in log.read(types=[RunFinished])] == [1101, 2202]
    assert [entry.position for entry in log.read(5, run=1, types=[RunFinished])] == [1101]


@pytest.mark.parametrize("second_end", [JobFinished(), JobFailed(reason="late")])
def test_a_job_ends_once_and_its_duplicate_is_dropped_whole(log, second_end):
    log.append(Batch([JobFinished()], "crawler", 1, "start"))
    log.append(Batch([ActorSettled(), second_end], "crawler", 1, "start", blobs={"late": b"page"}))
    log.append(NOTE)

    assert [(entry.position, entry.event) for entry in log.read()] == [(1, JobFinished()), (2, RunFinished())]
    assert log.blob_sizes() == {}


def test_a_job_key_belongs_to_one_actor_in_one_run(log):
    for actor, run in (("crawler", 1), ("crawler", 2), ("prober", 1)):
        log.append(Batch([JobFinished()], actor, run, "settle"))

    assert len(list(log.read())) == 3


def test_a_decision_lands_only_if_nothing_that_it_rests_on_has_changed(log):
    decision, expected = Batch([ToolUnpublished(tool="a")], "operator"), Expected(0, [ToolUnpublished, ToolEdited])
    log.append(NOTE)

    log.append(decision, expected=expected)
    with pytest.raises(ConflictError):
        log.append(decision, expected=expected)

    assert events_of(log.read()) == [RunFinished(), ToolUnpublished(tool="a")]


def test_any_text_survives_in_an_event_and_in_a_job_key(log):
    text = "\0 \\N \t\n' %s “書” 😀 " + os.urandom(5000).hex()
    log.append(Batch([JobFailed(reason=text)], "crawler", 1, text))

    assert [(entry.job, entry.event.reason) for entry in log.read()] == [(text, text)]


def test_a_reader_that_follows_several_writers_misses_nothing(store, log):
    def write(name):
        with store.open("site") as own:
            for _ in range(15):
                own.append(Batch([JobStarted(attempt=1), JobStarted(attempt=2)], name))

    seen = []
    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, name) for name in "abc"]
        while not all(writer.done() for writer in writers):
            seen += log.read(seen[-1].position if seen else 0)
    seen += log.read(seen[-1].position if seen else 0)

    assert [entry.position for entry in seen] == list(range(1, 91))
    assert [entry.event.attempt for entry in seen] == [1, 2] * 45


def test_sites_share_nothing_and_one_that_is_deleted_starts_afresh(store):
    for site in ("b", "a"):
        with store.open(site) as log:
            log.append(Batch([RunFinished()], site, blobs={"digest": site.encode()}))
    assert store.sites() == ["a", "b"]

    assert store.delete("a") == [store.place_of("a")]

    assert store.sites() == ["b"]
    with store.open("a") as afresh, store.open("b") as other:
        assert (list(afresh.read()), afresh.blob_sizes()) == ([], {})
        assert ([entry.actor for entry in other.read()], other.blob("digest")) == (["b"], b"b")


def test_a_page_is_stored_once_and_compressed_until_it_is_dropped(log):
    body = b"<li>the same again</li>\xff\0" * 50_000
    for _ in range(2):
        log.append(Batch([], "crawler", 1, blobs={digest_of(body): body, "other": b""}))
    assert log.blob(digest_of(body)) == body
    assert log.blob_sizes()[digest_of(body)] <= log.size() < len(body) / 10

    with holding(log) as lease:
        log.drop_blobs([digest_of(body)], lease=lease)

    assert log.blob_sizes().keys() == {"other"}
    with pytest.raises(StoreError, match="lacks a page"):
        log.blob(digest_of(body))


def test_rows_of_another_log_land_all_or_none(store, log):
    def cut_short():
        yield "digest", b"page"
        raise StoreError("the source is gone")

    log.append(Batch([JobStarted(attempt=n) for n in range(1100)], "crawler", 1, "start", (7,)))
    with store.open("copy") as copy, holding(copy) as lease:
        with pytest.raises(StoreError, match="is gone"):
            copy.extend(log.rows(), cut_short(), lease=lease)
        assert (list(copy.read()), copy.blob_sizes()) == ([], {})

        copy.extend(log.rows(), [("digest", b"page")], lease=lease)
        copy.append(NOTE)

        assert list(copy.read())[:-1] == list(log.read())
        assert (next(copy.read(1100)).position, copy.blob("digest")) == (1101, b"page")


def test_one_supervisor_at_a_time_holds_a_site(store, log):
    with store.open("site") as other:
        lease = log.acquire()
        assert other.is_held()
        with pytest.raises(LeaseError, match=f":{os.getpid()} is running"):
            other.acquire()

        log.release(lease)
        assert not other.is_held()
        assert other.acquire() > lease


def test_renewing_keeps_a_lease_past_its_term(log, age_leases):
    lease = log.acquire()
    age_leases(LEASE_SECONDS * 0.6)
    log.renew(lease)
    age_leases(LEASE_SECONDS * 0.6)

    assert log.is_held()


def test_a_holder_that_slept_past_its_lease_is_fenced_out(store, log, age_leases):
    stale = log.acquire()
    age_leases(LEASE_SECONDS + 1)
    with store.open("site") as successor:
        fresh = successor.acquire()

        with pytest.raises(LeaseError):
            log.append(Batch([ActorSettled()], "crawler", 1), lease=stale)
        with pytest.raises(LeaseError):
            log.renew(stale)
        with pytest.raises(LeaseError):
            log.drop_blobs([], lease=stale)
        log.release(stale)
        successor.append(NOTE, lease=fresh)

        assert successor.is_held()
        assert events_of(successor.read()) == [RunFinished()]


def test_a_dead_holder_is_taken_over_without_waiting_for_its_lease(place, log):
    holder = subprocess.Popen([sys.executable, "-c", HOLDER, place], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    with ending(holder):
        lease = int(holder.stdout.readline())
        assert log.is_held()

        holder.kill()

        eventually(lambda: not log.is_held(), LEASE_SECONDS / 2)
        assert log.acquire() > lease
