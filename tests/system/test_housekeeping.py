"""`diff`, `prune` and `forget`, on a shop that was redesigned between two runs."""

import os
import pty
import shutil

import pytest

from tests.support.command import Command
from tests.support.server import Reply, bookshop
from tests.system.aids import lines_of
from webmorph.events.lifecycle import RunInterrupted, RunStarted
from webmorph.runtime.log import Batch
from webmorph.runtime.log.store import Store
from webmorph.runtime.operator.operations import progress_of, registry_of


def redesigned(asked):
    reply = bookshop(asked)
    if asked.path == "/search":
        return None
    return Reply(reply.body.replace('class="book"', 'class="tome"').replace("Publisher", "Imprint"), reply.status)


@pytest.fixture(scope="module")
def two_runs(study, tmp_path_factory):
    command = Command(tmp_path_factory.mktemp("upkeep") / "store")
    shutil.copytree(study.command.store, command.store)
    study.site.app = redesigned
    command.run(study.site.url)
    return command.store


@pytest.fixture
def changed(two_runs, study, inside):
    """The site's id, with a copy of both runs in the test's store."""
    shutil.copytree(two_runs, inside.store)
    return study.report["site"]


def stored(inside, site):
    with Store(inside.store).open(site) as log:
        return set(log.blob_sizes())


def test_a_diff_shows_the_model_and_the_tools_and_marks_what_breaks(inside, changed):
    report, text = inside.json("diff", changed), inside("diff", changed).out

    tools = {each["name"]: (each["kind"], each["breaks"]) for each in report["tools"]}
    assert tools == {"search_books": ("removed", True), "list_books": ("changed", False), "get_book": ("changed", True)}
    model = {(each["kind"], each["part"], each["place"]) for each in report["website"]}
    assert model >= {("removed", "capability", "search_books"), ("changed", "entity", "book.fields")}
    assert '- output publisher: {"type": ["string", "null"]}  (breaks callers)' in text
    assert text.endswith("This would break callers of search_books, get_book.\n")
    backwards = inside.json("diff", changed, "2", "1")["tools"]
    assert ("search_books", "added", False) in [(each["name"], each["kind"], each["breaks"]) for each in backwards]
    same = inside.json("diff", changed, "1", "1")
    assert (same["breaks"], same["website"], same["tools"]) == (False, [], [])


@pytest.mark.parametrize(("runs", "said"), [((), "1 finished run"), (("0", "1"), "two runs"), (("1", "7"), "no run 7")])
def test_a_diff_takes_two_runs_that_finished(inside, site, runs, said):
    done = inside("diff", site, *runs)

    assert done.status == 1
    assert said in done.err


def test_pruning_frees_space_and_leaves_every_command_working_or_plain(inside, changed, tmp_path):
    log = Store(inside.store).files.path_of(changed)
    readings = [("why", changed, "get_book"), ("diff", changed), ("export", changed), ("replay", changed, "--run", "1")]
    before, size = [inside(*words) for words in readings], log.stat().st_size

    (dry,) = inside.json("prune", "--dry-run")
    assert (dry["runs"], log.stat().st_size) == ([1], size)
    (done,) = inside.json("prune", changed)

    assert (done["pages"], done["bytes"]) == (dry["pages"], dry["bytes"])
    assert log.stat().st_size == done["log_bytes"] < size
    assert inside.json("prune")[0]["runs"] == []
    assert [inside(*words) for words in readings] == before
    assert [run["pruned"] for run in inside.json("runs", changed)] == [True, False]
    exported = inside("export", changed, "--format", "log")
    assert "pruned pages of run 1" in exported.err
    assert {line["blob"] for line in lines_of(exported.out) if "blob" in line} == stored(inside, changed)
    (tmp_path / "log.jsonl").write_text(exported.out)
    assert "were pruned" in inside("replay", tmp_path / "log.jsonl", "--run", "1", "--rerun").err


def test_pruning_spares_a_published_tools_run_and_the_one_that_stands(inside, changed):
    with Store(inside.store).open(changed) as log:
        started = RunStarted(settings=progress_of(log).latest.settings, webmorph="0")
        log.append(Batch([started, RunInterrupted()], "supervisor", 3))
    assert inside.json("prune", "--dry-run")[0]["runs"] == [1]

    inside.json("publish", changed, "search_books")  # Only the first run made it.

    assert inside.json("prune")[0]["runs"] == []


@pytest.mark.parametrize("words", [("prune",), ("forget", "--yes")])
def test_nothing_is_deleted_while_a_run_holds_the_site(inside, changed, words):
    with Store(inside.store).open(changed) as log:
        log.acquire()
        sizes, done = log.blob_sizes(), inside(*words, changed)

        assert done.status == 1
        assert "is running this site" in done.err
        assert (log.blob_sizes(), Store(inside.store).sites()) == (sizes, [changed])


@pytest.mark.parametrize(
    ("is_terminal", "typed", "is_kept"), [(False, b"y\n", True), (True, b"\n", True), (True, b"Y\n", False)]
)
def test_forgetting_takes_a_yes_from_a_terminal(inside, site, monkeypatch, is_terminal, typed, is_kept):
    keyboard, line = pty.openpty() if is_terminal else reversed(os.pipe())
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(line) as stdin:
        keys.write(typed)
        monkeypatch.setattr("sys.stdin", stdin)

        assert inside("forget", site).status == is_kept

    assert Store(inside.store).sites() == [site] * is_kept


def test_forgetting_leaves_only_the_credentials_and_stops_a_reader_serving(inside, site, shop, monkeypatch):
    monkeypatch.setenv("KEY", "k3y-0f-the-5hop")
    inside.json("credentials", "set", shop.origin, "--env", "KEY")
    inside.json("publish", site)

    with Store(inside.store).open(site) as served:
        said = inside("forget", shop.url, "--yes").out

        assert {path.name for path in inside.store.iterdir()} == {"credentials.json", "common.db"}
        assert b"127.0.0.1" not in (inside.store / "common.db").read_bytes()
        assert not any(listed.published for listed in registry_of(served).tools)
    assert f"webmorph credentials remove {shop.origin}" in said


def test_a_file_that_is_no_log_is_not_ours_to_delete(inside):
    inside.store.mkdir()
    (inside.store / "notes.sqlite").write_text("Someone's own, in the folder that --out names. " * 9)

    assert "no WebMorph log" in inside("forget", "notes", "--yes").err
    assert (inside.store / "notes.sqlite").exists()
