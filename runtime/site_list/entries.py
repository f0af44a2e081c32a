"""One entry of a list. No complaint quotes it, since a line that is no site may be anything, a password too."""

import ipaddress
import re
from functools import lru_cache

from webmorph.events.errors import WebMorphError
from webmorph.events.urls import MAX_URL_LENGTH, authority_of
from webmorph.projections.page.addresses.domains import is_public_name
from webmorph.projections.page.text.words import tidy, vocabulary
from webmorph.runtime.log.store import start_url
from webmorph.runtime.redaction import storable

_COMMENT = re.compile(r"(?:^| )(?:#|//)")
_BULLET = re.compile(r"(?:[-*+–—]|\d+[.)]) (?:\[[ xX]\] )?|[•◦▪‣·] ?")
_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]\((\S+)\)")
_OPENING, _CLOSING = "\"'`<“”„‘«", "\"'`>”“’»"
_SCHEME = re.compile(r"https?://", re.I)
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*\.?|[0-9a-f:.]+")
_EMAIL = re.compile(r"(?:mailto:)?[^:/@]+@[^:/@]+")
# Endings that nobody can register, and that private networks use.
_PRIVATE_ENDINGS = vocabulary("corp example home internal intranet invalid lan local localdomain localhost test")


def bare(text: str) -> str:
    """Without the comment, bullet, quotes and punctuation around it."""
    text = _COMMENT.split(tidy(text), maxsplit=1)[0].rstrip(" ,;")
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if link := _MARKDOWN_LINK.fullmatch(text):
        return link[1]
    return text.lstrip(_OPENING).rstrip(_CLOSING).strip()


def has_scheme(entry: str) -> bool:
    return bool(_SCHEME.match(entry))


def url_of(entry: str) -> str:
    """The start URL of a `bare` entry. Raises `WebMorphError` if it names none."""
    if "\ufffd" in entry:
        raise WebMorphError("It has letters in an unknown encoding. Save the file as UTF-8.")
    if len(entry) > MAX_URL_LENGTH:
        raise WebMorphError(f"It is longer than a URL may be, {MAX_URL_LENGTH:,} characters. Put one URL on a line.")
    if " " in entry or re.search(r"[,;|]https?://", entry):
        raise WebMorphError("It is more than a URL. Put one on a line, a comment after ` #`, and %20 for a space.")
    if _EMAIL.fullmatch(entry):
        raise WebMorphError("It is an e-mail address. Give the site's own, such as example.com.")
    try:
        # Without a scheme, `user:password@host` would be taken to have one.
        url = start_url(f"https://{entry}" if "@" in entry.partition("/")[0] else entry)
    except WebMorphError:
        raise _no_address() from None
    host = authority_of(storable(url))[0]
    if not _HOST.fullmatch(host):
        raise _no_address()
    if not has_scheme(entry) and not _is_surely_host(host, entry):
        raise WebMorphError("It does not look like a site. If it is one, start it with https:// or http://.")
    return url


def is_site(entry: str) -> bool:
    try:
        url_of(entry)
    except WebMorphError:
        return False
    return True


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _no_address() -> WebMorphError:
    return WebMorphError("It is not a web address. Give one such as https://example.com/ or example.com.")


def _is_surely_host(host: str, entry: str) -> bool:
    """To a URL parser any word is a host, and so is `notes.txt`; and `1.2` is the address 1.0.0.2."""
    if entry.startswith("["):
        return True
    if entry.startswith(("/", "\\")):
        return False
    name, _, ending = host.rstrip(".").rpartition(".")
    if ending.isdecimal():
        return entry.startswith(host)
    return host == "localhost" or (bool(name) and _is_known_ending(ending))


@lru_cache(maxsize=4096)
def _is_known_ending(ending: str) -> bool:
    return ending in _PRIVATE_ENDINGS or is_public_name(f"www.example.{ending}")
