"""What a page's scripts asked for and got, in the terms that the HTTP client can repeat."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import httpx

from webmorph.events.errors import CallError
from webmorph.events.http import REFUSED, Page, Request
from webmorph.runtime.web.bodies import read_body
from webmorph.runtime.web.client import REDIRECTS, page_of
from webmorph.runtime.web.exchange import MAX_PAGE_BYTES, READABLE_TYPE, Exchanged
from webmorph.runtime.web.observed import observed_request

MOST_REQUESTS = 200  # For one scene.
MOST_BYTES = 2 * MAX_PAGE_BYTES  # Likewise.


@dataclass
class Fetch:
    """One request of a script, through all its redirects."""

    request: Request
    url: str  # Of the latest hop.
    trail: tuple[str, ...] = ()
    seconds: float = 0.0
    page: Page | None = None


class Traffic:
    def __init__(self) -> None:
        self.languages = ""  # The browser's own Accept-Language, which tells it from a script's.
        self._fetches: list[Fetch] = []
        self._room = MOST_BYTES

    def begin(self, sent: httpx.Request) -> Fetch | None:
        url = str(sent.url)
        for fetch in self._fetches:
            if fetch.trail and fetch.url == url and not fetch.page:
                return fetch
        if sent.method not in ("GET", "POST") or len(self._fetches) >= MOST_REQUESTS:
            return None
        self._fetches.append(Fetch(self._request_of(sent), url))
        return self._fetches[-1]

    async def end(self, fetch: Fetch, answer: Exchanged, location: str | None) -> None:
        """`answer` has the body as it was sent. One that is too large, or is no text, is kept empty."""
        fetch.seconds += answer.seconds
        if answer.status in REDIRECTS and location:
            fetch.trail, fetch.url = (*fetch.trail, fetch.url), location
            return
        body = await _text_of(answer, min(MAX_PAGE_BYTES, self._room))
        self._room -= len(body)
        fetch.page = page_of(fetch.url, answer._replace(body=body), fetch.seconds, fetch.trail)

    def refuse(self, url: str) -> None:
        """The policy stopped it, which the operator may want to know."""
        if len(self._fetches) < MOST_REQUESTS:
            self._fetches.append(
                Fetch(Request(url), url, page=page_of(url, Exchanged(REFUSED, httpx.Headers(), b"", 0), 0, ()))
            )

    def take(self) -> list[tuple[Request, Page]]:
        """Those that have been answered, in order of asking. The others are left for the next scene."""
        answered = [(fetch.request, fetch.page) for fetch in self._fetches if fetch.page]
        self._fetches, self._room = [fetch for fetch in self._fetches if not fetch.page], MOST_BYTES
        return answered

    def _request_of(self, sent: httpx.Request) -> Request:
        headers = (header for header in sent.headers.items() if header != ("accept-language", self.languages))
        posted = None if sent.method == "GET" else sent.content.decode(errors="replace")
        return observed_request(str(sent.url), headers, posted)


async def _text_of(answer: Exchanged, limit: int) -> bytes:
    async def chunks() -> AsyncIterator[bytes]:
        yield answer.body

    if not READABLE_TYPE.search(answer.headers.get("content-type", "").lower()) or len(answer.body) > limit:
        return b""
    try:
        body = await read_body(chunks(), answer.headers.get("content-encoding", "").lower(), limit, url="")
    except CallError:
        return b""
    return body.data if body.is_whole else b""
