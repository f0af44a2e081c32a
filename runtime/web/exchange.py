"""One request and its answer, within limits, with every failure in plain words."""

import re
import ssl
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from http.cookiejar import CookieJar
from typing import NamedTuple

import httpcore
import httpx
import trio

from webmorph.events.errors import CallError, ErrorCode, over_the_limit
from webmorph.events.http import Request
from webmorph.events.urls import encode_pairs, origin_of
from webmorph.runtime.policy import USER_AGENT
from webmorph.runtime.web.bodies import read_body
from webmorph.runtime.web.headers import HEADER_NAME, HEADER_VALUE, RESERVED_HEADERS
from webmorph.runtime.web.transport import Transport, when_sent

MAX_PAGE_BYTES = 10 << 20
MAX_SITEMAP_BYTES = 50 << 20  # The sitemap protocol's own limit.
MAX_DESCRIPTION_BYTES = 20 << 20
MAX_ROBOTS_BYTES = 500 << 10  # RFC 9309, section 2.5.
PAGE_SECONDS = 15.0
SITEMAP_SECONDS = 30.0
# These are large, and are often served under a media type that says nothing.
_FILE_LIMITS = {"sitemap": MAX_SITEMAP_BYTES, "description": MAX_DESCRIPTION_BYTES}
FORM_TYPE = "application/x-www-form-urlencoded"
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
READABLE_TYPE = re.compile(r"^$|^text/|html|xml|json|yaml|openapi|linkset")
_COOKIE_ENCODING = "latin-1"  # It gives back any bytes as they came.
_WRONG_CERTIFICATE = frozenset({9, 10, 62, 64})  # OpenSSL's codes: not yet valid, expired, for another name or address.


class Exchanged(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes
    seconds: float


class DroppedError(CallError):
    """The connection broke, as one that was kept alive may. Another try is likely to work."""


async def exchange(
    transport: Transport,
    request: Request,
    cookies: CookieJar,
    is_robots: bool,
    note_sent: Callable[[], Awaitable[None]],
) -> Exchanged:
    url = request.url
    patience = SITEMAP_SECONDS if request.purpose in _FILE_LIMITS else PAGE_SECONDS
    started = trio.current_time()
    with explained(url, transport):
        when_sent(outgoing := _build(request), note_sent)
        outgoing.headers.encoding = _COOKIE_ENCODING
        httpx.Cookies(cookies).set_cookie_header(outgoing)
        # The libraries' timeouts are per read, which a dripping body never meets.
        with trio.fail_after(patience):
            response = await transport.send(outgoing)
            try:
                body = await _body_of(response, request, is_robots)
            finally:
                await response.aclose()
    incoming = httpx.Response(response.status, headers=response.headers, request=outgoing)
    incoming.headers.encoding = _COOKIE_ENCODING
    httpx.Cookies(cookies).extract_cookies(incoming)
    return Exchanged(response.status, httpx.Headers(response.headers), body, trio.current_time() - started)


@contextmanager
def explained(url: str, transport: Transport) -> Iterator[None]:
    """Turns what the network raises into a `CallError`."""
    try:
        yield
    except (trio.TooSlowError, httpcore.TimeoutException) as error:
        message = f"{url} did not answer in time. Check the address and your network, or try again later."
        raise CallError(ErrorCode.TIMEOUT, message) from error
    except (
        httpcore.NetworkError,
        httpcore.ProtocolError,
        httpcore.ProxyError,
        httpx.InvalidURL,
        ssl.SSLError,
    ) as error:
        raise _explain(error, url, transport) from error


async def _body_of(response: httpcore.Response, request: Request, is_robots: bool) -> bytes:
    url, headers = request.url, httpx.Headers(response.headers)
    is_text = READABLE_TYPE.search(headers.get("content-type", "").lower()) or url.endswith(".txt")
    if not (is_text or request.purpose in _FILE_LIMITS or is_robots):
        return b""
    limit = MAX_ROBOTS_BYTES if is_robots else _FILE_LIMITS.get(request.purpose, MAX_PAGE_BYTES)
    body = await read_body(response.aiter_stream(), headers.get("content-encoding", "").lower(), limit, url)
    if body.is_whole:
        return body.data
    if is_robots:
        # Half a line would be another rule.
        return body.data[: max(body.data.rfind(b"\n"), body.data.rfind(b"\r")) + 1]
    raise CallError(ErrorCode.RUNTIME_ERROR, over_the_limit(url, limit))


def _build(request: Request) -> httpx.Request:
    url = request.url.partition("#")[0]
    headers = httpx.Headers(_HEADERS)
    if request.method == "POST":
        # Servers that guard against forged forms look at where a POST says that it came from.
        origin = origin_of(url)
        headers.update({"Content-Type": FORM_TYPE, "Origin": origin, "Referer": f"{origin}/"})
    for name, value in request.headers:
        if not (HEADER_NAME.fullmatch(name) and HEADER_VALUE.fullmatch(value)):
            raise CallError(ErrorCode.INPUT_INVALID, f"The header {name!r} can hold printable ASCII only.")
        if name.lower() not in RESERVED_HEADERS:
            headers[name] = value.strip()
    content = (request.body or encode_pairs(request.form)) if request.method == "POST" else None
    return httpx.Request(request.method, url, headers=headers, content=content)


def _explain(error: Exception, url: str, transport: Transport) -> CallError:
    origin, root = origin_of(url), _root_cause(error)
    if isinstance(error, httpx.InvalidURL):
        return CallError(ErrorCode.INPUT_INVALID, f"{url} is not a URL that can be requested: {error}")
    if isinstance(root, ssl.SSLCertVerificationError):
        way_out = "If a private authority signed it, run again with --ca-bundle FILE"
        if root.verify_code in _WRONG_CERTIFICATE:
            way_out = "Check the address and this machine's clock. If both are right, it is the site's to mend."
        cause = str(root.verify_message).rstrip(".")
        return CallError(ErrorCode.RUNTIME_ERROR, f"The certificate of {origin} is not trusted: {cause}. {way_out}")
    if isinstance(root, ssl.SSLError):
        message = f"No secure connection to {origin} could be made ({root.reason}). If it has no https, use http://"
        return CallError(ErrorCode.RUNTIME_ERROR, message)
    if isinstance(error, httpcore.ConnectError | httpcore.ProxyError):
        cause = "the connection was refused" if isinstance(root, ConnectionRefusedError) else str(error) or str(root)
        suspect = "the proxy in HTTPS_PROXY or HTTP_PROXY" if transport.proxy_for(httpx.URL(url)) else "your network"
        return CallError(
            ErrorCode.RUNTIME_ERROR, f"{origin} cannot be reached: {cause}. Check the address and {suspect}."
        )
    return DroppedError(ErrorCode.RUNTIME_ERROR, f"The connection to {origin} broke during {url}. Try again.")


def _root_cause(error: BaseException) -> BaseException:
    while True:
        inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
        if inner is None or isinstance(error, ssl.SSLError):
            return error
        error = inner
