"""Inert copies of a site's pages, kept for the frames that show them.

A frame cannot send the token, so each copy has an address that cannot be guessed.
"""

import base64
import hashlib
import secrets
from importlib.resources import files

from starlette.responses import HTMLResponse, PlainTextResponse, Response

_MOST_KEPT = 48
_STYLE = (files(__package__) / "exhibits/style.css").read_text("utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
# The copy has nothing that could run or load. This holds even if that were wrong, or it is opened outside its frame.
_POLICY = {
    "Content-Security-Policy": (
        f"sandbox; default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'self'"
    )
}


class Frames:
    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def keep(self, body: str) -> str:
        """Gives its address."""
        key = secrets.token_urlsafe(24)
        page = f"<!doctype html><title>A page of the site</title><style>{_STYLE}</style><body dir=auto>{body}"
        self._kept[key] = page.encode(errors="replace")
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return f"/frames/{key}"

    def response(self, key: str) -> Response:
        if key not in self._kept:
            return PlainTextResponse("This copy is no longer kept. Reload the studio's page.\n", 404, _POLICY)
        return HTMLResponse(self._kept[key], headers=_POLICY)
