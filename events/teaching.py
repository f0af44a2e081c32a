"""A job that a person has shown in a browser, and what the prober makes of one that writes."""

from typing import Literal

from webmorph.events.actions import Hazard
from webmorph.events.base import Event, Json, Value
from webmorph.events.browser import Action, Click, Commit, Fill, Follow, Press, Select, Target, WidgetInput
from webmorph.events.extractor import Field
from webmorph.events.program import UrlRule

QUERY = "query"  # An input of this name takes a search's words.


class Given(Value, frozen=True):
    """A field that the person set."""

    field: WidgetInput  # Under the name of its input. Without a name, the value is part of the tool.
    schema: Json
    key: str = ""  # Its `name` attribute.
    other: str = ""  # Another value to try.


class Move(Value, frozen=True):
    """One step, with the value that the person gave."""

    action: Fill | Select | Click | Follow | Press | Commit
    page: str  # Where it was made.
    risk: Literal["read"] | Hazard = "read"  # Of the control's widget, as the scanner judged it.
    given: Given | None = None
    link: str = ""  # Where it leads, if it is a link.
    first: Target | None = None  # If it is in a row, the like of it in the first row.

    @property
    def input(self) -> str:
        return self.given.field.name if self.given else ""


class Demonstration(Value, frozen=True):
    """It ends in a `Commit`, or on the page `end` with `rows` or else a thing's `fields` and `text`."""

    start: str
    moves: tuple[Move, ...] = ()
    end: str = ""
    name: str = ""
    rows: str = ""  # A selector, as is `text`.
    fields: tuple[Field, ...] = ()
    text: str = ""

    @property
    def writes(self) -> bool:
        return any(isinstance(move.action, Commit) for move in self.moves)


class DemonstrationKept(Event, frozen=True, kw_only=True, tag="demonstration.kept"):
    """Finished or not. It belongs to no run, so it is safe even while another holds the site."""

    demonstration: Demonstration


class DemonstrationGiven(Event, frozen=True, kw_only=True, tag="demonstration.given"):
    """It commits with the start of a run that crawls nothing, and adds one capability to the site's."""

    demonstration: Demonstration


class ActionShown(Event, frozen=True, kw_only=True, tag="action.shown"):
    """The steps before its `Commit` were repeated, and that step's controls found."""

    name: str
    risk: Hazard
    pages: tuple[str, ...]  # The one that it was shown on is first.
    accepts: UrlRule | None  # As in `Sighted`.
    actions: tuple[Action, ...]
    inputs: tuple[Given, ...]
    example: Json  # Of the inputs that the steps before the `Commit` take.
