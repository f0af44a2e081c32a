"""`tail`: the log as JSON Lines."""

import json
import os
import signal

import pytest

from tests.system.aids import PATIENCE, ending, held_run, lines_of, tags_of


@pytest.fixture
def tail(webmorph, shop):
    return lambda *flags: lines_of(webmorph.succeeds("tail", shop.url, *flags))


def test_tail_prints_every_entry_in_order_after_its_causes(tail, site):
    entries = tail()

    assert [entry["position"] for entry in entries] == list(range(1, len(entries) + 1))
    assert (tags_of(entries)[0], tags_of(entries)[-1]) == ("run.started", "run.finished")
    assert set(entries[0]) == {"position", "time", "run", "actor", "job", "causes", "version", "event"}
    assert all(0 < cause < entry["position"] for entry in entries for cause in entry["causes"])
    actors = {"supervisor", "crawler", "inspector", "prober", "modeller", "generator", "validator"}
    assert {entry["actor"] for entry in entries} == actors


def test_from_starts_at_that_position(tail, site):
    entries = tail()

    assert tail("--from", 10) == entries[9:]
    assert tail("--from", 0) == entries
    assert tail("--from", len(entries) + 1) == []


def test_type_takes_tags_and_their_families(webmorph, tail, site):
    assert tags_of(tail("--type", "run.finished")) == ["run.finished"]
    assert tags_of(tail("--type", "run")) == tags_of(tail("--type", "run.*")) == ["run.started", "run.finished"]
    assert set(tags_of(tail("--type", "run.started", "--type", "page.fetched"))) == {"run.started", "page.fetched"}
    assert "page.fetched" in webmorph.fails("tail", site, "--type", "page.fetch")


def test_run_selects_one_run(webmorph, tail, shop, site):
    first = tail()
    webmorph.fails("run", shop.url)

    assert tail("--run", 1) == first
    assert tail("--run", 2) == tail()[len(first) :]
    assert "The runs are: 1, 2." in webmorph.fails("tail", site, "--run", 3)


def test_tail_reads_and_follows_a_run_of_another_process_to_its_end(webmorph, tail, study, shop):
    with held_run(webmorph, shop, at=study.requests // 2) as (run, release):
        so_far = tags_of(tail())
        with ending(webmorph.start("tail", shop.url, "--follow", "--run", 1)) as follower:
            first = follower.stdout.readline()
            release()
            followed = lines_of(first + follower.stdout.read())
            assert (follower.wait(PATIENCE), run.wait(PATIENCE)) == (0, 0)

    assert "page.fetched" in so_far
    assert "run.finished" not in so_far
    assert followed == tail()


def test_following_a_killed_run_ends_even_while_a_later_one_works(webmorph, tail, shop):
    with held_run(webmorph, shop, at=1) as (process, _):
        process.kill()
    killed = tail("--follow", "--run", 1)

    with held_run(webmorph, shop, at=1):
        assert tail("--follow", "--run", 1) == killed
        assert "run.finished" not in tags_of(tail("--run", 2))


def test_follow_shows_later_decisions_until_ctrl_c(webmorph, site):
    with ending(webmorph.start("tail", site, "--follow", "--type", "run.finished", "--type", "tool.edited")) as tail:
        assert "run.finished" in tail.stdout.readline()
        webmorph.succeeds("edit", site, "get_book", "--name", "read_book")
        entry = json.loads(tail.stdout.readline())
        tail.send_signal(signal.SIGINT)

        assert (entry["actor"], entry["run"], entry["event"]["name"]) == ("operator", None, "read_book")
        assert tail.communicate(timeout=PATIENCE) == ("", "")


def test_a_reader_that_has_gone_gets_no_complaint(webmorph, site):
    reading, writing = os.pipe()
    os.close(reading)

    with ending(webmorph.start("tail", site, stdout=writing)) as tail:
        os.close(writing)
        assert tail.communicate(timeout=PATIENCE)[1] == ""
