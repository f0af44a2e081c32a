"""Reading a HAR file as browsers and proxies save it. What it gives is not yet scoped, and holds secrets."""

import base64
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import msgspec
import structlog
from msgspec.structs import replace
from w3lib.encoding import html_to_unicode

from webmorph.events.base import Pairs
from webmorph.events.errors import WebMorphError
from webmorph.events.http import REDACTED, Page, Request
from webmorph.events.urls import absolute, encode_pairs
from webmorph.runtime.files import DamagedError, TooLargeError, read_text
from webmorph.runtime.web.client import page_of
from webmorph.runtime.web.exchange import FORM_TYPE, MAX_PAGE_BYTES, Exchanged
from webmorph.runtime.web.observed import observed_request

MAX_HAR_BYTES = 200 << 20
_NOT_MODIFIED = 304
_PAGE_OR_DATA = re.compile(r"html|json")
# A file shows more of the browser's own headers than our proxy does. Pseudo-headers are those of HTTP/2.
_INCIDENTAL = re.compile(r":.*|if-.*|proxy-.*|accept-language|connection|dnt|te|upgrade-insecure-requests|trace\w+")

diagnostics = structlog.get_logger()


class _Pair(msgspec.Struct):
    name: str = ""
    value: str = ""


class _Content(msgspec.Struct, rename="camel"):
    mime_type: str = ""
    text: str = ""
    encoding: str = ""
    params: tuple[_Pair, ...] = ()


class _Message(msgspec.Struct, rename="camel"):
    """A request or a response."""

    method: str = "GET"
    url: str = ""
    status: int = 0
    headers: tuple[_Pair, ...] = ()
    cookies: tuple[_Pair, ...] = ()
    post_data: _Content = msgspec.field(default_factory=_Content)
    content: _Content = msgspec.field(default_factory=_Content)


class _Entry(msgspec.Struct):
    request: _Message
    response: _Message = msgspec.field(default_factory=_Message)


class Captured(NamedTuple):
    """One entry. Only an HTML or JSON answer has its body, and that in UTF-8."""

    method: str  # As it was sent. `request` has any but GET as a POST.
    request: Request
    page: Page
    headers: Pairs  # All of them, sent and received.
    cookies: tuple[str, ...]  # Their values, likewise.

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key == name), "")


def read_har(path: Path) -> list[Captured]:
    """The entries for web addresses. One that is malformed costs itself alone."""
    try:
        # Unlike msgspec, this takes the half characters that browsers write.
        entries = json.loads(read_text(path, MAX_HAR_BYTES), strict=False, object_hook=_present)["log"]["entries"]
        return list(_captured_in(entries, path.name))
    except TooLargeError as error:
        raise WebMorphError(f"{error} Record a shorter visit, or save only its Fetch/XHR requests.") from error
    except DamagedError as error:
        raise WebMorphError(f"{error} Save it again.") from error
    except json.JSONDecodeError as error:
        how = "is cut short or damaged" if error.doc.lstrip().startswith("{") else "is not JSON"
        raise _no_har(path, f"{how} at line {error.lineno}") from None
    except RecursionError:
        raise _no_har(path, "is nested too deeply") from None
    except (KeyError, TypeError, ValueError):
        raise _no_har(path, "has no list of entries under `log`") from None


def _no_har(path: Path, cause: str) -> WebMorphError:
    return WebMorphError(f"{path} is no HAR file: it {cause}. Save one from the Network panel of a browser's tools.")


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    """Some writers say null where others leave a field out."""
    return {name: value for name, value in fields.items() if value is not None}


def _captured_in(entries: list[object], file: str) -> Iterator[Captured]:
    malformed = 0
    for fields in entries:
        try:
            entry = msgspec.convert(fields, _Entry, strict=False)
        except msgspec.ValidationError:
            malformed += 1
            continue
        address = re.sub(r"^ws", "http", _whole(entry.request.url)).partition("#")[0]  # A handshake has cookies too.
        if url := absolute(address):
            yield _captured(url, entry.request, entry.response)
    if malformed:
        diagnostics.warning(f"Entries of {file} left out for not being a request with its answer: {malformed:,}.")


def _captured(url: str, asked: _Message, answered: _Message) -> Captured:
    sent, received, method = _headers_of(asked), _headers_of(answered), asked.method.upper()
    cookies = (*_cookies_of(asked, sent), *_cookies_of(answered, received))
    request = _request_of(url, sent, None if method == "GET" else asked.post_data)
    if asked.cookies or "cookie" in dict(sent):
        request = replace(request, headers=tuple(sorted([*request.headers, ("cookie", REDACTED)])))
    return Captured(method, request, _page_of(url, answered, received), sent + received, cookies)


def _headers_of(message: _Message) -> Pairs:
    """Firefox joins the values of one name with line breaks."""
    pairs = ((_whole(each.name).lower(), _whole(each.value)) for each in message.headers)
    return tuple((name, line) for name, value in pairs for line in value.splitlines())


def _cookies_of(message: _Message, headers: Pairs) -> Iterator[str]:
    yield from (_whole(cookie.value) for cookie in message.cookies)
    for name, value in headers:
        if name == "cookie":
            yield from (pair.split("=", 1)[-1].strip() for pair in value.split(";"))
        elif name == "set-cookie":  # Safari joins these with commas, which a date has too.
            yield from re.findall(r"(?:^|,)\s*[^\s=;,]+=([^;,]*)", value)


def _request_of(url: str, sent: Pairs, posted: _Content | None) -> Request:
    headers = {name: value for name, value in sent if not _INCIDENTAL.fullmatch(name)}
    if posted is None:
        return observed_request(url, headers.items(), None)
    if posted.params and not posted.text:
        form = encode_pairs((_whole(each.name), _whole(each.value)) for each in posted.params)
        return observed_request(url, (headers | {"content-type": FORM_TYPE}).items(), form)
    typed = {"content-type": _whole(posted.mime_type)} if posted.mime_type else {}
    return observed_request(url, (typed | headers).items(), _text_of(posted, posted.mime_type))


def _page_of(url: str, answered: _Message, received: Pairs) -> Page:
    declared = dict(received).get("content-type") or _whole(answered.content.mime_type)
    media_type = declared.partition(";")[0].strip().lower()
    body = _text_of(answered.content, declared).encode() if _PAGE_OR_DATA.search(media_type) else b""
    others = [(name, value) for name, value in received if name != "content-type"]
    headers = httpx.Headers([("content-type", f"{media_type}; charset=utf-8"), *others], encoding="utf-8")
    status = 200 if answered.status == _NOT_MODIFIED else answered.status  # It comes with what the cache had.
    return page_of(url, Exchanged(status, headers, body if len(body) <= MAX_PAGE_BYTES else b"", 0), 0, ())


def _text_of(content: _Content, declared_type: str) -> str:
    """Text has been decoded already, whatever charset it declares. Base64 has not."""
    if content.encoding != "base64":
        return _whole(content.text).removeprefix("\ufeff")
    try:
        return html_to_unicode(declared_type, base64.b64decode(content.text))[1]
    except ValueError:
        return ""


def _whole(text: str) -> str:
    """Without half characters, which the log cannot hold."""
    return text.encode(errors="replace").decode()
