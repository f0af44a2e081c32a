"""The real `serve` process, and the official client on each transport."""

import re
import signal
import socket
import threading
from contextlib import contextmanager

import httpx
import pytest
import trio
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp_types import ToolListChangedNotification

from tests.support.command import EXECUTABLE
from tests.support.server import Reply
from tests.system.aids import PATIENCE, TOOLS, ending
from tests.system.served import BEARER, ERAS, TOKEN, answer, decide, names, streamable
from webmorph.runtime.operator.operations import publish, unpublish

PING = {"jsonrpc": "2.0", "id": 2, "method": "ping"}


@contextmanager
def listening(webmorph, site, transport):
    env = webmorph.env | {"WEBMORPH_TOKEN": TOKEN}
    with ending(webmorph.start("serve", site, "--transport", transport, "--port", 0, env=env)) as server:
        yield server, re.search(r"http://127\.0\.0\.1:\d+/\w+", server.stderr.readline())[0]


async def use(transport, mode, store, site, shop):
    """All that a client can do: list, call, cancel, read the skill and hear of a change."""
    decide(store, site, publish, list(TOOLS))
    told = trio.Event()

    async def note(message):
        if isinstance(message, ToolListChangedNotification):
            told.set()

    with trio.fail_after(PATIENCE):
        async with Client(transport, mode=mode, message_handler=note) as client:
            assert (client.protocol_version >= "2026-07-28") == (mode == "auto")
            assert client.server_capabilities.tools.list_changed
            assert await names(client) == TOOLS
            await cancel_a_call(client, shop)
            [hit] = (await answer(client, "search_books", query="silent harbour"))["items"]
            assert hit["title"] == "The Silent Harbour"
            [skill] = (await client.list_resources()).resources
            assert "`search_books`" in (await client.read_resource(skill.uri)).contents[0].text

            if mode == "auto":
                async with client.listen(tools_list_changed=True) as changes:
                    decide(store, site, unpublish, ["get_book"])
                    await anext(changes)
            else:
                told = trio.Event()
                decide(store, site, unpublish, ["get_book"])
                await told.wait()
            assert await names(client) == TOOLS - {"get_book"}


async def cancel_a_call(client, shop):
    """The site sends a page without end, until the server hangs up on it."""
    app, reached, dropped = shop.app, threading.Event(), threading.Event()

    def endless():
        reached.set()
        try:
            while not dropped.wait(0.02):
                yield b" "
        finally:
            dropped.set()

    shop.app = lambda asked: Reply(endless()) if asked.path == "/books" else app(asked)
    async with trio.open_nursery() as calls:
        calls.start_soon(answer, client, "list_books")
        assert await trio.to_thread.run_sync(reached.wait, PATIENCE)
        calls.cancel_scope.cancel()
    assert await trio.to_thread.run_sync(dropped.wait, 10)  # Well before the tool's own timeout would do it.
    shop.app = app


@pytest.mark.parametrize("mode", ERAS)
async def test_stdio(webmorph, site, shop, mode):
    server = StdioServerParameters(command=EXECUTABLE, args=["serve", site], env=webmorph.env)

    await use(server, mode, webmorph.store, site, shop)


@pytest.mark.parametrize(
    ("transport", "dial"), [("http", streamable), ("sse", lambda url: sse_client(url, BEARER))], ids=["http", "sse"]
)
async def test_over_http_behind_the_guard_until_it_is_stopped(webmorph, site, shop, transport, dial):
    decide(webmorph.store, site, publish)
    with listening(webmorph, site, transport) as (server, url):
        for mode in ERAS:
            await use(dial(url), mode, webmorph.store, site, shop)

        async with httpx.AsyncClient(trust_env=False) as web:
            assert (await web.get(url)).status_code == 401
            assert (await web.get(url, headers=BEARER | {"Host": "evil.example"})).status_code == 421
            assert (await web.get(url, headers=BEARER | {"Origin": "http://evil.example"})).status_code == 403
        with socket.create_connection(("127.0.0.1", httpx.URL(url).port)):  # An idle client holds nothing up.
            server.send_signal(signal.SIGTERM)
            assert server.communicate(timeout=PATIENCE) == ("", "")

    assert server.returncode == 130


def test_a_message_from_a_client_that_has_left_is_dropped_without_a_traceback(webmorph, site):
    decide(webmorph.store, site, publish)
    with listening(webmorph, site, "sse") as (server, url), httpx.Client(headers=BEARER, trust_env=False) as web:
        for _ in range(10):  # A message must meet the session as it closes.
            with web.stream("GET", url) as events:
                lines = events.iter_lines()
                messages = httpx.URL(url).join(next(line for line in lines if line.startswith("data: "))[6:])
                assert web.post(messages, json=PING).status_code == 202
            while web.post(messages, json=PING).status_code != 404:
                pass
        server.send_signal(signal.SIGTERM)
        assert "Traceback" not in server.communicate(timeout=PATIENCE)[1]
