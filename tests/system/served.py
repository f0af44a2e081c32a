"""The official client, and a server for it in the test's own process."""

import json
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.system.aids import PATIENCE
from webmorph.runtime.calls.limits import Limits
from webmorph.runtime.log.store import Store
from webmorph.runtime.serving.catalogue import open_catalogue
from webmorph.runtime.serving.protocol import open_server

ERAS = ["auto", "legacy"]
TOKEN = "0123456789abcdef"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@asynccontextmanager
async def streamable(url):
    async with (
        httpx2.AsyncClient(headers=BEARER, timeout=PATIENCE) as http,
        streamable_http_client(url, http_client=http) as streams,
    ):
        yield streams


@asynccontextmanager
async def connected(folder, sites, mode="auto", *, as_catalog=False, meter=None, on_message=None, **limits):
    async with (
        open_catalogue(Store(folder), sites, Limits(**limits)) as catalogue,
        open_server(catalogue, as_catalog=as_catalog, meter=meter) as server,
        Client(server, mode=mode, read_timeout_seconds=PATIENCE, message_handler=on_message) as client,
    ):
        yield client


def decide(folder, site, operation, *arguments):
    with Store(folder).open(site) as log:
        operation(log, *arguments)


async def names(client):
    return {tool.name for tool in (await client.list_tools()).tools}


async def answer(client, name, /, **arguments):
    """The client itself checks a result against the tool's output schema."""
    result = await client.call_tool(name, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def error(client, name, /, **arguments):
    result = await client.call_tool(name, arguments)
    assert result.is_error
    assert result.structured_content is None
    return result.content[0].text
