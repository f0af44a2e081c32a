"""Static files that one page has loaded, kept for the next. Every errand's page is fresh, and would load them again."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpcore
import httpx
import trio

KEPT_SECONDS = 300
MOST_BYTES = 32 << 20

_MAX_AGE = re.compile(r"\bmax-age=(\d{1,12})")
_OWN_DEMANDS = ("cache-control", "if-modified-since", "if-none-match")


class _File(NamedTuple):
    headers: httpx.Headers
    body: bytes
    asked_with: dict[str, str | None]  # The request's headers that it depends on.
    expires: float


class Shelf:
    """It stands behind the policy: a request is judged alike, wherever its answer then comes from."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, bool], _File] = {}  # By URL and `is_data`, the oldest first.
        self._size = 0

    async def send(
        self, send: Callable[[httpx.Request], Awaitable[httpcore.Response]], request: httpx.Request, is_data: bool
    ) -> httpcore.Response:
        """`is_data` if a script asks, and not the page for a script or a style sheet."""
        if not _may_share(request, is_data):
            return await send(request)
        key = str(request.url), is_data
        if (file := self._files.get(key)) and _answers(file, request):
            return httpcore.Response(200, headers=file.headers.raw, content=file.body)
        response = await send(request)
        headers = httpx.Headers(response.headers)
        if response.status != 200 or not (seconds := _lifetime(headers, is_data)):
            return response
        asked_with = {name: request.headers.get(name) for name in ("origin", *headers.get_list("vary", True))}
        file = _File(headers, b"", asked_with, trio.current_time() + seconds)
        copy = _Copy(response, lambda body: self._put(key, file._replace(body=body)))
        return httpcore.Response(200, headers=response.headers, content=copy)

    def _put(self, key: tuple[str, bool], file: _File) -> None:
        if older := self._files.pop(key, None):
            self._size -= len(older.body)
        self._files[key] = file
        self._size += len(file.body)
        while self._size > MOST_BYTES:
            self._size -= len(self._files.pop(next(iter(self._files))).body)


class _Copy:
    """A response's body on its way to the browser. `keep` gets it only if it came whole."""

    def __init__(self, response: httpcore.Response, keep: Callable[[bytes], None]) -> None:
        self._response, self._keep = response, keep

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = []
        async for chunk in self._response.stream:  # type: ignore[union-attr]
            chunks.append(chunk)
            yield chunk
        self._keep(b"".join(chunks))

    async def aclose(self) -> None:
        await self._response.aclose()


def _may_share(request: httpx.Request, is_data: bool) -> bool:
    if request.method != "GET" or "authorization" in request.headers or "range" in request.headers:
        return False
    return not (is_data and (request.url.query or any(name in request.headers for name in _OWN_DEMANDS)))


def _answers(file: _File, request: httpx.Request) -> bool:
    is_alike = all(request.headers.get(name) == value for name, value in file.asked_with.items())
    return is_alike and trio.current_time() < file.expires


def _lifetime(headers: httpx.Headers, is_data: bool) -> int:
    """In seconds. Many servers put `no-cache` or `max-age=0` on every file, so those count only for data."""
    control = headers.get("cache-control", "").lower()
    if "no-store" in control or "set-cookie" in headers or "*" in headers.get("vary", ""):
        return 0
    found = _MAX_AGE.search(control)
    stated = 0 if "no-cache" in control else min(int(found[1]), KEPT_SECONDS) if found else None
    if not _is_static(headers):
        return 0 if is_data else stated or 0
    return stated if is_data and stated is not None else KEPT_SECONDS


def _is_static(headers: httpx.Headers) -> bool:
    """What a server makes for each request has no time of change, or the present one."""
    try:
        return parsedate_to_datetime(headers["last-modified"]) < parsedate_to_datetime(headers["date"])
    except (KeyError, TypeError, ValueError, OverflowError):
        return False
