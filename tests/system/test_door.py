"""Who can reach an HTTP server. Only loopback is ever bound."""

import socket

import httpx
import pytest
import trio
import trio.testing
from starlette.responses import PlainTextResponse

from tests.system.aids import PATIENCE
from webmorph.events.errors import WebMorphError
from webmorph.runtime.serving.asgi import serve_app
from webmorph.runtime.serving.door import TOKEN_VARIABLE, open_door, read_token
from webmorph.runtime.serving.guard import Guard

TOKEN = "0123456789abcdef"


async def status(headers, **guard):
    transport = httpx.ASGITransport(Guard(PlainTextResponse("in"), **guard))
    async with httpx.AsyncClient(transport=transport) as client:
        return (await client.get("http://localhost:8765/", headers=headers)).status_code


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:9000"}, 200),
        ({"Host": "[::1]:8765", "Origin": "http://[::1]:8765"}, 200),
        ({"Host": "LOCALHOST"}, 200),
        ({"Host": "evil.example:8765", "Origin": "http://evil.example:8765"}, 421),
        ({"Host": "localhost.evil.example"}, 421),
        ({"Host": "127.0.0.1.evil.example"}, 421),
        ({"Host": "localhost:1@evil.example"}, 421),
        ({"Host": ""}, 421),
        ([("Host", "localhost"), ("Host", "evil.example")], 421),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_on_loopback_no_web_page_gets_in(headers, expected):
    assert await status(headers, is_loopback=True, token=None) == expected


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Authorization": f"Bearer {TOKEN}"}, 200),
        ({"Authorization": f"bearer {TOKEN}", "Host": "tools.example"}, 200),
        ({"Authorization": f"Bearer {TOKEN}", "Origin": "https://evil.example"}, 403),
        ({}, 401),
        ({"Authorization": "Bearer"}, 401),
        ({"Authorization": f"Bearer {TOKEN[:-1]}"}, 401),
        ({"Authorization": f"Bearer {TOKEN}0"}, 401),
        ({"Authorization": f"Basic {TOKEN}"}, 401),
        ({"Authorization": b"Bearer \xff"}, 401),
    ],
)
async def test_elsewhere_only_the_token_gets_in(headers, expected):
    assert await status(headers, is_loopback=False, token=TOKEN) == expected


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_without_a_token_no_other_address_is_bound(host, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It was bound."))

    with pytest.raises(WebMorphError, match=TOKEN_VARIABLE), open_door(host, 0, None):
        pass


def test_a_port_in_use_names_the_way_out():
    with open_door("127.0.0.1", 0, None) as door:
        port = door.listener.getsockname()[1]
        with pytest.raises(WebMorphError, match=rf"{port}.* in use.*--port"), open_door("localhost", port, None):
            pass


async def test_a_client_that_has_stopped_reading_does_not_keep_the_server_from_stopping():
    async def flood(_, __, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": bytes(32 << 20)})

    async def serve(door):
        with serving:
            await serve_app(flood, door)
        stopped.set()

    serving, stopped = trio.CancelScope(), trio.Event()
    with open_door("127.0.0.1", 0, None) as door:
        async with trio.open_nursery() as nursery, await trio.open_tcp_stream(*door.listener.getsockname()) as client:
            nursery.start_soon(serve, door)
            await client.send_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert (await client.receive_some(12)) == b"HTTP/1.1 200"
            await trio.testing.wait_all_tasks_blocked(0.05)

            serving.cancel()

            with trio.fail_after(PATIENCE):
                await stopped.wait()


async def test_a_connection_that_its_client_has_left_is_not_kept():
    with open_door("127.0.0.1", 0, None) as door, trio.fail_after(PATIENCE / 3):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(serve_app, PlainTextResponse("in"), door)
            await trio.testing.wait_all_tasks_blocked()
            tasks = trio.lowlevel.current_statistics().tasks_living

            async with httpx.AsyncClient(trust_env=False) as client:
                assert (await client.get(door.origin)).text == "in"
                await trio.testing.wait_all_tasks_blocked()  # The connection is idle now.

            while trio.lowlevel.current_statistics().tasks_living > tasks:  # noqa: ASYNC110 - nothing signals it
                await trio.sleep(0.01)
            nursery.cancel_scope.cancel()


def test_a_token_comes_from_a_file_or_the_environment_and_is_never_repeated(tmp_path, monkeypatch):
    file = tmp_path / "token"
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    assert read_token(None) is None
    with pytest.raises(WebMorphError, match="cannot be read"):
        read_token(file)

    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN[::-1])
    file.write_text(f"{TOKEN}\n")
    assert (read_token(None), read_token(file)) == (TOKEN[::-1], TOKEN)

    for weak in ("", "hunter2", f"{TOKEN}\n{TOKEN}"):
        file.write_text(weak)
        with pytest.raises(WebMorphError, match="at least 16") as raised:
            read_token(file)
        assert not weak or weak not in str(raised.value)
