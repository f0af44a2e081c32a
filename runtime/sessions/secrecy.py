"""Which of a session's values are keys, and keeping those out of what comes back."""

import re
from collections.abc import Collection
from urllib.parse import unquote

import msgspec
from msgspec.structs import replace

from webmorph.actors.ports import Scene
from webmorph.events.base import digest_of
from webmorph.events.browser import Widget
from webmorph.events.http import Page
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.projections.page.secrets.names import is_secret
from webmorph.runtime.sessions.cookies import Cookie
from webmorph.runtime.sessions.session import Session

_SHORTEST_KEY = 12
_SHORTEST_HIDDEN = 6  # Anything less is all over every page.
# Nor an address, a date, a time zone or a name, which the site's pages have every right to show.
_RANDOM = re.compile(r"(?!/|%2F|https?[:%]|\d{4}-\d\d-\d\d)(?=.*\d|.*[a-z][A-Z].*[a-z][A-Z])[^\s@]{16,}")
_JWT = re.compile(r"eyJ[\w-]+\.[\w-]+\.[\w-]*")
_HIDDEN_INPUT = re.compile(rb"(<input\b(?=[^<>]{0,2000}type=[\"']?hidden)[^<>]{0,4000}>)", re.I)


def is_key(cookie: Cookie) -> bool:
    """Whether it may be what signs us in. The others are preferences, which one call must not pass to the next."""
    return is_secret(cookie.name) or len(cookie.value) >= _SHORTEST_KEY


def revealing_values(session: Session) -> list[str]:
    """Storage also holds copies of the site's things and their ids, so there a random look is not enough."""
    values = [cookie.value.strip('"') for cookie in session.cookies if _is_telling(cookie)]
    sent = {bearer.place for bearer in session.bearers}
    values += [
        text for place, text in session.stored().items() if place in sent or is_secret(place[-1]) or _JWT.match(text)
    ]
    return [form for value in values for form in {value, unquote(value)} if len(form) >= _SHORTEST_HIDDEN]


def _is_telling(cookie: Cookie) -> bool:
    is_guarded = cookie.http_only and len(cookie.value) >= _SHORTEST_KEY and not unquote(cookie.value).startswith("/")
    return is_secret(cookie.name) or is_guarded or bool(_RANDOM.fullmatch(cookie.value))


def clean_text(text: str, values: Collection[str]) -> str:
    return without_echoes(text.encode(errors="replace"), values).decode(errors="replace")


def clean_page(page: Page, values: Collection[str]) -> Page:
    """A hidden field stays, because a search may have to send it back. No result shows one, and no log keeps it."""
    parts = _HIDDEN_INPUT.split(page.body) if "html" in page.response.content_type else [page.body]
    body = b"".join(part if index % 2 else without_echoes(part, values) for index, part in enumerate(parts))
    response = replace(
        page.response,
        url=clean_text(page.response.url, values),
        headers=tuple((name, clean_text(value, values)) for name, value in page.response.headers),
        redirects=tuple(clean_text(url, values) for url in page.response.redirects),
        body=digest_of(body),
    )
    return Page(response, body)


def clean_scene(scene: Scene, values: Collection[str]) -> Scene:
    widgets = msgspec.json.decode(without_echoes(msgspec.json.encode(scene.widgets), values), type=list[Widget])
    traffic = [(request, clean_page(page, values)) for request, page in scene.traffic]
    return Scene(clean_page(scene.page, values), traffic, widgets)
