"""Every request of one errand's page passes here: it meets the policy, is sent on, and is noted."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import NamedTuple

import httpcore
import httpx
import structlog
import trio
from msgspec.structs import replace

from webmorph.events.errors import CallError, ErrorCode, over_the_limit
from webmorph.events.http import Request
from webmorph.events.urls import absolute, authority_of, origin_of
from webmorph.projections.page.api.graphql.effects import graphql_effect
from webmorph.runtime.browser import labels
from webmorph.runtime.browser.labels import Label
from webmorph.runtime.browser.proxy import Reply
from webmorph.runtime.browser.shelf import Shelf
from webmorph.runtime.browser.traffic import Traffic
from webmorph.runtime.browser.writing import Permit, Sent
from webmorph.runtime.policy import USER_AGENT, Need, Policy
from webmorph.runtime.web.client import REDIRECTS, HttpClient
from webmorph.runtime.web.exchange import MAX_PAGE_BYTES, PAGE_SECONDS, DroppedError, Exchanged, explained
from webmorph.runtime.web.transport import Transport, when_sent

MOST_REQUESTS = 2000  # In one errand.
_MOST_ASSET_BYTES = 5 * MAX_PAGE_BYTES
# The browser must keep no answer, or we would miss the request when it is made again; nor look for another way out.
_DROPPED_HEADERS = ("age", "alt-svc", "etag", "expires", "nel", "report-to", "reporting-endpoints", "www-authenticate")

diagnostics = structlog.get_logger()


class Route(NamedTuple):
    """What errands share on their way to the network."""

    policy: Policy
    client: HttpClient
    transport: Transport
    shelf: Shelf | None = None


class Checkpoint:
    def __init__(
        self,
        route: Route,
        main_frame: str,
        fail: Callable[[CallError], None],
        served: Callable[[str], None],
        permit: Permit | None = None,
    ) -> None:
        """`fail` is told if the page itself cannot be loaded. Any other failure is for the page to deal with."""
        self._policy, self._client, self._transport, self._shelf = route
        self._main_page = Label("document", main_frame)
        self._fail = fail
        self._served = served
        self._permit = permit
        self._count = 0
        self.has_socket = False
        self.traffic = Traffic()
        self.status = 200  # Of the main document.
        self.redirects: list[str] = []  # Those that led to it.
        self.waited = 0.0  # For its turn and for robots.txt, which is not the site's time.
        self.only_reads = False  # Not even the page's own scripts may POST, but for GraphQL queries.
        self.stopped_write: CallError | None = None  # The latest that was meant for the page's own origin.
        self.is_watched = False  # A person is at the page, for as long as they like. A refusal leaves it in place.
        self._next_hop: str | None = None

    async def __call__(self, request: httpx.Request, reply: Reply) -> None:
        label = Label.unseal(request.headers.pop(labels.HEADER, ""))
        url = str(request.url)
        try:
            async with AsyncExitStack() as turn:
                sent = await self._admit(request, label, turn)
                with explained(url, self._transport):
                    await self._forward(request, label, reply, sent)
        except CallError as error:
            diagnostics.debug("browser request failed", url=self._client.showable(url), code=error.failure.code.value)
            if request.method not in ("GET", "HEAD") and request.headers.get("origin") == origin_of(url):
                self.stopped_write = error
            if label == self._main_page:
                self._fail(error)
            elif label and label.kind == "fetch" and error.failure.code == ErrorCode.OUT_OF_SCOPE:
                self.traffic.refuse(url)
            if not reply.has_started:
                await reply.start(204 if self.is_watched and label == self._main_page else 502)
                await reply.finish()
        finally:
            self._served(url)

    async def _admit(self, request: httpx.Request, label: Label | None, turn: AsyncExitStack) -> Sent | None:
        """Gives its record, if it goes under a permit. If it has to take a turn at its host, that goes on `turn`."""
        url, headers = str(request.url), request.headers
        self._count += 1
        if self._count > MOST_REQUESTS and not self.is_watched:
            raise CallError(ErrorCode.RUNTIME_ERROR, f"The page made over {MOST_REQUESTS} requests, and was stopped.")
        # A page that was fetched ahead could later be shown without a request, and so without a check.
        if "sec-purpose" in headers or not (label or "upgrade" in headers):
            raise CallError(ErrorCode.OUT_OF_SCOPE, f"The page does not need {url}.")
        if self._permit and self._permit.is_open and label and label.kind != "asset" and self._policy.owns(url):
            return await self._admit_write(request, label, self._permit)
        await self._admit_read(request, label, turn)
        return None

    async def _admit_write(self, request: httpx.Request, label: Label, permit: Permit) -> Sent | None:
        url = str(request.url)
        self._policy.check_permitted(url)
        await self._client.check_robots(url)
        if starts_page := label == self._main_page and url != self._next_hop:
            self.redirects = []
        is_query = graphql_effect(_content_of(request)) == "query"
        sent = Sent(request.method, url, is_beacon=label.kind == "signal")
        # Where the site itself sends the browser after a write, that is where it shows the outcome.
        is_outcome = label == self._main_page and not starts_page and request.method == "GET"
        return None if is_outcome else permit.admit(sent, is_query=is_query, starts_page=starts_page)

    async def _admit_read(self, request: httpx.Request, label: Label | None, turn: AsyncExitStack) -> None:
        url, headers = str(request.url), request.headers
        self._policy.check_content(content := _content_of(request))
        if self.only_reads and request.method == "POST" and not (content.body and graphql_effect(content) == "query"):
            raise CallError(ErrorCode.PERMISSION_DENIED, f"A POST to {url} could write, so it was stopped.")
        self._policy.check_socket_protocols(url, headers.get("sec-websocket-protocol", ""))
        if label and label.kind == "document":
            await self._admit_document(request, turn, is_main=label == self._main_page)
            self.traffic.languages = headers.get("accept-language", "")
            return
        need: Need = "socket" if not label else "asset" if label.kind == "asset" else "data"
        # A preflight only asks whether another request may follow, so it stands or falls with that one.
        is_preflight = request.method == "OPTIONS" and "access-control-request-method" in headers
        method = headers["access-control-request-method"] if is_preflight else request.method
        self._policy.check_page_request(url, method, need)
        if self._client.presence and self._client.presence.carrier.current().covers(url):
            # The page of an action may need its socket in order to act.
            sent = replace(content, method="POST" if request.method == "POST" else "GET")
            self._policy.check_signed_in(sent, is_socket=need == "socket" and not self._permit)
        if self._policy.guards(url, need):
            await self._client.check_robots(url)

    async def _admit_document(self, request: httpx.Request, turn: AsyncExitStack, is_main: bool) -> None:
        url, started = str(request.url), trio.current_time()
        if is_main and url != self._next_hop:
            self.redirects = []
        self._policy.check_navigation(url, request.method)
        await self._client.check_robots(url)
        when_sent(request, await turn.enter_async_context(self._client.pacer.turn(authority_of(url)[0])))
        if is_main:
            self.waited += trio.current_time() - started

    async def _forward(self, request: httpx.Request, label: Label | None, reply: Reply, sent: Sent | None) -> None:
        request.headers.update({"User-Agent": USER_AGENT, "Accept-Encoding": "gzip, deflate"})
        url, started = str(request.url), trio.current_time()
        fetch = self.traffic.begin(request) if label and label.kind == "fetch" else None
        is_main = label == self._main_page
        with trio.fail_after(PAGE_SECONDS if is_main else float("inf")):
            # A write goes once, so it is neither tried again nor answered from the shelf.
            response = await (self._transport.send(request) if sent else self._get(request, label))
            try:
                if sent:
                    sent.status = response.status
                if response.status == 101:
                    self.has_socket = True
                    await reply.splice(response.headers, response.extensions["network_stream"])
                    return
                headers = httpx.Headers(response.headers)
                location = absolute(headers["location"], url) if "location" in headers else None
                await self._client.pacer.note_answer(
                    authority_of(url)[0], response.status, headers.get("retry-after", "")
                )
                if is_main:
                    self._note_document(url, response.status, location)
                await reply.start(response.status, _for_browser(headers, label))
                body = await _relay(response, reply, url, MAX_PAGE_BYTES if is_main else _MOST_ASSET_BYTES, bool(fetch))
            finally:
                with trio.CancelScope(shield=True):
                    await response.aclose()
        if fetch:
            answer = Exchanged(response.status, headers, body, trio.current_time() - started)
            await self.traffic.end(fetch, answer, location)
        await reply.finish()

    async def _get(self, request: httpx.Request, label: Label | None) -> httpcore.Response:
        if self._shelf and label and label.kind in ("asset", "fetch"):
            return await self._shelf.send(self._send, request, is_data=label.kind == "fetch")
        return await self._send(request)

    async def _send(self, request: httpx.Request) -> httpcore.Response:
        if request.method == "GET":
            with suppress(DroppedError), explained(str(request.url), self._transport):
                return await self._transport.send(request)
        return await self._transport.send(request)

    def _note_document(self, url: str, status: int, location: str | None) -> None:
        self._next_hop = location if status in REDIRECTS else None
        if self._next_hop:
            self.redirects.append(url)
            self._policy.note_redirect(self.redirects[0], self._next_hop)
        elif status not in (204, 205):  # These leave the page as it is.
            self.status = status


def _content_of(request: httpx.Request) -> Request:
    headers = (("content-type", request.headers.get("content-type", "")),)
    body = request.content.decode(errors="replace")
    return Request(str(request.url), "POST" if body else "GET", headers=headers, body=body)


def _for_browser(headers: httpx.Headers, label: Label | None) -> list[tuple[bytes, bytes]]:
    # Without a length, the browser cannot take a body for whole before we have noted it.
    dropped = {*_DROPPED_HEADERS, "content-length"}
    added = []
    if label and label.kind == "fetch":
        dropped |= {"cache-control", "last-modified"}
        added.append((b"Cache-Control", b"no-cache"))
    return [(name, value) for name, value in headers.raw if name.lower().decode() not in dropped] + added


async def _relay(response: httpcore.Response, reply: Reply, url: str, limit: int, keep: bool) -> bytes:
    kept, size = bytearray(), 0
    async for chunk in response.stream:  # type: ignore[union-attr]
        if (size := size + len(chunk)) > limit:
            raise CallError(ErrorCode.RUNTIME_ERROR, over_the_limit(url, limit))
        await reply.write(chunk)
        if keep and len(kept) <= MAX_PAGE_BYTES:
            kept += chunk
    return bytes(kept)
