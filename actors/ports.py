"""All that an actor can reach. The runtime supplies these: live, or from a recording."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from http.cookiejar import CookieJar
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from webmorph.events.base import Json
from webmorph.events.browser import Errand, Exchange, Snapshot, Widget
from webmorph.events.dialogue import Prompt, Reply
from webmorph.events.http import Page, Request, Response
from webmorph.events.program import Route
from webmorph.events.tool import Tool

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Web(Protocol):
    async def fetch(self, request: Request, cookies: CookieJar | None = None) -> Page:
        """Send a request under the policy and follow its redirects. Without a jar, no cookie outlives the call.

        Raises `CallError` if it is refused or gets no usable answer. An error status is an answer.
        """


class Archive(Protocol):
    async def load(self, response: Response) -> Page:
        """The page behind a response that the log holds."""


class Reader(Protocol):
    async def __call__(self, function: Callable[[*_Arguments], _Result], /, *arguments: *_Arguments) -> _Result:
        """Run a pure, module-level function away from the event loop. Raises `CallError` if it takes too long."""


class Called(NamedTuple):
    result: Json
    seconds: float  # The site's time, without our own waiting.
    untrimmed: Json  # All `items` of the page, or the whole detail, before our own inputs or the bound cut it.
    is_mute: bool = False  # The list is empty, and the site does not say so. Scripts may now be what fills it.
    unread: Sequence[str] = ()  # As in `Rows`.


class Fetched(NamedTuple):
    route: Route
    pages: dict[str, Page]  # By step.


class Caller(Protocol):
    async def call(self, tool: Tool, arguments: Json) -> Called:
        """Run a tool as it would be served. Raises `CallError`."""


class Tools(Caller, Protocol):
    async def fetch(self, tool: Tool, arguments: Json) -> Fetched:
        """Make a call's requests, and read nothing from their answers but a form's tokens. Raises `CallError`."""


class Scene(NamedTuple):
    """A page once it has settled after an action."""

    page: Page  # Its URL and status, and its DOM as UTF-8 HTML, with open shadow roots and same-origin frames in place.
    traffic: Sequence[tuple[Request, Page]] = ()  # What its scripts fetched since the scene before, in order of asking.
    widgets: Sequence[Widget] = ()

    @property
    def snapshot(self) -> Snapshot:
        traffic = tuple(Exchange(request, page.response) for request, page in self.traffic)
        return Snapshot(self.page.response, traffic, tuple(self.widgets))


class Browser(Protocol):
    async def run(self, errand: Errand) -> Sequence[Scene]:
        """Under the same policy as `Web`. Raises `CallError`, and `NoBrowserError` if this machine has none."""


class Model(Protocol):
    async def reply(self, prompt: Prompt) -> Reply:
        """A language model's next turn. What it says is a proposal, for code to verify. Raises `CallError`."""


@dataclass(frozen=True)
class Ports:
    """Discovery must reach its result if the browser or the model fails, and say what it missed for that."""

    web: Web
    archive: Archive
    read: Reader
    tools: Tools
    browser: Browser
    model: Model
