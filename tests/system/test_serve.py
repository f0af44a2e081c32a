"""`serve`, as MCP clients of both protocol eras meet it."""

import json
import re
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import jsonschema_rs
import pytest
import trio

from tests.support.server import Reply
from tests.system.aids import PATIENCE, TOOLS, ending, held, lines_of, rewritten
from tests.system.served import ERAS, answer, connected, decide, error, names
from webmorph.runtime.operator.operations import publish

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
SEARCH = {"name": "search_books", "arguments": {"query": "silent"}}


@pytest.fixture
def connect(webmorph, site):
    return lambda mode="auto": connected(webmorph.store, [site], mode)


@pytest.fixture
def published(webmorph, site):
    decide(webmorph.store, site, publish)


def check_inputs(schema):
    jsonschema_rs.meta.validate(schema)
    assert schema["type"] == "object"
    assert not re.search(r'"(oneOf|anyOf|allOf|\$ref|format)":', json.dumps(schema))
    for name, part in schema["properties"].items():
        assert re.fullmatch(r"\w+", name, re.ASCII)
        assert part["type"] in ("string", "number", "integer", "boolean") or "items" in part
        assert all(isinstance(option, str) and option for option in part.get("enum", ()))


@pytest.mark.parametrize("mode", ERAS)
async def test_only_published_tools_are_served_and_a_decision_takes_effect_at_once(webmorph, site, connect, mode):
    async with connect(mode) as client:
        assert (client.protocol_version >= "2026-07-28") == (mode == "auto")
        assert await names(client) == set()
        assert "webmorph publish" in await error(client, "list_books")

        webmorph.succeeds("publish", site, "list_books", "get_book")
        webmorph.succeeds("edit", site, "list_books", "--name", "browse")
        assert await names(client) == {"browse", "get_book"}
        assert (await answer(client, "browse"))["items"]
        assert (await error(client, "search_books", query="silent")).startswith("NOT_FOUND: ")

        webmorph.succeeds("unpublish", site, "browse")
        assert await names(client) == {"get_book"}
        assert (await error(client, "browse")).startswith("NOT_FOUND: ")


@pytest.mark.parametrize("mode", ERAS)
async def test_served_tools_meet_the_contract_and_their_examples_work(published, connect, mode):
    async with connect(mode) as client:
        tools = (await client.list_tools()).tools

        assert {tool.name for tool in tools} == TOOLS
        for tool in tools:
            check_inputs(tool.input_schema)
            jsonschema_rs.meta.validate(tool.output_schema)
            assert tool.output_schema["type"] == "object"
            assert tool.description
            assert tool.annotations.read_only_hint
            inputs = tool.input_schema["properties"]
            examples = {name: inputs[name]["examples"][0] for name in tool.input_schema["required"]}
            result = await answer(client, tool.name, **examples)
            assert result.get("items") or result["content"]


@pytest.mark.parametrize("mode", ERAS)
async def test_an_agent_can_search_page_and_read(published, shop, connect, mode):
    async with connect(mode) as client:
        [hit] = (await answer(client, "search_books", query="silent harbour"))["items"]
        book = await answer(client, "get_book", url=hit["url"])
        first = await answer(client, "list_books")
        second = await answer(client, "list_books", cursor=first["next_cursor"])
        nothing = await answer(client, "search_books", query="zeppelin")

    assert (hit["url"], book["title"], book["price"]) == (f"{shop.url}books/1", "The Silent Harbour", 25.5)
    assert "silent harbour" in book["content"]
    assert len({item["url"] for item in first["items"] + second["items"]}) == 16
    assert nothing == {"items": [], "next_cursor": None}


@pytest.mark.parametrize("mode", ERAS)
async def test_a_failure_starts_with_its_code_and_the_server_goes_on(published, shop, serve, connect, mode):
    elsewhere, working = serve(lambda asked: "Elsewhere"), shop.app
    async with connect(mode) as client:
        assert (await error(client, "search_books")).startswith("INPUT_INVALID: ")
        assert (await error(client, "search_books", query=["a"])).startswith("INPUT_INVALID: ")
        assert (await error(client, "get_book", url=f"{shop.url}books/99")).startswith("NOT_FOUND: ")
        assert (await error(client, "get_book", url=f"{elsewhere.url}books/1")).startswith("OUT_OF_SCOPE: ")
        shop.app = rewritten("shelf", "grid")
        assert re.match("(SITE_CHANGED|LOCATOR_MISSING): ", await error(client, "list_books"))
        shop.app = lambda asked: Reply("<title>Just a moment...</title>", 403)
        assert (await error(client, "list_books")).startswith("BLOCKED: ")
        shop.app = working
        assert (await answer(client, "list_books"))["items"]

    assert elsewhere.asked == []


async def test_a_slow_call_holds_up_no_other_request(published, shop, connect):
    async with connect() as client, trio.open_nursery() as calls:
        with held(shop, at=1) as (reached, _):
            calls.start_soon(answer, client, "list_books")
            assert await trio.to_thread.run_sync(reached.wait, PATIENCE)

            assert await names(client) == TOOLS
            assert len(calls.child_tasks) == 1


async def test_a_run_that_fails_while_serving_does_not_break_it(webmorph, published, shop, connect):
    async with connect() as client:
        before = await answer(client, "list_books")

        webmorph.fails("run", shop.url)

        assert await answer(client, "list_books") == before


async def test_a_log_that_turns_unreadable_gives_a_coded_error(webmorph, published, site, connect):
    async with connect() as client:
        assert await names(client) == TOOLS
        webmorph.succeeds("unpublish", site, "get_book")
        with closing(sqlite3.connect(webmorph.store / f"{site}.sqlite")) as db, db:
            db.execute("UPDATE events SET version = 99 WHERE type = 'tool.unpublished'")

        assert re.match("RUNTIME_ERROR: .*Upgrade", await error(client, "list_books"))


def send(server, method, params=None, **more):
    print(
        json.dumps({"jsonrpc": "2.0", "method": method, "params": params or {}} | more), file=server.stdin, flush=True
    )


@contextmanager
def greeted(webmorph, site, *flags):
    with ending(webmorph.start("serve", site, *flags, stdin=subprocess.PIPE)) as server:
        send(server, "initialize", HELLO, id=1)
        assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "webmorph"
        send(server, "notifications/initialized")
        yield server


def test_stdout_carries_only_json_rpc_and_the_server_ends_with_its_input(webmorph, published, shop, site):
    with greeted(webmorph, site, "-v") as server:
        server.stdin.buffer.write(b"not JSON \xff\n")
        send(server, "tools/call", SEARCH, id=2)
        messages = [json.loads(server.stdout.readline())]
        while messages[-1].get("id") != 2:
            messages.append(json.loads(server.stdout.readline()))
        rest, diagnostics = server.communicate(timeout=PATIENCE)

    assert {message["jsonrpc"] for message in messages + lines_of(rest)} == {"2.0"}
    assert messages[-1]["result"]["structuredContent"]["items"]
    assert f"{shop.url}search" in diagnostics
    assert server.returncode == 0


def test_a_site_with_nothing_published_says_so_on_stderr(webmorph, site):
    done = webmorph("serve", site, input="")

    assert (done.returncode, done.stdout) == (0, "")
    assert f"webmorph publish {site}" in done.stderr


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        pytest.param(lambda server: server.send_signal(signal.SIGINT), 130, id="Ctrl-C"),
        pytest.param(lambda server: server.stdin.close(), 0, id="closed input"),
    ],
)
def test_the_server_ends_quietly_in_the_middle_of_a_call(webmorph, published, shop, site, stop, status):
    with held(shop, at=1) as (reached, _), greeted(webmorph, site) as server:
        send(server, "tools/call", SEARCH, id=2)
        assert reached.wait(PATIENCE)

        stop(server)

        assert server.wait(PATIENCE / 3) == status
        assert server.stderr.read() == ""
