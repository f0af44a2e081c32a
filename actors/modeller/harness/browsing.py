"""The model's steps in a page. It can name only controls that the scanner found, and operate only those that read."""

from typing import NamedTuple

from webmorph.actors.modeller.harness.acts import BrowserAct
from webmorph.actors.modeller.harness.guards import check_no_credential, forbidden, invalid
from webmorph.events.base import Entry, Json
from webmorph.events.browser import (
    Action,
    Click,
    Errand,
    Fill,
    Navigate,
    OnlyRead,
    Press,
    Select,
    Snapshot,
    Target,
    Widget,
    WidgetInput,
)
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.harness import BrowsingDone, ModelEngaged
from webmorph.events.outline import Option
from webmorph.projections.page.secrets.names import is_secret

_Step = Click | Fill | Select | Press

MOST_STEPS = 8  # Each errand repeats all that came before it.
_MOST_OPTIONS = 20
_CHOICES = ("select", "radio", "checkbox")


class _Control(NamedTuple):
    widget: Widget
    target: Target
    field: WidgetInput | None = None

    @property
    def objection(self) -> str:
        if self.widget.purpose == "consent":
            return "It gives or refuses consent."
        if self.field and is_secret(self.field.name):
            return "It takes a secret."
        return "" if self.widget.risk == "read" else f"It is not known to only read: its risk is {self.widget.risk}."

    @property
    def actions(self) -> tuple[str, ...]:
        return ("click",) if self.field is None else ("select",) if self.field.type in _CHOICES else ("fill", "press")


def opening(url: str) -> Errand:
    return Errand((Navigate(url),), observe=True)


class Browsing:
    def __init__(self) -> None:
        self._done: BrowsingDone | None = None
        self.position = 0
        # All that each menu has offered: a step may remove its own menu, or refill another.
        self.options: dict[Target, tuple[Option, ...]] = {}

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case ModelEngaged():
                self._done = None
            case BrowsingDone(snapshot=snapshot) as done:
                self._done, self.position = done, entry.position
                for field in (field for widget in snapshot.widgets for field in widget.inputs):
                    known = self.options.get(field.target, ())
                    self.options[field.target] = tuple(dict.fromkeys((*known, *field.options)))

    @property
    def _latest(self) -> BrowsingDone:
        if self._done is None:
            raise invalid("No page is open. Use browser_open first.")
        return self._done

    @property
    def snapshot(self) -> Snapshot:
        return self._latest.snapshot

    @property
    def url(self) -> str:
        """The one that was opened."""
        return next(action.url for action in self._latest.errand.actions if isinstance(action, Navigate))

    @property
    def steps(self) -> list[_Step]:
        return [each for each in self._latest.errand.actions if isinstance(each, _Step)]

    def errand_for(self, act: BrowserAct) -> Errand:
        control = self._controls().get(act.control)
        if control is None:
            raise CallError(
                ErrorCode.LOCATOR_MISSING, "The open page has no control of that id. Use one that it listed."
            )
        if control.objection:
            raise forbidden(f"That control may not be operated. {control.objection}")
        if act.action not in control.actions:
            raise invalid(f"That control takes {' or '.join(control.actions)}.")
        if len(self.steps) >= MOST_STEPS:
            raise invalid(f"A sequence has at most {MOST_STEPS} steps. Start another with browser_open.")
        return Errand((Navigate(self.url), OnlyRead(), *self.steps, _action(act, control)), observe=True)

    def _controls(self) -> dict[str, _Control]:
        controls: dict[str, _Control] = {}
        for number, widget in enumerate(self.snapshot.widgets, start=1):
            name = f"{number}:{widget.name}"
            controls |= {f"{name}.{field.name}": _Control(widget, field.target, field) for field in widget.inputs}
            controls |= {name: _Control(widget, widget.button)} if widget.button else {}
        return controls

    def report(self) -> Json:
        steps = (f"{number}: {_told(step)}" for number, step in enumerate(self.steps, start=1))
        requests = (
            f"{each.request.method} {each.request.url} -> {each.response.status or 'refused'} "
            f"{each.response.content_type.partition(';')[0]}".strip()
            for each in self.snapshot.traffic
        )
        controls = [_described(name, control) for name, control in self._controls().items()]
        return {"steps": list(steps), "requests_caused": list(requests), "controls": controls}


def _told(step: _Step) -> str:
    value = f" with {step.value}" if isinstance(step, Fill | Select) else ""
    return f"{type(step).__name__.lower()} {step.target.fingerprint.name}{value}"


def _described(name: str, control: _Control) -> Json:
    described: Json = {"id": name, "label": control.target.fingerprint.name or control.widget.description}
    if control.objection:
        return described | {"forbidden": control.objection}
    options = [option.label for option in control.field.options[:_MOST_OPTIONS]] if control.field else []
    return described | {"takes": " or ".join(control.actions)} | ({"options": options} if options else {})


def _action(act: BrowserAct, control: _Control) -> Action:
    match act.action:
        case "click":
            return Click(control.target)
        case "press":
            return Press(control.target)
        case "fill":
            check_no_credential("", act.value)
            return Fill(control.target, value=act.value)
        case "select":
            options = control.field.options if control.field else ()
            return Select(control.target, value=option_for(act.value, options).value if options else "")


def option_for(text: str, options: tuple[Option, ...]) -> Option:
    if found := next((option for option in options if text in (option.label, option.value)), None):
        return found
    raise invalid(f"{text!r} is none of that control's options. If an earlier choice fills it, make that one first.")
