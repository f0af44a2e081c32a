"""What the first release stored, opened by today's commands. samples/README.md says how it was made."""

import base64
import json
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest

from tests.sessions.club import Club
from tests.support.server import Reply

SAMPLES = Path(__file__).parent / "samples/version_1"
READER = Path(__file__).parents[2] / "runtime/webmcp/page"


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


EXPORTED = lines_of((SAMPLES / "log.jsonl").read_text("utf-8"))
ANSWERS = lines_of((SAMPLES / "answers.jsonl").read_text("utf-8"))


def cut_to(frozen, today):
    """Today's value without the keys that were added since, which a release may do."""
    if isinstance(frozen, dict) and isinstance(today, dict):
        return {key: cut_to(frozen[key], today[key]) for key in frozen if key in today}
    if isinstance(frozen, list) and isinstance(today, list) and len(frozen) == len(today):
        return list(map(cut_to, frozen, today))
    return today


def pages_in(lines):
    return {line["blob"]: zlib.decompress(base64.b64decode(line["zlib"])) for line in lines if "blob" in line}


def shop_as_it_was(asked):
    """From the exported log, so that the demo's bookshop is free to change."""
    events = (line["event"] for line in EXPORTED if "event" in line)
    for event in events:
        if event["type"] == "request.answered" and event["request"]["url"] == asked.target:
            response = event["response"]
            return Reply(pages_in(EXPORTED)[response["body"]], response["status"], dict(response["headers"]))
    return None


@pytest.fixture
def proxy(inside, serve, monkeypatch):
    """Puts the samples in the test's store, and answers for the made-up hosts that they name."""
    shutil.copytree(SAMPLES / "store", inside.store)
    for secret in inside.store.rglob("*.json"):
        secret.chmod(0o600)  # Git does not keep that.
    server = serve(shop_as_it_was)
    monkeypatch.setenv("http_proxy", server.origin)
    monkeypatch.chdir(SAMPLES)
    return server


@pytest.mark.parametrize("frozen", ANSWERS, ids=lambda frozen: frozen["command"])
def test_a_command_still_gives_what_it_gave(inside, proxy, frozen):
    assert cut_to(frozen["output"], inside.json(*frozen["command"].split())) == frozen["output"]


def test_the_log_and_its_export_still_hold_the_same(inside, proxy):
    today = lines_of(inside.succeeds("export", "shop.example", "--format", "log"))

    assert pages_in(today) == pages_in(EXPORTED)
    assert [line["position"] for line in today if "event" in line] == list(range(1, 257))
    assert inside.json("replay", "log.jsonl") == inside.json("replay", "shop.example")


def test_the_schedule_still_stands(inside, proxy):
    status = inside.json("status")

    [task] = status["scheduled"] + status["queued"]  # Which it is depends on today's date.
    assert (task["site"], task["task"]) == ("shop.example", "revalidate")
    assert task.get("due", task.get("since")) == "2026-12-31T13:46:32.115292Z"


def test_the_log_still_takes_a_decision(inside, proxy):
    inside.succeeds("unpublish", "shop.example", "browse_books")

    assert inside.json("sites")[0]["published"] == 4


def test_a_suite_is_still_compared_with_its_report(inside, proxy):
    proxy.app = lambda _: "<h1>Closed down</h1>"

    done = inside("bench", "suite.yaml", "--against", "bench.json", "--delay", "0", "--no-model", "--json")

    assert {"search_books", "get_book"} <= set(json.loads(done.out)["sites"][0]["stability"]["lost"])


def test_a_stored_key_is_still_sent(inside, proxy, tmp_path):
    description = {
        "openapi": "3.0.0",
        "servers": [{"url": "http://api.example"}],
        "paths": {"/notes": {"get": {"security": [{"key": []}], "responses": {"200": {}}}}},
        "components": {"securitySchemes": {"key": {"type": "apiKey", "in": "header", "name": "X-Api-Key"}}},
    }
    (tmp_path / "api.json").write_text(json.dumps(description))
    proxy.app = lambda asked: Reply(status=401) if asked.path == "/notes" else "<h1>Notes</h1>"

    inside("run", "http://api.example/", "--openapi", tmp_path / "api.json", "--delay", "0", "--no-model")

    assert "made-up-api-key" in {asked.headers["X-Api-Key"] for asked in proxy.asked}


def test_a_stored_session_still_signs_in(inside, proxy):
    proxy.app = club = Club()
    club.valid.add("made-up-session-key")

    inside.succeeds(
        "run", "http://club.example/", "--session", "work", "--delay", "0", "--max-pages", "3", "--no-model"
    )

    notes = inside.json("call", "club.example", "--session", "work", "list_notes")["items"]
    assert "Hazel dispute" in [note["title"] for note in notes]


def test_the_extensions_reader_still_takes_the_webmcp_definitions(tmp_path):
    shutil.copytree(READER, tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = f"""
        import {{ readDefinitions }} from "./definitions.js";
        const {{ tools }} = readDefinitions({(SAMPLES / "webmcp.json").read_text("utf-8")}, "http://shop.example");
        console.log(tools.map((tool) => tool.name).join());
    """

    done = subprocess.run(["node", "--input-type=module"], input=script, cwd=tmp_path, capture_output=True, text=True)

    assert done.stdout.strip() == "search_books,browse_books,get_book", done.stderr
