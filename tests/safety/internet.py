"""A network in memory: names resolve from a table, and dialling opens no socket.

It lets a test use public, private and metadata addresses, and run on the virtual clock.
"""

import io
import socket
from http.client import parse_headers

import httpcore
import pytest
import trio

from tests.support.server import Asked, Reply, Site
from webmorph.events.errors import CallError
from webmorph.events.http import Request
from webmorph.events.settings import Settings
from webmorph.events.urls import authority_of
from webmorph.runtime.policy import Policy
from webmorph.runtime.web.client import HttpClient
from webmorph.runtime.web.transport import Network

SHOP = "http://shop.example"
PUBLIC = "93.184.216.34"


def settings_for(url=f"{SHOP}/", **settings):
    return Settings(url, **{"max_pages": 50, "delay": 0} | settings)


def pages(replies):
    """An app that answers these targets, and any other with a 404."""
    return lambda asked: replies.get(asked.target)


async def get(web, url):
    return await web.fetch(Request(url))


async def failure_of(awaitable):
    """The error's text, which starts with its code."""
    with pytest.raises(CallError) as raised:
        await awaitable
    return str(raised.value)


class Internet(httpcore.AsyncNetworkBackend):
    def __init__(self):
        self.names = {}
        self.sites = {}
        self.looked_up = []
        self.dialled = []

    def host(self, origin, app, address=PUBLIC):
        """Puts a site there. Sites at one address and port are told apart by the Host header."""
        name, _ = authority = authority_of(origin)
        self.names[name] = [address]
        site = self.sites[authority] = Site(app)
        site.origin, site.times = origin, []
        return site

    def network(self, **proxies):
        return Network(self.resolve, self, proxies)

    def client(self, url=f"{SHOP}/", proxies=None, pacer=None, **settings):
        return HttpClient(Policy(settings_for(url, **settings)), self.network(**proxies or {}), pacer=pacer)

    async def resolve(self, host, _):
        self.looked_up.append(host)
        if host not in self.names:
            raise socket.gaierror
        return self.names[host]

    async def connect_tcp(self, host, port, *_, **__):
        self.dialled.append((host, port))
        return _Connection(self.sites, port)


class _Connection(httpcore.AsyncNetworkStream):
    """Answers one request. In a streamed body, a number is a pause of so many seconds."""

    def __init__(self, sites, port):
        self._sites, self._port = sites, port
        self._written = b""
        self._chunks = None

    async def write(self, buffer, *_, **__):
        self._written += buffer

    async def read(self, *_, **__):
        await trio.lowlevel.checkpoint()
        self._chunks = self._chunks or self._answer()
        for chunk in self._chunks:
            if isinstance(chunk, bytes):
                return chunk
            await trio.sleep(chunk)
        return b""

    def _answer(self):
        stream = io.BytesIO(self._written)
        method, target, _ = stream.readline().decode().split()
        asked = Asked(method, target, parse_headers(stream), stream.read())
        site = self._sites.get((authority_of(f"http://{asked.headers['Host']}")[0], self._port))
        if site is None:
            return
        site.asked.append(asked)
        site.times.append(trio.current_time())
        reply = site.app(asked)
        if not isinstance(reply, Reply):
            reply = Reply("<h1>Not found</h1>", 404) if reply is None else Reply(reply)
        headers = {"Content-Type": "text/html; charset=utf-8", "Connection": "close"} | reply.headers
        lines = [f"HTTP/1.1 {reply.status} X", *(f"{name}: {value}" for name, value in headers.items())]
        yield "\r\n".join([*lines, "", ""]).encode("latin-1")
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        yield from [body] if isinstance(body, bytes) else body

    async def start_tls(self, *_, **__):
        return self

    async def aclose(self):
        pass
