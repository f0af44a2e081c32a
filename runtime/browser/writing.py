"""The one way in which a page may write: while a person's consent to one call lasts, and never the same thing twice."""

from dataclasses import dataclass, field

import httpx

from webmorph.events.base import digest_of
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.urls import without_query


@dataclass
class Sent:
    method: str
    url: str
    status: int = 0  # None was seen.

    @property
    def is_plain_read(self) -> bool:
        return self.method in ("GET", "HEAD", "OPTIONS")

    def __str__(self) -> str:
        return f"{self.method} {without_query(self.url)} {self.status or 'unanswered'}"


@dataclass
class Permit:
    """Only the runtime's call of an approved action makes one. Without it, a `Commit` is only rehearsed."""

    is_open: bool = False  # From a `Commit` until the next step.
    sent: list[Sent] = field(default_factory=list)  # Whatever went to the site meanwhile, since even a GET may act.
    may_use_socket: bool = False  # What goes through a WebSocket is not seen.
    _seen: set[tuple[str, str, str]] = field(default_factory=set)

    def admit(self, request: httpx.Request, may_repeat: bool) -> Sent:
        """A page's script may try again when it gets no answer, and the first try may have worked."""
        sent = Sent(request.method, str(request.url))
        boundary = request.headers.get("content-type", "").partition("boundary=")[2].encode()
        body = request.content.replace(boundary, b"") if boundary else request.content
        key = (sent.method, sent.url, digest_of(body))
        if key in self._seen and not may_repeat:
            raise CallError(ErrorCode.PERMISSION_DENIED, f"The page sent {without_query(sent.url)} a second time.")
        self._seen.add(key)
        self.sent.append(sent)
        return sent
