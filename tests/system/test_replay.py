"""`replay` and `export`: the past, with no network."""

import base64
import gzip
import json
import zlib

import pytest

from tests.support.server import bookshop, serving
from tests.system.aids import TOOLS, lines_of, statuses, tags_of


@pytest.fixture(scope="module")
def exported(study):
    return study.command.succeeds("export", study.report["site"], "--format", "log")


@pytest.fixture(scope="module")
def tailed(study):
    return study.command.succeeds("tail", study.report["site"])


@pytest.fixture(scope="module")
def replayed(study):
    return study.command.json("replay", study.report["site"])


@pytest.fixture
def file(tmp_path):
    def holding(content):
        path = tmp_path / "report.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return holding


def position_of(tag, tailed):
    return next(entry["position"] for entry in lines_of(tailed) if entry["event"]["type"] == tag)


def test_replay_shows_what_the_other_reports_show_and_asks_the_site_nothing(inside, shop, site):
    replayed, text = inside.json("replay", site), inside.succeeds("replay", site)

    assert replayed["tools"] == inside.json("tools", site)
    assert replayed["website"].items() <= inside.json("show", site).items()
    assert text.startswith(f"At position {replayed['position']}, run 1 was finished.")
    assert all(name in text for name in TOOLS)
    assert shop.asked == []


def test_until_shows_the_projections_as_they_stood_at_that_position(inside, site, tailed):
    first_tool = position_of("tool.generated", tailed)

    start, before, after = (inside.json("replay", site, "--until", n) for n in (1, first_tool - 1, first_tool))

    assert (start["status"], start["pages"], start["website"]["templates"]) == ("unfinished", 0, {})
    assert before["website"]["capabilities"]
    assert before["tools"] == []
    assert after["position"] == first_tool
    assert list(statuses(after["tools"]).values()) == ["pending"]


def test_run_shows_the_tools_as_they_stood_until_the_next_run_began(inside, shop, site, replayed, file):
    inside.succeeds("publish", site, "get_book")
    inside.fails("run", shop.url)  # Without --allow-private.
    inside.succeeds("unpublish", site)

    first, latest = inside.json("replay", site, "--run", 1), inside.json("replay", site)

    assert (first["website"], statuses(first["tools"])["get_book"]) == (replayed["website"], "published")
    assert (latest["run"], latest["status"], statuses(latest["tools"])["get_book"]) == (2, "failed", "unpublished")
    assert "position 5" in inside.fails("replay", site, "--run", 2, "--until", 5)
    second = inside.succeeds("export", site, "--format", "log", "--run", 2)
    assert {entry["run"] for entry in lines_of(second)} == {2}
    assert inside.json("replay", file(second), "--rerun")["differences"] == []


def test_an_export_replays_on_a_machine_that_has_no_store(inside, file, exported, replayed):
    assert inside.json("replay", file(exported)) == replayed
    assert not inside.store.exists()


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text, id="as it is"),
        pytest.param(lambda text: text.encode("utf-8-sig"), id="with a BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="with CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="by PowerShell"),
        pytest.param(lambda text: text.encode("utf-32"), id="in UTF-32"),
        pytest.param(lambda text: gzip.compress(text.encode()), id="gzipped"),
        pytest.param(lambda text: text.rstrip(), id="without its last newline"),
    ],
)
def test_the_output_of_tail_replays_however_it_was_saved(inside, file, tailed, replayed, saved):
    assert inside.json("replay", file(saved(tailed))) == replayed


def test_the_output_of_tail_replays_from_a_pipe(webmorph, tailed, replayed):
    assert json.loads(webmorph("replay", "/dev/stdin", "--json", input=tailed).stdout) == replayed


def test_a_cut_last_line_costs_only_that_line(inside, file, tailed, replayed):
    cut = inside.json("replay", file(tailed[:-20]))

    assert (cut["position"], cut["status"]) == (replayed["position"] - 1, "unfinished")
    assert cut["tools"] == replayed["tools"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        pytest.param(lambda text: "", "start of a run", id="empty"),
        pytest.param(lambda text: "<html>", "Line 1", id="a page"),
        pytest.param(lambda text: b"\x89PNG\0\xff\n\xfe", "Line 1", id="binary"),
        pytest.param(lambda text: '{"a":' * 100_000, "Line 1", id="nested without end"),
        pytest.param(lambda text: text.replace("\n", "\nwarning: late\n", 1), "Line 2", id="a stray line"),
        pytest.param(lambda text: text.replace('"version":1', '"version":99'), "Upgrade", id="newer"),
        pytest.param(lambda text: text.partition("\n")[2], "start of a run", id="without its start"),
        pytest.param(lambda text: gzip.compress(text.encode())[:-200], "cannot be read", id="a cut archive"),
    ],
)
def test_a_file_that_cannot_be_replayed_gives_the_cause(inside, file, tailed, spoil, cause):
    assert cause in inside.fails("replay", file(spoil(tailed)))


@pytest.mark.parametrize("name", ["missing.jsonl", "x" * 300])
def test_a_name_that_is_neither_file_nor_site_is_reported_as_both(inside, name):
    said = inside.fails("replay", name)

    assert "no file" in said
    assert "no site" in said


def test_rerun_of_a_finished_run_shows_no_difference_with_the_site_switched_off(inside):
    with serving(bookshop) as shop:
        inside.run(shop.url)

    assert inside.succeeds("replay", shop.url, "--rerun").startswith("No difference from the")


def test_rerun_of_an_export_asks_the_site_nothing(inside, shop, file, exported):
    comparison = inside.json("replay", file(exported), "--rerun")

    assert comparison["differences"] == []
    assert comparison["conclusions"] > len(TOOLS)
    assert shop.asked == []


def test_rerun_points_at_a_conclusion_that_today_is_another(webmorph, file, exported):
    lines = lines_of(exported)
    tool = next(line["event"]["tool"] for line in lines if line.get("event", {}).get("type") == "tool.generated")
    today, tool["description"] = tool["description"], "Of old."

    done = webmorph("replay", file("\n".join(map(json.dumps, lines))), "--rerun", "--json")

    assert done.returncode == 1
    [difference] = json.loads(done.stdout)["differences"]
    assert (difference["actor"], difference["event"]) == ("generator", "tool.generated")
    assert (difference["path"], difference["recorded"], difference["today"]) == (".tool.description", "Of old.", today)


def test_rerun_shows_a_difference_when_the_recorded_pages_are_altered(webmorph, file, exported):
    lines = lines_of(exported)
    for line in lines:
        if "blob" in line:
            page = zlib.decompress(base64.b64decode(line["zlib"])).replace(b"Welcome", b"Farewell")
            line["zlib"] = base64.b64encode(zlib.compress(page)).decode()

    done = webmorph("replay", file("\n".join(map(json.dumps, lines))), "--rerun")

    assert done.returncode == 1
    assert any("recorded" in line and "Welcome" in line for line in done.stdout.splitlines())
    assert any("today" in line and "Farewell" in line for line in done.stdout.splitlines())


def test_rerun_of_the_output_of_tail_asks_for_an_export(inside, file, tailed):
    assert "webmorph export" in inside.fails("replay", file(tailed), "--rerun")


def test_rerun_of_an_unfinished_run_is_refused(inside, file, tailed):
    unfinished = "".join(tailed.splitlines(keepends=True)[:-1])

    assert "run.finished" not in tags_of(lines_of(unfinished))
    assert "never ended" in inside.fails("replay", file(unfinished), "--rerun")
