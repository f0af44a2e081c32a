"""Forms and controls that write: how they are found, and the record of each use."""

from typing import Literal, TypeAlias

from webmorph.events.base import Event, Json, Positions, Value
from webmorph.events.browser import Widget
from webmorph.events.program import UrlRule
from webmorph.events.tool import Version

Hazard: TypeAlias = Literal["write", "sensitive", "destructive"]
# `shown`: the site answered. `unsent`: nothing reached it. `unknown`: something may have, and no answer was seen.
Ending: TypeAlias = Literal["shown", "unsent", "unknown"]


class Sighted(Value, frozen=True):
    """A form or control that writes, as discovery saw it. It has never been touched."""

    name: str
    label: str
    risk: Hazard
    schema: Json
    clues: tuple[str, ...]  # What says that it writes.
    pages: tuple[str, ...]  # Some that have it.
    accepts: UrlRule | None = None  # Set if each thing's page has its own.
    fields: tuple[str, ...] = ()  # The names of its form's controls.
    destination: str = ""  # As in `Commit`.
    evidence: Positions = ()


class ActionsListed(Event, frozen=True, kw_only=True, tag="actions.listed"):
    actions: tuple[Sighted, ...]


class ActionRequested(Event, frozen=True, kw_only=True, tag="action.requested"):
    """The operator wants a tool of it. It belongs to the run that listed the action."""

    action: Sighted


class ActionScanned(Event, frozen=True, kw_only=True, tag="action.scanned"):
    """A browser found its controls, and touched none."""

    action: Sighted
    widget: Widget


class ActionMissed(Event, frozen=True, kw_only=True, tag="action.missed"):
    reason: str


class ActionBegun(Event, frozen=True, kw_only=True, tag="action.begun"):
    """A person agreed to one call. Logged before anything is sent, so with no ending the outcome is unknown."""

    version: Version
    ticket: str  # Stands for their one answer, and is never taken twice.
    arguments: Json
    asked_by: Literal["mcp", "terminal"]
    within: Version | None = None  # The approved workflow that it is a step of.


class ActionEnded(Event, frozen=True, kw_only=True, tag="action.ended"):
    ticket: str
    ending: Ending
    sent: tuple[str, ...] = ()  # Each request that could write: its method, its URL without a query, and any status.
    failure: str = ""
