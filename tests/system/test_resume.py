"""A run that is stopped, in whatever way, loses nothing."""

import random
import resource
import signal

import pytest

from tests.support.command import LOOPBACK_FLAGS
from tests.support.killing import committed, finish, kill_at
from tests.support.server import Reply
from tests.system.aids import PATIENCE, TOOLS, ending, essence, held, held_run, lines_of, statuses, tags_of


def wait_for_it_and_its_workers(process):
    """Readers inherit its stderr, which therefore ends only when the last of them has."""
    return process.communicate(timeout=PATIENCE)[1]


def status_of(webmorph, shop):
    return [run["status"] for run in webmorph.json("runs", shop.url)]


@pytest.mark.parametrize("share", [0, 0.45, 1])
def test_a_killed_run_resumes_to_the_same_tools_as_an_unbroken_one(webmorph, study, shop, share):
    with held_run(webmorph, shop, at=max(1, int(study.requests * share))) as (process, _):
        process.kill()
        wait_for_it_and_its_workers(process)

    report = webmorph.json("resume", shop.url)

    assert (report["run"], report["status"]) == (1, "finished")
    assert essence(report["tools"]) == essence(study.report["tools"])
    assert report["gaps"] == study.report["gaps"]
    assert report["requests"] == study.report["requests"]


def test_a_run_killed_at_random_points_loses_no_committed_event(webmorph, study, shop):
    chance = random.Random(1)
    positions = sorted(chance.sample(range(len(committed(study.command)) * 3 // 4), 3))

    seen = [kill_at(webmorph, shop.url, position, chance) for position in positions]

    assert None not in seen
    assert essence(finish(webmorph, shop.url, seen)["tools"]) == essence(study.report["tools"])


def test_a_run_killed_again_while_resuming_keeps_its_settings_and_repeats_no_finished_work(webmorph, study, shop):
    with held_run(webmorph, shop, study.requests // 2, "--publish") as (process, _):
        process.kill()
    assert status_of(webmorph, shop) == ["unfinished"]
    assert "has not ended" in webmorph.succeeds("show", shop.url)
    shop.asked.clear()
    with held(shop, at=4) as (reached, _), ending(webmorph.start("resume", shop.url)):
        assert reached.wait(PATIENCE)

    report = webmorph.json("resume", shop.url)

    assert statuses(report["tools"]) == dict.fromkeys(TOOLS, "published")
    assert "/sitemap.xml" not in shop.targets
    assert webmorph.json("replay", shop.url, "--rerun")["differences"] == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_a_run_that_resumes_and_no_worker(webmorph, study, shop, stop):
    with held_run(webmorph, shop, at=study.requests // 2) as (process, _):
        process.send_signal(stop)
        said = wait_for_it_and_its_workers(process)

    assert process.returncode == 130
    assert said == f"Stopped, and nothing is lost. Go on with: webmorph resume {study.report['site']}\n"
    assert status_of(webmorph, shop) == ["interrupted"]
    assert essence(webmorph.json("resume", shop.url)["tools"]) == essence(study.report["tools"])
    starts = lines_of(webmorph.succeeds("tail", shop.url, "--type", "job.started"))
    assert {entry["event"]["attempt"] for entry in starts} == {1}


def test_a_second_run_on_a_site_is_turned_away_and_the_first_goes_on(webmorph, study, shop):
    with held_run(webmorph, shop, at=3) as (process, release):
        assert status_of(webmorph, shop) == ["running"]
        assert webmorph.json("sites")[0]["status"] == "running"
        assert f":{process.pid} is running" in webmorph.fails("run", shop.url, *LOOPBACK_FLAGS)
        assert f":{process.pid} is running" in webmorph.fails("resume", shop.url)
        release()
        assert process.wait(PATIENCE) == 0

    assert status_of(webmorph, shop) == ["finished"]
    assert essence(webmorph.json("tools", shop.url)) == essence(study.report["tools"])


def run_with_room(webmorph, shop, size):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    env = webmorph.env | {"PYTHONDONTWRITEBYTECODE": "1"}  # The limit would cut cached modules short.
    return webmorph("run", shop.url, *LOOPBACK_FLAGS, preexec_fn=limit, env=env)


def test_a_full_disk_gives_one_clear_message_and_the_run_resumes(webmorph, study, shop):
    done = run_with_room(webmorph, shop, 500_000)

    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    assert "full" in message
    assert "webmorph resume" in message
    assert "page.fetched" in tags_of(lines_of(webmorph.succeeds("tail", shop.url)))
    assert essence(webmorph.json("resume", shop.url)["tools"]) == essence(study.report["tools"])


def test_a_disk_that_is_full_from_the_start_leaves_a_store_that_works(webmorph, shop):
    done = run_with_room(webmorph, shop, 1000)

    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    assert "full" in message
    assert [each["status"] for each in webmorph.json("sites")] == ["empty"]
    assert "webmorph run" in webmorph.fails("resume", shop.url)


def test_resuming_a_finished_run_reports_it_and_changes_nothing(webmorph, study, shop, site):
    before = webmorph.succeeds("tail", site)

    assert webmorph.json("resume", site) == study.report
    assert webmorph.succeeds("tail", site) == before
    assert shop.asked == []


def test_resuming_a_failed_run_says_that_it_takes_a_new_one(webmorph, shop):
    shop.app = lambda asked: Reply("User-agent: *\nDisallow: /", headers={"Content-Type": "text/plain"})
    webmorph.fails("run", shop.url, *LOOPBACK_FLAGS)

    said = webmorph.fails("resume", shop.url)

    assert "robots.txt" in said
    assert "webmorph run" in said
