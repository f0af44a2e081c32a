"""MCP on standard input and output."""

import sys
from collections.abc import AsyncIterator
from typing import Any, cast

import anyio
import trio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server


async def serve_stdio(server: Server[Any]) -> None:
    """Returns when the client closes our input. Until then, whatever else is written to stdout goes to stderr."""
    async with stdio_server(stdin=cast("anyio.AsyncFile[str]", _input_lines())) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _input_lines() -> AsyncIterator[str]:
    """The library's own reader cannot be cancelled, which would make Ctrl-C hang."""
    # Not `sys.stdin`: Python aborts at exit if a thread is still reading from that.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: ASYNC230, SIM115
    while line := await trio.to_thread.run_sync(stream.readline, abandon_on_cancel=True):
        yield line.decode(errors="replace")
