"""Who may speak to an HTTP server of ours. It wraps any ASGI application, and knows nothing of MCP."""

import hashlib
import hmac
import ipaddress
import re
from collections.abc import Container

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]+)?")


class Guard:
    def __init__(
        self, app: ASGIApp, *, is_loopback: bool, token: str | None, without_token: Container[str] = ()
    ) -> None:
        """The paths `without_token` meet every other rule."""
        self._app, self._is_loopback, self._token, self._without_token = app, is_loopback, token, without_token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope), None if scope["path"] in self._without_token else self._token)
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers, token: str | None) -> Response | None:
        host = ",".join(headers.getlist("host")).lower()
        # A web page reaches loopback by pointing a name of its own there, and that name is then the Host. Elsewhere
        # we cannot know our names, and the token keeps pages out.
        if self._is_loopback and not _is_loopback_name(host):
            return PlainTextResponse("Address this server as localhost or 127.0.0.1.\n", 421)
        # Or it simply posts to us, and then the browser says whose page it is.
        if any(origin.lower() not in (f"http://{host}", f"https://{host}") for origin in headers.getlist("origin")):
            return PlainTextResponse("Pages of other origins may not use this server.\n", 403)
        if token is not None and not _bears(headers.get("authorization", ""), token):
            text = "Send this server's token in the header Authorization: Bearer TOKEN.\n"
            return PlainTextResponse(text, 401, {"WWW-Authenticate": "Bearer"})
        return None


def _is_loopback_name(host: str) -> bool:
    """With any port, because a tunnel has its own."""
    if not (match := _HOST.fullmatch(host)):
        return False
    try:
        return match[2] == "localhost" or ipaddress.ip_address(match[1] or match[2]).is_loopback
    except ValueError:
        return False


def _bears(authorization: str, token: str) -> bool:
    """Digests are compared, so the time that it takes tells neither the token's characters nor its length."""
    scheme, _, offered = authorization.partition(" ")
    digests = [hashlib.sha256(text.encode()).digest() for text in (offered.strip(), token)]
    return hmac.compare_digest(*digests) and scheme.lower() == "bearer"
