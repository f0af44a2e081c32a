"""Cookies as RFC 6265 has them. `http.cookiejar` follows older rules, and forgets which belong to one host alone."""

import time
from contextlib import suppress
from typing import Literal, TypeAlias

import msgspec

from webmorph.events.urls import authority_of, path_of

SameSite: TypeAlias = Literal["Strict", "Lax", "None"]
NEVER = -1.0
_LONGEST_LIFE = 400 * 86400  # As browsers have it.


class Cookie(msgspec.Struct, frozen=True, rename="camel"):
    """In the shape of Playwright's storage state."""

    name: str
    value: str
    domain: str  # With a leading dot, it holds for the hosts below too.
    path: str = "/"
    expires: float = NEVER
    http_only: bool = False
    secure: bool = False
    same_site: SameSite = "Lax"

    def __repr__(self) -> str:
        return f"<the cookie {self.name}>"

    @property
    def identity(self) -> tuple[str, str, str]:
        # An export may have lost the dot, or added one.
        return self.name, self.domain.lstrip("."), self.path

    @property
    def has_expired(self) -> bool:
        return self.expires != NEVER and self.expires <= time.time()

    def belongs_to(self, host: str) -> bool:
        own = self.domain.lstrip(".").strip("[]")
        return host == own or (self.domain.startswith(".") and host.endswith(self.domain))

    def goes_to(self, url: str) -> bool:
        host, path = authority_of(url)[0], path_of(url)
        is_safe = url.startswith("https:") or host in ("localhost", "127.0.0.1", "::1")
        is_below = path == self.path or path.startswith(f"{self.path.removesuffix('/')}/")
        return self.belongs_to(host) and is_below and (is_safe or not self.secure) and not self.has_expired


def pairs_in(header: str) -> list[tuple[str, str]]:
    parts = (part.partition("=") for part in header.split(";") if part.strip())
    return [(name.strip(), value.strip()) for name, _, value in parts]


def set_by(header: str, url: str) -> Cookie | None:
    """What a `Set-Cookie` header sets. None if it clears the cookie, or names a domain that is not its own."""
    (name, value), *rest = pairs_in(header) or [("", "")]
    attributes, host = {key.lower(): text for key, text in rest}, authority_of(url)[0]
    domain, path = attributes.get("domain", "").lstrip(".").lower(), attributes.get("path", "")
    cookie = Cookie(
        name,
        value,
        domain=f".{domain}" if domain else host,
        path=path if path.startswith("/") else path_of(url).rpartition("/")[0] or "/",
        expires=_expiry(attributes),
        http_only="httponly" in attributes,
        secure="secure" in attributes,
        same_site=same_site(attributes.get("samesite", "")),
    )
    return cookie if name and value.strip('"') and cookie.belongs_to(host) and not cookie.has_expired else None


def same_site(text: str) -> SameSite:
    known: dict[str, SameSite] = {"strict": "Strict", "none": "None", "no_restriction": "None"}
    return known.get(text.lower(), "Lax")


def _expiry(attributes: dict[str, str]) -> float:
    from email.utils import mktime_tz, parsedate_tz  # Slow to import, and every command imports this module.

    with suppress(KeyError, ValueError, OverflowError):
        return max(0, time.time() + min(int(attributes["max-age"]), _LONGEST_LIFE))
    with suppress(KeyError, ValueError, OverflowError):
        if date := parsedate_tz(attributes["expires"]):
            return min(max(0, mktime_tz(date)), time.time() + _LONGEST_LIFE)
    return NEVER
