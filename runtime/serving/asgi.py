"""Running an ASGI application behind the guard.

Hypercorn speaks HTTP, but we accept the connections. In its own loop, a fault in one connection ends them all, and a
client that has stopped reading keeps the server from ever stopping.
"""

import logging
from collections.abc import Container
from contextlib import suppress
from typing import NoReturn, cast

import structlog
import trio
from hypercorn import Config
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.events import Event
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ASGIFramework, ConnectionState
from starlette.types import ASGIApp

from webmorph.runtime.serving.door import Door
from webmorph.runtime.serving.guard import Guard

# Longer than clients keep an idle connection. If we closed it first, a call could be on its way, and be lost.
_IDLE_SECONDS = 120

diagnostics = structlog.get_logger()


class _Connection(TCPServer):
    async def _read_data(self) -> None:
        """Hypercorn would hold the socket of a client that has left for the whole idle time."""
        await super()._read_data()
        await self.context.terminated.set()

    async def protocol_send(self, event: Event) -> None:
        """An answer can cross with Hypercorn's own closing of the socket. Nobody is there to read it then."""
        with suppress(trio.BusyResourceError):
            await super().protocol_send(event)


async def serve_app(app: ASGIApp, door: Door, without_token: Container[str] = ()) -> NoReturn:
    """Until it is cancelled, which drops every connection. The application gets no lifespan events."""
    guard = Guard(app, is_loopback=door.is_loopback, token=door.token, without_token=without_token)
    guarded = ASGIWrapper(cast("ASGIFramework", guard))
    config = Config()
    config.errorlog = logging.getLogger("hypercorn")
    config.include_server_header = False
    config.keep_alive_timeout = _IDLE_SECONDS

    async def converse(stream: trio.SocketStream) -> None:
        context = WorkerContext(max_requests=None)
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(_close_when_cancelled, stream)
                # Its annotation asks for a TLS stream, and its code takes either.
                await _Connection(guarded, config, context, ConnectionState({}), stream).run()  # type: ignore[arg-type]
                nursery.cancel_scope.cancel()
        except* Exception as errors:
            diagnostics.debug("a connection failed", exc_info=errors)

    listener = trio.SocketListener(trio.socket.from_stdlib_socket(door.listener))
    await trio.serve_listeners(converse, [listener])


async def _close_when_cancelled(stream: trio.SocketStream) -> None:
    """Hypercorn shields its writes from cancellation, so only this ends one that is stuck."""
    try:
        await trio.sleep_forever()
    finally:
        stream.socket.close()
