"""What a browser can be asked to do, and the controls that it finds in a page."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from webmorph.events.base import Json, Value
from webmorph.events.http import Request, Response
from webmorph.events.outline import Option


class Locator(Value, frozen=True):
    """For `role`, the value is the role, and the accessible name is the fingerprint's. A `path` is CSS.

    `first` is CSS too. It takes the first of several, whatever that is named.
    """

    by: Literal["test_id", "id", "name", "role", "path", "first"]
    value: str


class Fingerprint(Value, frozen=True):
    tag: str
    role: str
    name: str  # Accessible.
    fields: tuple[str, ...] = ()  # The names of the controls in its form.


class Target(Value, frozen=True):
    """A control. The first locator that finds one element decides, and that element must have the fingerprint."""

    locators: tuple[Locator, ...]  # Most stable first.
    fingerprint: Fingerprint


class WidgetInput(Value, frozen=True):
    name: str  # Its key in the widget's schema.
    type: Literal["search", "text", "number", "date", "select", "radio", "checkbox"]
    target: Target
    options: tuple[Option, ...] = ()

    @property
    def is_lone_box(self) -> bool:
        """Whether it is on or off, and no choice among options."""
        return self.type == "checkbox" and len(self.options) < 2


class Widget(Value, frozen=True):
    """Something in a page that a visitor can operate, as the scanner read it."""

    kind: Literal["form", "search_box", "search_dialog", "menu", "button", "declared", "route"]
    # The last two are a route's.
    purpose: Literal["search", "filter", "more", "next", "consent", "other", "entry", "row"]
    name: str
    description: str
    schema: Json
    risk: Literal["read", "write", "sensitive", "destructive"]
    confidence: float
    evidence: tuple[str, ...]  # The attributes that it was judged by.
    inputs: tuple[WidgetInput, ...] = ()
    button: Target | None = None  # What submits it, opens it, or is all of it.


class Navigate(Value, frozen=True, tag="navigate"):
    url: str


class Fill(Value, frozen=True, tag="fill"):
    """In a program, `input` names where the value comes from, and the step is left out if that is not given."""

    target: Target
    input: str = ""
    value: str = ""


class Select(Value, frozen=True, tag="select"):
    """Chooses, by its value, an option of a menu or a radio group, or ticks a checkbox. `input` is as in `Fill`."""

    target: Target
    input: str = ""
    value: str = ""


class Click(Value, frozen=True, tag="click"):
    target: Target


class Follow(Value, frozen=True, tag="follow"):
    """Clicks what stands for a link. Its label may not tell all, so from then on the page can only read."""

    target: Target


class Press(Value, frozen=True, tag="press"):
    target: Target
    key: Literal["Enter"] = "Enter"


class Scroll(Value, frozen=True, tag="scroll"):
    """To the end of the page, and of its main scrolling part."""


class Invoke(Value, frozen=True, tag="invoke"):
    """Calls a read-only tool that the page declares through WebMCP. The scene's page is then its answer, as JSON.

    In a program, each argument is the name of the input that it comes from.
    """

    tool: str
    arguments: Json


class Wait(Value, frozen=True, tag="wait"):
    """Says what the action before it brings, so that the page need not be given time for anything else.

    It is over when either is there and the DOM and the network are quiet, or else when the page has wholly settled.
    """

    selector: str
    phrases: tuple[str, ...] = ()  # `{n}` stands for a number.


class OnlyRead(Value, frozen=True, tag="only_read"):
    """From here on, not even the page's own scripts may POST. It stands before the steps that a model chose."""


class Commit(Value, frozen=True, tag="commit"):
    """The one step that may write: it fills in `fields`, lets the page validate them, and sends them.

    Every control is found first. Unless a person has agreed to this very call, the errand ends there.
    """

    target: Target
    by: Literal["click", "enter", "change"] = "click"  # `change` is for a control that writes when it is set.
    fields: tuple[Fill | Select, ...] = ()  # One whose `input` is still set has no value, and is only looked for.
    destination: str = ""  # Where its form must go, as `destination_of` writes that.


Action: TypeAlias = Navigate | Fill | Select | Click | Follow | Press | Scroll | Invoke | Wait | OnlyRead | Commit


def commits_in(actions: Iterable[Action]) -> list[Commit]:
    return [action for action in actions if isinstance(action, Commit)]


class Errand(Value, frozen=True):
    """Actions for one page, which is fresh unless a workflow's steps share it. The first is a `Navigate`."""

    actions: tuple[Action, ...]
    observe: bool = False  # Report after every action, with traffic and widgets; otherwise only the last page.


class Exchange(Value, frozen=True):
    request: Request
    response: Response


class Snapshot(Value, frozen=True):
    """A page once it had settled after an action. The response's body is its DOM."""

    response: Response
    traffic: tuple[Exchange, ...] = ()
    widgets: tuple[Widget, ...] = ()

    @property
    def responses(self) -> list[Response]:
        return [self.response, *(exchange.response for exchange in self.traffic)]
