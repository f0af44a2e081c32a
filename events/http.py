"""Requests, and what came back."""

from typing import Literal, NamedTuple, TypeAlias

from webmorph.events.base import Pairs, Value

Method: TypeAlias = Literal["GET", "POST"]
REDACTED = "REDACTED"
REFUSED = 0  # The status of a script's request that the policy did not send.


class Request(Value, frozen=True):
    url: str
    method: Method = "GET"
    form: Pairs = ()
    # What the request is for sets its size limit, and only a search may be a POST.
    purpose: Literal["page", "search", "sitemap", "description"] = "page"
    headers: Pairs = ()  # Besides our own, with lower-case names.
    body: str = ""  # Of a POST that is no form; `headers` then has its content type.
    credential: str = ""  # The name of one. Its value is added as the request leaves.
    tokens: tuple[str, ...] = ()  # The parameters that hold what a form which only reads has just given us.


class Response(Value, frozen=True):
    """The site answered. A 404 is an answer too."""

    url: str  # Where the redirects ended.
    status: int
    headers: Pairs
    body: str  # Blob digest: pages are too big to live in events.
    seconds: float  # The site's time, without our own waiting.
    redirects: tuple[str, ...] = ()  # The URLs before `url`.

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key == name), "")

    @property
    def content_type(self) -> str:
        """In lower case, whichever the server wrote it in."""
        return self.header("content-type").lower()

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Page(NamedTuple):
    """A response with its body at hand."""

    response: Response
    body: bytes
