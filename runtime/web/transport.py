"""Connections: to checked addresses only, through the operator's proxy, with the system's trust store."""

import ipaddress
import socket
import ssl
import urllib.request
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import httpcore
import httpx
import trio
import truststore

from webmorph.events.errors import CallError, ErrorCode, WebMorphError
from webmorph.runtime.policy import Policy
from webmorph.runtime.sessions.carrier import Carry

_CONNECT_SECONDS = 5.0  # For each address, so that a dead IPv6 route leaves time for IPv4.


async def _resolve(host: str, port: int) -> Sequence[str]:
    return [str(found[4][0]) for found in await trio.socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


@dataclass(frozen=True)
class Network:
    """The machine's side of things, which a test can replace."""

    resolve: Callable[[str, int], Awaitable[Sequence[str]]] = _resolve
    dialler: httpcore.AsyncNetworkBackend = field(default_factory=httpcore.TrioBackend)
    proxies: dict[str, str] = field(default_factory=urllib.request.getproxies_environment)


class _GuardedDialler(httpcore.AsyncNetworkBackend):
    """Resolves once and dials what it checked, so that a second DNS answer cannot slip in.

    Putting the address in the URL would do that too, but would let the pool reuse a connection for another host
    without checking its certificate.
    """

    def __init__(self, policy: Policy, network: Network) -> None:
        self._policy = policy
        self._network = network

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,  # noqa: ASYNC109 - httpcore's signature
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        try:
            addresses = list(dict.fromkeys(await self._network.resolve(host, port)))
        except (OSError, UnicodeError) as error:
            raise httpcore.ConnectError(f"the name {host} was not found") from error
        for address in addresses:
            self._policy.check_address(host, port, ipaddress.ip_address(address.partition("%")[0]))
        failure: Exception = httpcore.ConnectError(f"the name {host} has no address")
        for address in addresses:
            try:
                return await self._network.dialler.connect_tcp(address, port, _CONNECT_SECONDS)
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
        raise failure


def when_sent(request: httpx.Request, note: Callable[[], Awaitable[None]]) -> None:
    """Has `note` called once the request is on the wire, which may be long after it was handed over."""

    async def trace(step: str, details: dict[str, Any]) -> None:
        if step.endswith("receive_response_headers.started") and details["request"].method != b"CONNECT":
            await note()

    request.extensions["trace"] = trace


class Transport:
    """Sends one request and follows nothing."""

    def __init__(self, policy: Policy, network: Network, connections: int = 10, carry: Carry | None = None) -> None:
        self._carry = carry
        self._policy = policy
        self._network = network
        self._connections = connections
        self._pools: dict[tuple[str, bool], httpcore.AsyncConnectionPool] = {}

    async def send(self, request: httpx.Request) -> httpcore.Response:
        """The caller must close the response."""
        return await (self._carry(self._send, request) if self._carry else self._send(request))

    async def _send(self, request: httpx.Request) -> httpcore.Response:
        url = request.url
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        raw = httpcore.Request(
            request.method, target, headers=request.headers.raw, content=request.content, extensions=request.extensions
        )
        response = await self._pool_for(url).handle_async_request(raw)
        if response.status == 407:
            await response.aclose()
            raise httpcore.ProxyError("407 Proxy Authentication Required")
        return response

    def proxy_for(self, url: httpx.URL) -> str:
        proxies = self._network.proxies
        bypassed = urllib.request.proxy_bypass_environment(url.netloc.decode(), proxies)  # type: ignore[attr-defined]
        bypassed = bypassed or any(_is_within(url.host, entry) for entry in proxies.get("no", "").split(","))
        return "" if bypassed else proxies.get(url.scheme) or proxies.get("all", "")

    def _pool_for(self, url: httpx.URL) -> httpcore.AsyncConnectionPool:
        proxy, is_secure = key = self.proxy_for(url), url.scheme == "https"
        if key not in self._pools:
            self._pools[key] = httpcore.AsyncConnectionPool(
                ssl_context=self._trust if is_secure else None,
                proxy=self._parse_proxy(proxy) if proxy else None,
                # The operator named the proxy, and it is usually private. It is the proxy that resolves the site.
                network_backend=self._network.dialler if proxy else _GuardedDialler(self._policy, self._network),
                max_connections=self._connections,
                max_keepalive_connections=self._connections,
                keepalive_expiry=30,
            )
        return self._pools[key]

    def _parse_proxy(self, text: str) -> httpcore.Proxy:
        try:
            proxy = httpx.Proxy(text if "://" in text else f"http://{text}")
        except (ValueError, httpx.InvalidURL):
            proxy = None
        if proxy is None or proxy.url.scheme not in ("http", "https"):
            raise CallError(ErrorCode.RUNTIME_ERROR, "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http(s):// URL.")
        trust = self._trust if proxy.url.scheme == "https" else None
        return httpcore.Proxy(str(proxy.url), auth=proxy.raw_auth, ssl_context=trust)

    @cached_property
    def _trust(self) -> ssl.SSLContext:
        try:
            return trust_store(self._policy.settings.ca_bundle)
        except WebMorphError as error:
            raise CallError(ErrorCode.RUNTIME_ERROR, str(error)) from error

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()


def _is_within(host: str, block: str) -> bool:
    """NO_PROXY often lists ranges such as 10.0.0.0/8, which the standard library takes for names."""
    try:
        return ipaddress.ip_address(host) in ipaddress.ip_network(block.strip(), strict=False)
    except ValueError:
        return False


def trust_store(ca_bundle: str | None) -> ssl.SSLContext:
    """The system's authorities, and those in the bundle."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if ca_bundle:
        try:
            with open(ca_bundle, encoding="utf-8-sig", errors="ignore") as file:  # noqa: PTH123
                context.load_verify_locations(cadata=file.read().encode("ascii", "ignore").decode())
        except (OSError, ValueError) as error:
            raise WebMorphError(
                f"--ca-bundle needs a file of PEM certificates, and {ca_bundle} gave: {error}"
            ) from error
    return context
