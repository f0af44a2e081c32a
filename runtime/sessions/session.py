"""What a session's file holds."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import TypeAlias

import msgspec

from webmorph.events.http import Request
from webmorph.events.settings import Scope
from webmorph.runtime.sessions.cookies import Cookie

Storage: TypeAlias = dict[str, dict[str, str]]  # localStorage, by origin.
Place: TypeAlias = tuple[str, ...]  # An origin, a key of its storage, and a path into the JSON under that key.
_DEEPEST = 8


class Sign(msgspec.Struct, frozen=True):
    """A request whose answer tells whether we are signed in, and the bits of text by which it does."""

    request: Request
    inside: tuple[str, ...]  # Only in the answers with the session.
    outside: tuple[str, ...]  # Only in those without.
    exits: tuple[str, ...] = ()  # Those of `inside` that offer to sign out.
    entrances: tuple[str, ...] = ()  # Those of `outside` that offer to sign in.


class Bearer(msgspec.Struct, frozen=True):
    """A header in which the site's own scripts were seen to send a stored value."""

    origin: str
    header: str
    prefix: str
    place: Place


class Session(msgspec.Struct, frozen=True):
    url: str  # Where the person signed in.
    origins: tuple[str, ...]  # It goes to no other.
    since: datetime
    cookies: tuple[Cookie, ...] = ()
    storage: Storage = {}
    bearers: tuple[Bearer, ...] = ()
    sign: Sign | None = None  # None only while `login` looks for it.
    rotates: bool = False  # The site has replaced one of its keys, so two requests at once could cross.
    flags: tuple[str, ...] = ()  # Those that `login` needs again.

    def __repr__(self) -> str:
        return f"<the session for {self.url}>"

    def covers(self, url: str) -> bool:
        return url in Scope().including(*self.origins)

    def stored(self) -> dict[Place, str]:
        """Each text in its storage."""
        entries = (((origin, key), value) for origin, items in self.storage.items() for key, value in items.items())
        return {place: text for root, value in entries for place, text in _texts(root, value)}


def _texts(place: Place, value: object) -> Iterator[tuple[Place, str]]:
    if len(place) > _DEEPEST:
        return
    if isinstance(value, str) and value.startswith(("{", "[", '"')):
        with suppress(ValueError, RecursionError):  # Stores nest JSON within JSON's strings.
            value = json.loads(value)
    if isinstance(value, str):
        yield place, value
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts((*place, str(key)), part)
