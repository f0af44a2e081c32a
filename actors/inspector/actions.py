"""Finding an action's controls in a browser, once the operator wants a tool of it. None is touched."""

from collections.abc import Sequence

from webmorph.actors.ports import Ports
from webmorph.events.actions import ActionMissed, ActionScanned, Sighted
from webmorph.events.base import Event
from webmorph.events.browser import Errand, Navigate, Widget
from webmorph.events.errors import CallError
from webmorph.projections.page.text.words import plain


async def scan_action(action: Sighted, ports: Ports) -> Sequence[Event]:
    reason = (
        "A browser shows no such control on its pages. It may appear only after another step: `webmorph record` it."
    )
    for url in action.pages:
        try:
            scene = (await ports.browser.run(Errand((Navigate(url),), observe=True)))[-1]
        except CallError as error:
            reason = error.failure.message
            continue
        # Of two that fit, neither is surely the one that was listed.
        if len(fitting := [widget for widget in scene.widgets if _is(widget, action)]) == 1:
            return [ActionScanned(action=action, widget=fitting[0])]
    return [ActionMissed(reason=reason)]


def _is(widget: Widget, action: Sighted) -> bool:
    control = widget.button or next((each.target for each in widget.inputs), None)
    if control is None or widget.kind not in ("form", "button", "menu") or widget.purpose == "consent":
        return False
    label = widget.button.fingerprint.name if widget.button else widget.description
    has_label = plain(label) == plain(action.label) or (widget.kind == "form" and not action.label)
    # Scripts may add fields, and the scanner leaves out names that look generated.
    ours, theirs = set(action.fields), set(control.fingerprint.fields)
    return has_label and (ours <= theirs or (bool(theirs) and theirs <= ours))
