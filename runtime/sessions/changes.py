"""How a session follows the site. Nothing is ever taken out, and a value is replaced only by whoever last used it.

An answer to an older value may bring a stranger's cookie, which must not take the place of the good one.
"""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from webmorph.events.urls import origin_of
from webmorph.projections.page.addresses.risk import is_forgery_token
from webmorph.runtime.sessions.cookies import Cookie
from webmorph.runtime.sessions.secrecy import is_key, revealing_values
from webmorph.runtime.sessions.session import Bearer, Session, Storage

_MOST_COOKIES = 150
_WORTH_WRITING = 60  # Seconds by which a cookie's life has grown.
_SHORTEST_TOKEN = 16
_CREDENTIAL_WORDS = ("auth", "token", "session", "jwt", "key")


def with_cookies(session: Session, before: Session, fresh: Iterable[Cookie]) -> Session:
    """`before` is the session as it stood when the request left."""
    held, rotates = {cookie.identity: cookie for cookie in session.cookies}, session.rotates
    used = {cookie.identity: cookie.value for cookie in before.cookies}
    for cookie in filter(is_key, fresh):
        old = held.get(cookie.identity)
        if old is None and len(held) < _MOST_COOKIES:
            held[cookie.identity] = cookie
        elif old and old.value == used.get(cookie.identity) and _differs(old, cookie):
            held[cookie.identity] = cookie
            rotates |= old.value != cookie.value and cookie.http_only and not is_forgery_token(cookie.name)
    return replace(session, cookies=tuple(held.values()), rotates=rotates) if session.since == before.since else session


def _differs(old: Cookie, new: Cookie) -> bool:
    return old.value != new.value or abs(old.expires - new.expires) > _WORTH_WRITING


def with_storage(session: Session, before: Session, fresh: Storage) -> Session:
    """Only what holds a key follows. The rest is the page's memory, which one call must not pass to the next."""
    storage = {origin: dict(items) for origin, items in session.storage.items()}
    secrets = set(revealing_values(session))
    for origin, key in {place[:2] for place, text in session.stored().items() if text in secrets}:
        if storage[origin][key] == before.storage.get(origin, {}).get(key) and (new := fresh.get(origin, {}).get(key)):
            storage[origin][key] = new
    changed = replace(session, storage=storage)
    # A page that signs itself out may leave `{"token": null}`.
    texts = changed.stored()
    is_whole = all(texts.get(place) for place, text in session.stored().items() if text in secrets)
    return changed if is_whole else session


def with_bearers(session: Session, url: str, headers: Mapping[str, str]) -> Session:
    """Those of a script's headers that are a stored value, after at most a scheme such as `Bearer`."""
    origin, known = origin_of(url), {(bearer.origin, bearer.header) for bearer in session.bearers}
    found = []
    for header, value in headers.items():
        token = value.rpartition(" ")[2]
        is_credential = any(word in header for word in _CREDENTIAL_WORDS) and not header.startswith("sec-")
        if is_credential and len(token) >= _SHORTEST_TOKEN and (origin, header) not in known:
            places = [place for place, text in session.stored().items() if text in (token, value)]
            found += [Bearer(origin, header, value.removesuffix(session.stored()[at]), at) for at in places[:1]]
    return replace(session, bearers=(*session.bearers, *found))
