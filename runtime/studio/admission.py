"""How the person's browser gets the token of this launch.

A link stays in the browser's history, so it holds only a code that works once. The page trades that for the token, and
keeps the token in its origin's storage: a cookie would go to every other port of the machine too.
"""

import hmac
import secrets
from collections.abc import Callable


class Admission:
    def __init__(self, origin: str, announce: Callable[[str], None]) -> None:
        """`announce` is given the first link, and a fresh one each time that one is used."""
        self.token = secrets.token_urlsafe(32)
        self._origin, self._announce = origin, announce
        self._invite()

    def _invite(self) -> None:
        self._code = secrets.token_urlsafe(24)
        self._announce(f"{self._origin}/#enter={self._code}")  # A fragment is sent to no server, nor as a referrer.

    def redeem(self, code: bytes) -> str | None:
        if not hmac.compare_digest(code, self._code.encode()):
            return None
        self._invite()
        return self.token
