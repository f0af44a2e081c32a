"""The gazette on terms, which a polite visitor can meet."""

import secrets
import threading
import time

from webmorph.runtime.bench.loopback.gazette import gazette
from webmorph.runtime.demo.server import Answer, Asked

_REQUESTS_BEFORE_REST = 10
_REST_SECONDS = 1
_BANNER = '<div id="cookie-banner" role="dialog">We use cookies. <button type="button">Accept all</button></div>'


def robots_rules(asked: Asked) -> Answer:
    """Its search is closed to robots, and works for one that does not ask."""
    if asked.path == "/robots.txt":
        return Answer("User-agent: *\nDisallow: /search\n", media_type="text/plain")
    return gazette(asked)


class RateLimit:
    """It asks for one rest, and refuses whoever comes back early."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._requests, self._rests_until = 0, 0.0

    def __call__(self, asked: Asked) -> Answer:
        with self._lock:
            now, self._requests = time.monotonic(), self._requests + 1
            if self._requests == _REQUESTS_BEFORE_REST + 1:
                self._rests_until = now + _REST_SECONDS
            if now < self._rests_until:
                return Answer("<h1>Too many requests</h1>", 429, headers=(("Retry-After", str(_REST_SECONDS)),))
        return gazette(asked)


def form_token(asked: Asked) -> Answer:
    """Its search takes a token that matches the visitor's cookie, and a cookie banner lies over every page."""
    known = asked.cookie.removeprefix("visitor=")
    token = known if known.isalnum() else secrets.token_hex(16)
    if asked.path == "/search" and asked.query.get("csrf_token") != token:
        return Answer("<h1>This form has expired</h1>", 403)
    page = gazette(asked, f'<input type="hidden" name="csrf_token" value="{token}">')
    text = page.text.replace("</main>", f"</main>{_BANNER}")
    return page._replace(text=text, headers=(("Set-Cookie", f"visitor={token}; Path=/"),))
