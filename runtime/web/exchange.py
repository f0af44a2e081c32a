"""One request and its answer, within limits, with every failure in plain words."""

import re
import ssl
from http.cookiejar import CookieJar
from typing import NamedTuple

import httpcore
import httpx
import trio

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Request
from webmorph.events.urls import encode_pairs, origin_of
from webmorph.runtime.policy import USER_AGENT
from webmorph.runtime.web.bodies import read_body
from webmorph.runtime.web.transport import Transport

MAX_PAGE_BYTES = 10 << 20
MAX_SITEMAP_BYTES = 50 << 20  # The sitemap protocol's own limit.
PAGE_SECONDS = 15.0
SITEMAP_SECONDS = 30.0
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_READABLE_TYPE = re.compile(r"^$|^text/|html|xml|json")


class Exchanged(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes
    seconds: float


class DroppedError(CallError):
    """The connection broke, as one that was kept alive may. Another try is likely to work."""


async def exchange(transport: Transport, request: Request, cookies: CookieJar) -> Exchanged:
    url, is_sitemap = request.url, request.purpose == "sitemap"
    patience = SITEMAP_SECONDS if is_sitemap else PAGE_SECONDS
    started = trio.current_time()
    try:
        outgoing = _build(request, cookies)
        # The libraries' timeouts are per read, which a dripping body never meets.
        with trio.fail_after(patience):
            response = await transport.send(outgoing)
            try:
                headers = httpx.Headers(response.headers)
                body = b""
                if _READABLE_TYPE.search(headers.get("content-type", "").lower()) or is_sitemap or url.endswith(".txt"):
                    limit = MAX_SITEMAP_BYTES if is_sitemap else MAX_PAGE_BYTES
                    body = await read_body(
                        response.aiter_stream(), headers.get("content-encoding", "").lower(), limit, url
                    )
            finally:
                await response.aclose()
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
    httpx.Cookies(cookies).extract_cookies(httpx.Response(response.status, headers=headers, request=outgoing))
    return Exchanged(response.status, headers, body, trio.current_time() - started)


def _build(request: Request, cookies: CookieJar) -> httpx.Request:
    if request.method == "GET":
        return httpx.Request("GET", request.url, headers=_HEADERS, cookies=cookies)
    # Servers that guard against forged forms look at where a POST says that it came from.
    origin = origin_of(request.url)
    headers = _HEADERS | {
        "Content-Type": "application/x-www-form-urlencoded",
        "Origin": origin,
        "Referer": f"{origin}/",
    }
    return httpx.Request("POST", request.url, headers=headers, cookies=cookies, content=encode_pairs(request.form))


def _explain(error: Exception, url: str, transport: Transport) -> CallError:
    origin, root = origin_of(url), _root_cause(error)
    if isinstance(error, httpx.InvalidURL):
        return CallError(ErrorCode.INPUT_INVALID, f"{url} is not a URL that can be requested: {error}")
    if isinstance(root, ssl.SSLCertVerificationError):
        return CallError(
            ErrorCode.RUNTIME_ERROR,
            f"The certificate of {origin} is not trusted: {str(root.verify_message).rstrip('.')}. "
            "If a private authority signed it, run again with --ca-bundle FILE",
        )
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
