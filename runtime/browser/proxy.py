"""The browser's only way to the network: an HTTP proxy that hands each request, also inside TLS, to a handler."""

import socket
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import h11
import httpcore
import httpx
import trio

from webmorph.runtime.browser.certificate import proxy_tls

_MOST_REQUEST_BYTES = 1 << 20
_CHUNK = 1 << 16
_TLS_HANDSHAKE = b"\x16"
# These are about one connection, and do not pass from it to the next.
_HOP_HEADERS = frozenset({b"connection", b"keep-alive", b"proxy-connection", b"te", b"transfer-encoding", b"upgrade"})

Headers: TypeAlias = Iterable[tuple[bytes, bytes]]
Handler: TypeAlias = Callable[[httpx.Request, "Reply"], Awaitable[None]]


class Reply:
    """The way back to the browser. One that is left unfinished breaks the connection, as the site's did."""

    def __init__(self, stream: trio.abc.Stream, wire: h11.Connection) -> None:
        self._stream = stream
        self._wire = wire

    @property
    def has_started(self) -> bool:
        return self._wire.our_state is not h11.SEND_RESPONSE

    async def start(self, status: int, headers: Headers = ()) -> None:
        kept = [(name, value) for name, value in headers if name.lower() not in _HOP_HEADERS]
        await self._send(h11.Response(status_code=status, headers=kept))

    async def write(self, data: bytes) -> None:
        await self._send(h11.Data(data))

    async def finish(self) -> None:
        await self._send(h11.EndOfMessage())

    async def splice(self, headers: Headers, site: httpcore.AsyncNetworkStream) -> None:
        """Joins the two ends of a WebSocket, until either hangs up."""
        await self._send(h11.InformationalResponse(status_code=101, headers=list(headers)))

        async def pump(
            read: Callable[[int], Awaitable[bytes | bytearray]], write: Callable[..., Awaitable[None]]
        ) -> None:
            with suppress(httpcore.NetworkError, trio.BrokenResourceError):
                while data := await read(_CHUNK):
                    await write(data)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(pump, site.read, self._stream.send_all)
            nursery.start_soon(pump, self._stream.receive_some, site.write)

    async def _send(self, event: h11.Event) -> None:
        await self._stream.send_all(self._wire.send(event) or b"")


async def serve(door: socket.socket, handler: Handler) -> None:
    """Answers on a listening socket until cancelled, which also cuts off all that is under way."""
    listener = trio.SocketListener(trio.socket.from_stdlib_socket(door.dup()))
    await trio.serve_listeners(partial(_attend, handler), [listener])


async def _attend(handler: Handler, stream: trio.SocketStream) -> None:
    with suppress(trio.BrokenResourceError, h11.ProtocolError, httpx.InvalidURL, OSError, ValueError):
        if authority := await _converse(handler, stream, origin=""):
            # A plain WebSocket asks for a tunnel too.
            if await stream.socket.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                secure = trio.SSLStream(stream, proxy_tls(), server_side=True, https_compatible=True)
                await _converse(handler, secure, f"https://{authority.removesuffix(':443')}")
            else:
                await _converse(handler, stream, f"http://{authority.removesuffix(':80')}")


async def _converse(handler: Handler, stream: trio.abc.Stream, origin: str) -> str | None:
    """Until the connection ends, or becomes a tunnel to the host and port that are returned. No tunnel is dialled."""
    wire = h11.Connection(h11.SERVER)
    while isinstance(head := await _next_event(stream, wire), h11.Request):
        body = b""
        while isinstance(part := await _next_event(stream, wire), h11.Data):
            if len(body := body + part.data) > _MOST_REQUEST_BYTES:
                return None
        reply, target = Reply(stream, wire), head.target.decode()
        if head.method == b"CONNECT":
            await reply.start(200)
            return target
        if origin and not target.startswith("/"):
            return None
        headers = [pair for pair in head.headers.raw_items() if pair[0].lower() not in _HOP_HEADERS]
        if (b"upgrade", b"websocket") in head.headers:
            headers += [(b"Connection", b"Upgrade"), (b"Upgrade", b"websocket")]
        await handler(httpx.Request(head.method.decode(), origin + target, headers=headers, content=body), reply)
        if wire.our_state is not h11.DONE:
            break
        wire.start_next_cycle()
    return None


async def _next_event(stream: trio.abc.Stream, wire: h11.Connection) -> object:
    while (event := wire.next_event()) is h11.NEED_DATA:
        wire.receive_data(bytes(await stream.receive_some(_CHUNK)))
    return event
