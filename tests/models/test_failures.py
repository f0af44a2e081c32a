"""Servers that fail, stall or answer nonsense, and where a key may go."""

import gzip
import itertools
import threading

import pytest
import trio

from tests.models.talking import ask, converse, prompt
from tests.support.models import KEYS, WIRES, malformed, model_server, says, status
from tests.support.server import Reply, redirect
from webmorph.events.errors import CallError
from webmorph.runtime.models import client, open_model

KEY_NAMES = {"anthropic": "ANTHROPIC_API_KEY", "responses": "OPENAI_API_KEY", "chat": "WEBMORPH_MODEL_KEY"}
every_wire = pytest.mark.parametrize("wire", WIRES)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch, tmp_path):
    monkeypatch.setattr(client, "PAUSES", (0, 0, 0))
    monkeypatch.setenv("ANTHROPIC_CONFIG_DIR", str(tmp_path))
    monkeypatch.delenv("ANTHROPIC_PROFILE", raising=False)


async def failure_of(server):
    with pytest.raises(CallError) as caught:
        await ask(server)
    return str(caught.value)


@every_wire
async def test_passing_trouble_is_waited_out(wire):
    cut_short = Reply('{"content": [', headers={"Content-Length": "500"})
    with model_server(wire, [status(429), status(529, retry_after="soon"), cut_short, says("At last.")]) as server:
        assert (await ask(server)).text == "At last."


FAILURES = {
    "400": (status(400, "No such thing."), 1, 'RUNTIME_ERROR: .* 400 \\("No such thing."\\).* --model-id'),
    "401": (status(401), 1, "PERMISSION_DENIED: .* Check [A-Z_]+_KEY"),
    "404": (Reply("<h1>Not found</h1>", 404), 1, "answered 404. Check that it has a model"),
    "429": (status(429), 4, "answered 429 .* limits"),
    "500": (status(500), 4, "answered 500 .* Try again later"),
    "an hour's wait": (status(429, retry_after="3600"), 1, "answered 429"),
    "a full context": (status(400, "It exceeds the available context size."), 1, "larger context"),
    "a cut stream": (Reply("{", headers={"Content-Length": "500"}), 4, "broke off"),
    "a web page": (malformed(), 1, "OUTPUT_INVALID: .* \\(a web page\\)"),
    "half the JSON": (malformed('{"content": ['), 1, "OUTPUT_INVALID"),
    "no body": (malformed(""), 1, "OUTPUT_INVALID"),
    "a list": (malformed([1]), 1, "OUTPUT_INVALID"),
    "wrong parts": (malformed({"content": [1], "output": [{"type": 2}], "choices": []}), 1, "OUTPUT_INVALID"),
    "deep JSON": (malformed("[" * 100_000), 1, "nested too deeply"),
    "not a number": (malformed('{"usage": NaN}'), 1, "OUTPUT_INVALID"),
    "an error as 200": (malformed({"output": [], "status": "failed", "error": {"message": "Boom."}}), 1, "Boom"),
    "no end": (Reply(itertools.repeat(b" " * 65536)), 1, "more than 2 MiB"),
    "an endless error": (Reply(itertools.repeat(b" " * 65536), 500), 1, "more than 2 MiB"),
    "compressed": (Reply(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}), 1, "compressed"),
    "a redirect": (redirect("/elsewhere", 307), 1, "Redirects are not followed"),
}


@every_wire
@pytest.mark.parametrize(("turn", "attempts", "message"), FAILURES.values(), ids=FAILURES)
async def test_a_failure_names_its_cause(wire, turn, attempts, message):
    with model_server(wire, [turn]) as server, pytest.raises(CallError, match=message):
        await ask(server)

    assert len(server.heard) == attempts


@every_wire
async def test_a_server_that_is_not_running(wire, monkeypatch):
    with model_server(wire, []) as server:
        pass
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)

    assert "was not reached" in await failure_of(server)


@every_wire
async def test_a_silent_server_meets_the_deadline(wire, monkeypatch):
    released = threading.Event()
    with model_server(wire, lambda _: released.wait() and says("Too late.")) as server:
        monkeypatch.setattr(client, "DEADLINE", 0.2)
        failure = await failure_of(server)
        released.set()

    assert failure.startswith("TIMEOUT")


@every_wire
async def test_a_model_without_strict_tools_gets_plain_ones(wire):
    def script(heard):
        return status(400, "The compiled grammar is too large.") if "'strict': True" in str(heard.body) else says("Ok.")

    with model_server(wire, script) as server:
        replies = await converse(server, 2)

    assert [reply.text for reply in replies] == ["Ok.", "Ok."]
    assert [(heard.turn, len(heard.tools)) for heard in server.heard] == [(0, 2), (0, 2), (1, 2)]


async def test_a_rejection_of_plain_tools_too_is_final():
    with model_server("chat", [status(400, "Bad schema.")]) as server:
        assert "Bad schema." in await failure_of(server)

    assert len(server.heard) == 2


@every_wire
async def test_a_complaint_is_quoted_without_the_key_or_terminal_codes(wire):
    complaint = f"Wrong key {KEYS[wire]}, or sk-proj-ab****yz.\x1b[2J\ud800\n" + "and so on " * 500
    with model_server(wire, [status(401, complaint)]) as server:
        failure = await failure_of(server)

    assert "Wrong key [key], or [key]." in failure
    assert failure.isprintable()
    assert len(failure) < 500


@pytest.mark.parametrize("wire", ["anthropic", "responses"])
async def test_a_missing_key_is_named_at_the_first_reply(wire, monkeypatch):
    with model_server(wire, []) as server, monkeypatch.context() as patch:
        patch.delenv(KEY_NAMES[wire])
        async with open_model(server.choice) as model:
            with pytest.raises(CallError, match=f"PERMISSION_DENIED: .* Set {KEY_NAMES[wire]}"):
                await model.reply(prompt())


@every_wire
async def test_a_badly_pasted_key_is_named_and_not_shown(wire, monkeypatch):
    with model_server(wire, []) as server, monkeypatch.context() as patch:
        patch.setenv(KEY_NAMES[wire], "hunter2\n")
        failure = await failure_of(server)

    assert f"{KEY_NAMES[wire]} holds" in failure
    assert "hunter2" not in failure


async def test_a_broken_profile_is_a_plain_failure(monkeypatch):
    with model_server("anthropic", []) as server, monkeypatch.context() as patch:
        patch.delenv("ANTHROPIC_API_KEY")
        patch.delenv("ANTHROPIC_AUTH_TOKEN")
        patch.setenv("ANTHROPIC_PROFILE", "absent")

        assert "absent" in await failure_of(server)


async def test_nothing_of_an_openai_account_goes_to_another_server(monkeypatch):
    with model_server("chat", [says("Hello.")]) as server, monkeypatch.context() as patch:
        patch.delenv("WEBMORPH_MODEL_KEY")
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            patch.setenv(f"OPENAI_{name}", "private")
        patch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer private\nX-Gateway: private")
        await ask(server)

    assert "private" not in str(server.heard[0].headers)
    assert "Authorization" not in server.heard[0].headers


@every_wire
async def test_a_server_on_this_machine_is_reached_without_the_proxy(wire, serve, monkeypatch):
    proxy = serve(lambda _: None)
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.origin)
    monkeypatch.setenv("no_proxy", "")
    with model_server(wire, [says("Direct.")]) as server:
        assert (await ask(server)).text == "Direct."

    assert proxy.asked == []


async def test_one_model_serves_several_tasks():
    with model_server("chat", [says("Hello.")]) as server:
        async with open_model(server.choice) as model, trio.open_nursery() as nursery:
            for _ in range(3):
                nursery.start_soon(model.reply, prompt())

    assert len(server.heard) == 3
