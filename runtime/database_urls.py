"""Telling a database's URL from a folder, and showing it without its password."""

import re

from webmorph.events.errors import StoreError

_EXAMPLE = "postgresql://user@host/database"
# A `Path` has made one slash of the two.
_URL = re.compile(r"(?:jdbc:)?([a-z][a-z0-9+.-]+):/|(?:host|dbname|user|port|password|service)\s*=", re.IGNORECASE)


def looks_like_url(typed: str) -> bool:
    return bool(_URL.match(typed.strip()))


def database_url(typed: str) -> str | None:
    """None if it names a folder. No error repeats it, because it may hold a password."""
    if not looks_like_url(typed):
        return None
    scheme, _, rest = typed.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres"):
        raise StoreError(f"A store is a folder, or a URL such as {_EXAMPLE}. What was given is neither.")
    # libpq would take a part of such a password for the host, and quote it in its errors.
    if re.search(r"[@/?].*@", rest):
        raise StoreError("The store's URL is ambiguous. In a name or password, write @ as %40, / as %2F and ? as %3F.")
    return f"postgresql://{rest}"


def without_password(url: str) -> str:
    place, _, query = re.sub(r"(?<=://)([^:@]*):[^@]*@", r"\1@", url).partition("?")
    kept = [
        pair for pair in query.split("&") if pair and not re.search("password|secret|_key$", pair.partition("=")[0])
    ]
    return f"{place}?{'&'.join(kept)}" if kept else place
