"""A request that a browser sent, in the terms that the HTTP client can repeat."""

from collections.abc import Iterable
from urllib.parse import parse_qsl

from webmorph.events.http import Request
from webmorph.runtime.web.exchange import FORM_TYPE

# The browser writes these itself.
_BROWSERS_HEADERS = frozenset(
    {"accept-encoding", "cache-control", "content-length", "cookie", "host", "origin", "pragma", "priority", "referer"}
    | {"user-agent"}
)


def observed_request(url: str, sent: Iterable[tuple[str, str]], posted: str | None) -> Request:
    """`sent` are its headers, with lower-case names. A GET has posted nothing."""
    headers = {
        name: value
        for name, value in sorted(sent)
        if not (name in _BROWSERS_HEADERS or name.startswith("sec-") or (name, value) == ("accept", "*/*"))
    }
    if posted is None:
        return Request(url, headers=tuple(headers.items()))
    # Some scripts send JSON under this type.
    if headers.get("content-type", "").startswith(FORM_TYPE) and not posted.startswith(("{", "[")):
        del headers["content-type"]
        return Request(url, "POST", tuple(parse_qsl(posted, keep_blank_values=True)), headers=tuple(headers.items()))
    return Request(url, "POST", headers=tuple(headers.items()), body=posted)
