"""Telling a database's URL from a folder, and showing it without its password."""

import re
from urllib.parse import unquote

from webmorph.events.errors import StoreError

_EXAMPLE = "postgresql://user@host/database"
_URL = re.compile(
    r"""["']?(?:  # An environment file may keep its quotes.
        (?:jdbc:)?[a-z][a-z0-9+.-]+:/  # A `Path` has made one slash of the two.
        | [\w.-]+:[^/\\]+@  # The scheme was left out.
        | (?:host|dbname|user|port|password|service)\s*=
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_URL_IN_TEXT = re.compile(r"postgres[\w+]*:/\S+", re.IGNORECASE)
_SECRET_OPTION = re.compile("password|secret|_key$", re.IGNORECASE)


def looks_like_url(typed: str) -> bool:
    return bool(_URL.match(typed.strip()))


def database_url(typed: str) -> str | None:
    """None if it names a folder. No error repeats it, because it may hold a password."""
    if not looks_like_url(typed):
        return None
    scheme, _, rest = typed.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        raise StoreError(f"A store is a folder, or a URL such as {_EXAMPLE}, unquoted. What was given is neither.")
    # libpq would take a part of such a password for the host, and quote it in its errors.
    if re.search(r"[@/?].*@", rest):
        raise StoreError("The store's URL is ambiguous. In a name or password, write @ as %40, / as %2F and ? as %3F.")
    return f"postgresql://{rest}"


def without_password(url: str) -> str:
    place, _, query = re.sub(r"(:/+[^:@]*):.*@", r"\1@", url).partition("?")
    kept = [pair for pair in query.split("&") if pair and not _SECRET_OPTION.search(unquote(pair.partition("=")[0]))]
    return f"{place}?{'&'.join(kept)}" if kept else place


def without_passwords(message: str) -> str:
    """For one that may repeat a URL which was typed in the wrong place."""
    return _URL_IN_TEXT.sub(lambda url: without_password(url[0]), message)
