"""Lists of sites, and the workers that take them, through kills, pauses and outages."""

import json
import signal
from collections import Counter
from contextlib import contextmanager

import httpx
import pytest

from tests.stores.conftest import in_a_folder, in_postgres
from tests.support.command import LOOPBACK_FLAGS
from tests.support.postgres import sql
from tests.system.aids import PATIENCE, ending, essence, eventually, held, lines_of, rewritten, statuses, tags_of
from tests.system.test_monitoring import samples_in
from webmorph.runtime.cli.parser import parse
from webmorph.runtime.log import LEASE_SECONDS
from webmorph.runtime.log.store import site_id

FULL_AT_THE_FIRST_PAGE = """
    CREATE SEQUENCE pages;
    CREATE FUNCTION be_full() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER full_once BEFORE INSERT ON blobs WHEN (nextval('pages') = 1) EXECUTE FUNCTION be_full()"""


@pytest.fixture
def worker_in_a_run(on_store, webmorph, shop):
    """A worker that waits for the shop's twelfth answer until the block ends."""

    @contextmanager
    def start(*flags):
        on_store.succeeds("run", shop.url, *LOOPBACK_FLAGS, "--publish", "--detach")
        with (
            held(shop, at=12) as (reached, released),
            ending(webmorph.start("worker", "--log-format", "json", *flags)) as worker,
        ):
            assert reached.wait(PATIENCE)
            yield worker, released.set

    return start


@pytest.fixture
def assert_unbroken(on_store, studied):
    """The shop has the tools of a run that nothing disturbed, and its log has each end once. Gives the log's tags."""

    def check():
        expected = on_store.json("tools", studied.site, "--store", studied.store.name)
        assert essence(on_store.json("tools", studied.site)) == essence(expected)
        entries = lines_of(on_store.succeeds("tail", studied.site))
        assert [entry["position"] for entry in entries] == list(range(1, len(entries) + 1))
        tags = Counter(tags_of(entries))
        assert [tags[tag] for tag in ("run.started", "run.finished", "queue.work_ended")] == [1, 1, 1]
        return tags

    return check


def next_event(worker, name):
    return next(line for line in map(json.loads, worker.stderr) if line["event"] == name)


def test_one_bad_site_or_line_stops_no_other(on_store, shop, serve, tmp_path, assert_unbroken):
    empty = serve(lambda _: None)
    lines = ["\ufeff# Ours", "", empty.url, "not a site", shop.url.removeprefix("http://"), shop.url]
    (listed := tmp_path / "sites.txt").write_text("\r\n".join(lines))

    done = on_store("run", "--from", listed, *LOOPBACK_FLAGS, "--publish", "--json")

    summary = json.loads(done.out)
    assert [(each["status"], bool(each["validated"])) for each in summary["sites"]] == [
        ("failed", False),
        ("finished", True),
    ]
    assert (done.status, summary["duplicates"], len(summary["mistakes"])) == (1, 1, 1)
    assert "[2/2]" in done.err
    assert [each["site"] for each in on_store.json("status")["failures"]] == [summary["sites"][0]["site"]]
    assert_unbroken()


@in_postgres
def test_a_site_that_is_forgotten_while_it_waits_is_reported_and_stays_gone(on_store, store, serve, tmp_path):
    def forget_the_other(_):
        store.delete(site_id(waiting.url))

    first, waiting = serve(forget_the_other), serve(lambda _: None)
    (listed := tmp_path / "sites.txt").write_text(f"{first.url}\n{waiting.url}")

    done = on_store("run", "--from", listed, *LOOPBACK_FLAGS, "--concurrency", 1, "--json")

    assert "forgotten meanwhile" in json.loads(done.out)["sites"][1]["failure"]
    assert (store.sites(), waiting.asked) == ([site_id(first.url)], [])


@in_a_folder
def test_a_scheduled_turn_keeps_the_reason_why_a_site_has_no_tools(on_store, store, serve):
    on_store.succeeds("run", serve(lambda _: None).url, *LOOPBACK_FLAGS, "--detach")
    on_store.succeeds("schedule", "--all", "--every", "1s")
    on_store.succeeds("worker", "--drain")
    [failure] = on_store.json("status")["failures"]

    eventually(lambda: any(place.is_due(store.queue.now()) for place in store.queue.places()))
    on_store.succeeds("worker", "--drain")

    assert on_store.json("status")["failures"] == [failure]
    assert "no published tools" not in failure["reason"]


@in_a_folder
def test_queueing_a_long_list_tells_how_far_it_is(on_store, tmp_path, monkeypatch):
    monkeypatch.setattr("webmorph.runtime.cli.batches.SITES_BETWEEN_REPORTS", 2)
    (listed := tmp_path / "sites.txt").write_text("\n".join(f"shop{number}.example" for number in range(5)))

    done = on_store("run", "--from", listed, "--no-model", "--detach")

    assert done.err.splitlines() == ["Queueing: 2 of 5 sites.", "Queueing: 4 of 5 sites."]


def test_asking_how_a_folder_stands_does_not_make_it(inside, tmp_path):
    inside.succeeds("status", "--store", tmp_path / "mistyped")

    assert not (tmp_path / "mistyped").exists()


@pytest.mark.parametrize("flag", ["--har", "--openapi", "--session"])
def test_a_flag_that_is_for_one_site_does_not_go_with_a_list(flag, capsys):
    with pytest.raises(SystemExit):
        parse(["run", "--from", "sites.txt", flag, "work"])

    assert "are for one site" in capsys.readouterr().err


def test_detaching_only_queues(on_store, shop):
    assert "Queued 1 site" in on_store.succeeds("run", shop.url, *LOOPBACK_FLAGS, "--detach")

    said = on_store.succeeds("status")
    assert ("0 running, 1 queued" in said, "No worker is running" in said, shop.asked) == (True, True, [])
    assert "queued" in on_store.succeeds("sites")


@in_postgres
def test_a_dead_workers_run_is_resumed_by_another(on_store, worker_in_a_run, studied, assert_unbroken):
    with worker_in_a_run() as (worker, _):
        [listed] = eventually(lambda: on_store.json("status")["workers"])
        assert listed["sites"] == [studied.site]
        worker.kill()

    on_store.succeeds("worker", "--drain")

    assert assert_unbroken()["run.resumed"] == 1
    assert on_store.json("status")["workers"] == []


@in_a_folder
def test_sigterm_hands_the_work_back(on_store, worker_in_a_run, store):
    with worker_in_a_run() as (worker, _):
        worker.send_signal(signal.SIGTERM)
        assert worker.wait(PATIENCE) == 0

    [place] = store.queue.places()
    assert (place.task, place.holder) == ("run", "")
    assert tags_of(lines_of(on_store.succeeds("tail", place.site)))[-1] == "run.interrupted"


@in_postgres
def test_a_worker_that_wakes_after_losing_its_lease_adds_nothing(
    on_store, worker_in_a_run, age_leases, assert_unbroken
):
    with worker_in_a_run() as (worker, let_the_shop_answer):
        worker.send_signal(signal.SIGSTOP)
        let_the_shop_answer()
        age_leases(LEASE_SECONDS + 1)
        on_store.succeeds("worker", "--drain")
        before = assert_unbroken()

        worker.send_signal(signal.SIGCONT)

        assert next_event(worker, "task ended")["outcome"] == "lost"
        assert assert_unbroken() == before


@in_postgres
def test_a_worker_waits_out_a_crash_of_the_database_and_tells_of_it(worker_in_a_run, postgres, assert_unbroken):
    with worker_in_a_run("--port", 0) as (worker, let_the_shop_answer):
        web = httpx.Client(base_url=next_event(worker, "worker started")["monitor"], trust_env=False)
        with postgres.away():
            let_the_shop_answer()
            next_event(worker, "waiting for the store")
            assert web.get("/health").json() == {"status": "ok", "store": "unreachable"}

        assert next_event(worker, "task ended")["outcome"] == "done"
        samples = samples_in(web.get("/metrics").text)

    assert (samples["webmorph_tasks_total", "done"], samples["webmorph_store_reachable",]) == (1, 1)
    assert "job.failed" not in assert_unbroken()


@in_postgres
def test_a_full_database_is_waited_for_and_not_blamed_on_the_site(on_store, serve, place):
    on_store.succeeds("run", serve(lambda _: None).url, *LOOPBACK_FLAGS, "--detach")
    sql(place, FULL_AT_THE_FIRST_PAGE)

    said = on_store("worker", "--drain", "--log-format", "json").err

    assert "Free some space" in next(line for line in lines_of(said) if line["event"] == "task interrupted")["cause"]
    [failure] = on_store.json("status")["failures"]
    assert "status 404" in failure["reason"]


@in_postgres
def test_a_scheduled_turn_finds_a_broken_tool_and_with_repair_mends_it(on_store, store, site, shop):
    def take_a_turn(*flags):
        on_store.succeeds("schedule", site, "--every", "1s", *flags)
        eventually(lambda: store.queue.backlog())
        on_store.succeeds("worker", "--drain")
        return statuses(on_store.json("tools", site))["search_books"], on_store.json("status")["failures"]

    shop.app = rewritten("shelf", "grid")

    status, [failure] = take_a_turn()
    assert (status, "search_books" in failure["reason"]) == ("degraded", True)
    assert take_a_turn("--repair") == ("published", [])
