"""Reading a session from a file that a person saved: a storage state, a cookies.txt, or an extension's JSON."""

import json
import re
from pathlib import Path
from typing import NamedTuple

import msgspec
import structlog

from webmorph.events.errors import WebMorphError
from webmorph.runtime.files import read_text
from webmorph.runtime.sessions.cookies import NEVER, Cookie, same_site
from webmorph.runtime.sessions.session import Storage

diagnostics = structlog.get_logger()

_LARGEST_FILE = 50 << 20
_HTTP_ONLY = "#HttpOnly_"
# An editor or a paste may have turned the tabs into spaces.
_LINE = re.compile(
    r"(\S+)\s+(TRUE|FALSE)\s+(/\S*)\s+(TRUE|FALSE)(?:\s+(-?\d+(?:\.\d+)?(?:e\+?\d+)?)\s+|\t\t)([^\s=;]+)(?:\s+(.*))?",
    re.I,
)
_SENDABLE = re.compile(r"[^\x00-\x1f\x7f;]*")
_LATEST = 1e11  # Beyond this, a time is not in seconds since 1970, and is left open.


class State(NamedTuple):
    """All that a browser held, for any site."""

    cookies: list[Cookie]
    storage: Storage
    called: tuple[str, ...] = ()  # The origins from which the site's pages fetched data.


class _Saved(msgspec.Struct, rename="camel"):
    name: str
    value: str
    domain: str
    path: str = "/"
    expires: float | None = None
    expiration_date: float | None = None
    http_only: bool = False
    secure: bool = False
    same_site: str | None = None


class _Item(msgspec.Struct):
    name: str
    value: str


class _Origin(msgspec.Struct, rename="camel"):
    origin: str
    local_storage: list[_Item] = []


class _StorageState(msgspec.Struct):
    cookies: list[_Saved] = []
    origins: list[_Origin] = []


def read_state(path: Path) -> State:
    """No error quotes the file, which is all secrets."""
    try:
        text = read_text(path, _LARGEST_FILE)
    except OSError as error:
        raise WebMorphError(f"{path} cannot be read: {error.strerror}.") from error
    is_json = text.lstrip().startswith(("{", "["))
    try:
        state = state_of(json.loads(text)) if is_json else State(_netscape(text, path.name), {})
        msgspec.json.encode(state)  # It raises on half a character, which could not be saved.
    except json.JSONDecodeError as error:
        raise _no_cookies(path, f": it is not valid JSON at line {error.lineno}") from None
    except msgspec.ValidationError as error:
        raise _no_cookies(path, f" ({error})") from None  # It names types and places.
    except (ValueError, RecursionError):
        raise _no_cookies(path) from None
    if not (state.cookies or state.storage):
        raise _no_cookies(path)
    return state


def _no_cookies(path: Path, cause: str = "") -> WebMorphError:
    return WebMorphError(
        f"{path.name} holds no cookies that can be read{cause}. Give a Playwright storage state, which is JSON with "
        "`cookies` and `origins`, or a cookies.txt in Netscape's format."
    )


def state_of(data: object) -> State:
    saved = msgspec.convert({"cookies": data} if isinstance(data, list) else data, _StorageState, strict=False)
    storage = {each.origin: {item.name: item.value for item in each.local_storage} for each in saved.origins}
    return State(_cookies(saved.cookies), {origin: items for origin, items in storage.items() if items})


def _netscape(text: str, file: str) -> list[Cookie]:
    """A line that is no cookie may be another site's, so it does not cost the file."""
    saved, unread = [], []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        bare = line.removeprefix(_HTTP_ONLY)
        if not bare or bare.startswith("#"):
            continue
        if not (fields := _LINE.fullmatch(bare)):
            unread.append(number)
            continue
        host, is_shared, path, secure, expires, name, value = fields.groups()
        host = re.sub(r"(?<=[^:]):\d+$", "", host) if host.count(":") == 1 else host  # wget adds the port.
        domain = f".{host.lstrip('.')}" if is_shared.upper() == "TRUE" else host
        flags = (bare != line, secure.upper() == "TRUE")
        saved.append(_Saved(name, value or "", domain, path, float(expires or 0), None, *flags))
    if saved and unread:
        others = f", as are {len(unread) - 1:,} more" * (len(unread) > 1)
        diagnostics.warning(f"Line {unread[0]} of {file} is not a cookie's seven fields, and is left out{others}.")
    return _cookies(saved)


def _cookies(saved: list[_Saved]) -> list[Cookie]:
    sendable = [each for each in saved if each.name and _SENDABLE.fullmatch(each.name + each.value)]
    if others := len(saved) - len(sendable):
        diagnostics.warning(f"Cookies left out for having no name, or a semicolon or a control character: {others:,}.")
    return [
        Cookie(
            each.name,
            each.value,
            each.domain.lower(),
            each.path or "/",
            expires if 0 < (expires := each.expires or each.expiration_date or 0) < _LATEST else NEVER,
            each.http_only,
            each.secure,
            same_site(each.same_site or ""),
        )
        for each in sendable
    ]
