"""What a tool does, as data. No step holds code."""

from typing import Literal, TypeAlias

from webmorph.events.base import Pairs, Value
from webmorph.events.browser import Action, Click, Scroll
from webmorph.events.extractor import Extractor
from webmorph.events.http import Method
from webmorph.events.workflow import Workflow

FIRST_HIT = "first_hit"  # The step that finds a thing for the next, in place of a caller.

Spelling: TypeAlias = Literal["as_is", "slug", "underscores"]
# How a call gets to a later page: by its `link`; by that after it has sent the inputs again, if the site keeps them for
# its visitor; or by a `walk` from the first. Where that is `unknown`, a link is trusted if it repeats the inputs.
Resuming: TypeAlias = Literal["link", "resubmit", "walk", "unknown"]


class UrlRule(Value, frozen=True):
    """The URLs that a caller may hand to a tool.

    In a template, `{n}` stands for digits, `{}` for any one segment or value, and `{...}` for the rest of the path.
    """

    templates: tuple[str, ...]
    keys: tuple[str, ...] = ()  # Query parameters that may be there besides the template's.


class Binding(Value, frozen=True):
    """How an input is written for the site: as its option's value, or else in `spelling`."""

    input: str
    options: Pairs = ()  # (label, value)
    spelling: Spelling = "as_is"


class Constant(Value, frozen=True, tag="constant"):
    key: str
    value: str


class FromInput(Value, frozen=True, tag="input"):
    """Sent only when the input is given, and then in place of constants of the same keys."""

    key: str
    input: str
    companions: Pairs = ()
    delimiter: str | None = None  # As in `Parameter`.


class FromStep(Value, frozen=True, tag="step"):
    """The value of this key in an earlier step's result. The key "" stands for all that it has."""

    key: str
    step: str


class CallerUrl(Value, frozen=True):
    input: str
    accepts: UrlRule
    # Request this instead. `{}` is the name of the URL's one thing, `{2}` its second segment, and `{page}` its stem.
    becomes: str = ""


class Http(Value, frozen=True, tag="http"):
    name: str
    url: str | CallerUrl  # `{name}` is the place of an input.
    method: Method = "GET"
    parameters: tuple[Constant | FromInput | FromStep, ...] = ()
    headers: Pairs = ()
    body: str = ""  # JSON.
    credential: str = ""
    encodings: Pairs = ()  # As in `Endpoint`.


class Browse(Http, frozen=True, tag="browse"):
    """Navigates a fresh page to the URL, and then acts. One step, because an open page cannot outlive it."""

    actions: tuple[Action, ...] = ()


class Open(Http, frozen=True, tag="open"):
    """Asks for any URL on the origins that it accepts, and opens that in a browser if only scripts draw it."""

    avoids: tuple[str, ...] = ()  # Addresses that the site's own links and forms use to change something.


class Extract(Value, frozen=True, tag="extract"):
    name: str
    page: str  # The name of an earlier step.
    extractor: Extractor
    onto: str = ""  # An earlier result that this one adds to.
    optional: bool = False  # A thing may have no such page.


Step: TypeAlias = Http | Browse | Open | Extract


class Turn(Value, frozen=True):
    """What brings a list's next records in a browser, where no link does."""

    action: Click | Scroll
    accumulates: bool  # The earlier ones stay.


class Route(Value, frozen=True):
    """Steps whose last result is the answer."""

    steps: tuple[Step, ...]
    bindings: tuple[Binding, ...] = ()  # One for each input that this route can honour.
    when: str = ""  # Taken when this input is given; the route without one is the default.
    pages: UrlRule | None = None  # Where a cursor may lead.
    follows_next: bool = True
    turn: Turn | None = None
    resuming: Resuming = "link"
    things: UrlRule | None = None  # A search that redirects to such a page has that one hit.


class Translation(Value, frozen=True):
    """The routes for another of the site's languages."""

    language: str
    routes: tuple[Route, ...]


class Program(Value, frozen=True):
    routes: tuple[Route, ...]
    translations: tuple[Translation, ...] = ()
    language_input: str = ""  # It chooses a translation. Without it, the URL or cursor that is given does.
    identifiers: tuple[str, ...] = ()  # Fields that say which thing an item is, besides its `title` and `url`.
    lost: tuple[str, ...] = ()  # Fields that the site has stopped showing. Callers know them, so they stay, as null.
    workflow: Workflow | None = None  # In place of any route.
