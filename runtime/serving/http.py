"""MCP over streamable HTTP, and over the SSE transport that came before it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
from mcp.server.lowlevel import Server
from mcp.server.sse import SseServerTransport
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.responses import PlainTextResponse
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from webmorph.runtime.monitoring.routes import WITHOUT_TOKEN
from webmorph.runtime.serving.asgi import serve_app
from webmorph.runtime.serving.door import Door

PATHS = {"http": "/mcp", "sse": "/sse"}
_MESSAGES = "/messages/"


class _Raw:
    """Starlette takes a function for a view of requests, and only any other callable for an ASGI application."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)


@asynccontextmanager
async def _streamable_routes(server: Server[Any]) -> AsyncIterator[list[Route]]:
    sessions = StreamableHTTPSessionManager(server)
    async with sessions.run():
        yield [Route(PATHS["http"], _Raw(sessions.handle_request))]


@asynccontextmanager
async def _sse_routes(server: Server[Any]) -> AsyncIterator[list[Route]]:
    transport = SseServerTransport(_MESSAGES)

    async def converse(scope: Scope, receive: Receive, send: Send) -> None:
        async with transport.connect_sse(scope, receive, send) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    async def take_message(scope: Scope, receive: Receive, send: Send) -> None:
        # The transport accepts a message before it passes it on, and by then the client may have left.
        with suppress(anyio.ClosedResourceError, anyio.BrokenResourceError):
            await transport.handle_post_message(scope, receive, send)

    yield [Route(PATHS["sse"], _Raw(converse), methods=["GET"]), Route(_MESSAGES, _Raw(take_message))]


async def serve_http(server: Server[Any], transport: str, door: Door, monitoring: Sequence[Route]) -> None:
    """Until it is cancelled."""
    async with (_sse_routes if transport == "sse" else _streamable_routes)(server) as routes:
        elsewhere = PlainTextResponse(f"This server speaks MCP at {PATHS[transport]}.\n", 404)
        await serve_app(Router([*routes, *monitoring], default=elsewhere), door, WITHOUT_TOKEN)
