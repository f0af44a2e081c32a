"""Tools that write. They run in a browser, so that the page's own validation and scripts have their say."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.tools import NEEDS_BROWSER, TIMEOUT, Made
from webmorph.events.actions import Hazard, Sighted
from webmorph.events.base import Json, Positions
from webmorph.events.browser import Action, Commit, Fill, Select, Widget, WidgetInput, commits_in
from webmorph.events.errors import ErrorCode
from webmorph.events.extractor import Outcome
from webmorph.events.program import Binding, Browse, CallerUrl, Extract, Program, Route
from webmorph.events.teaching import ActionShown
from webmorph.events.tool import OWN_INPUTS, Tool, Trials
from webmorph.events.urls import authority_of
from webmorph.projections.page.text.instructions import holds_instructions, without_instructions
from webmorph.projections.page.text.words import free_name

_RANK = 10_000  # After every tool that reads.
_HAZARDS: tuple[Hazard, ...] = ("write", "sensitive", "destructive")
_LONGEST_TEXT = 10_000
_KEPT_KEYWORDS = ("minimum", "maximum", "minLength", "maxLength")
_WARNING = (
    "It changes the site, so the person is asked to confirm each call. It returns what the page then showed: read "
    "`notices` and `content` to learn whether the site accepted it. Do not call it again to check."
)
_TEXT = {"type": "string"}
_OUTCOME = {"title": _TEXT, "url": _TEXT, "notices": {"type": "array", "items": _TEXT}, "content": _TEXT}


class _Form(NamedTuple):
    """What an action's caller fills in."""

    fields: Mapping[str, WidgetInput]  # By input, as are the schemas.
    scanned: Mapping[str, Json]
    required: Sequence[str]
    example: Json  # It need hold only the inputs that the steps before the commit take.


def sighted_tool(action: Sighted, widget: Widget) -> Made:
    fields: dict[str, WidgetInput] = {}
    for each in (each for each in widget.inputs if not holds_instructions(each.name.replace("_", " "))):
        fields[free_name(each.name, {"url", *OWN_INPUTS, *fields})] = each
    scanned = {name: widget.schema["properties"][each.name] for name, each in fields.items()}
    is_menu = widget.kind == "menu"
    required = [name for name, each in fields.items() if is_menu or each.name in widget.schema.get("required", ())]
    required = [name for name in required if is_menu or name in action.schema["required"] or not action.fields]
    risk = max((action.risk, "write" if widget.risk == "read" else widget.risk), key=_HAZARDS.index)
    steps, form = (_commit(action, widget, fields),), _Form(fields, scanned, required, {})
    return _tool(replace(action, risk=risk), action.label, steps, form, action.evidence)


def shown_tool(shown: ActionShown, evidence: Positions) -> Made:
    """It needs every value that the person gave."""
    fields = {each.field.name: each.field for each in shown.inputs}
    form = _Form(fields, {each.field.name: each.schema for each in shown.inputs}, list(fields), shown.example)
    label = without_instructions(commits_in(shown.actions)[0].target.fingerprint.name)
    return _tool(shown, label, shown.actions, form, evidence)


def _tool(
    action: Sighted | ActionShown, label: str, steps: tuple[Action, ...], form: _Form, evidence: Positions
) -> Made:
    """`steps` have a `Commit` among them."""
    url, required, example = action.pages[0], form.required, form.example
    properties = {name: _property(field, form.scanned[name]) for name, field in form.fields.items()}
    bindings = tuple(Binding(name, _options(field)) for name, field in form.fields.items())
    page = Browse("page", CallerUrl("url", action.accepts) if action.accepts else url, actions=steps)
    if action.accepts:
        properties = {"url": schemas.url_input("The `url` of the thing to act on.", action.pages[:2])} | properties
        required, bindings, example = ["url", *required], (Binding("url"), *bindings), example | {"url": url}
    where = "on one thing's page" if action.accepts else f"at {url}"
    tool = Tool(
        name=action.name,
        description=f"Use {schemas.quoted(label or action.name)} on {authority_of(url)[0]}, {where}. {_WARNING}",
        transport="browser",
        effect=action.risk,
        input_schema=schemas.inputs(properties, required),
        output_schema={"type": "object", "properties": _OUTCOME, "required": list(_OUTCOME)},
        program=Program((Route((page, Extract("result", page.name, Outcome())), bindings),)),
        timeout=2 * TIMEOUT,
        errors=tuple(ErrorCode),
        examples=(),
        rank=_RANK,
        preconditions=(*NEEDS_BROWSER, "The operator has approved it, and a person confirms the call."),
        evidence=evidence,
    )
    return tool, Trials(example, {})


def _commit(action: Sighted, widget: Widget, inputs: dict[str, WidgetInput]) -> Commit:
    fields = tuple(
        (Select if each.type in ("select", "radio", "checkbox") else Fill)(each.target, name)
        for name, each in inputs.items()
    )
    if widget.button:
        return Commit(widget.button, "click", fields, action.destination)
    return Commit(widget.inputs[0].target, "change" if widget.kind == "menu" else "enter", fields, action.destination)


def _options(field: WidgetInput) -> tuple[tuple[str, str], ...]:
    """None for a lone box, which takes true or false."""
    if field.is_lone_box:
        return ()
    labelled = {option.label or option.value: option.value for option in reversed(field.options) if option.value}
    return tuple((label, value) for label, value in reversed(labelled.items()) if not holds_instructions(label))


def _property(field: WidgetInput, scanned: Json) -> Json:
    """A pattern is left to the page, whose dialect it is written in."""
    said = without_instructions(str(scanned.get("description", "")))
    description = f"The site says: {schemas.quoted(said)}" if said else ""
    description = f"As YYYY-MM-DD. {description}".strip() if field.type == "date" else description
    if labels := [label for label, _ in _options(field)]:
        return {"type": "string", "enum": labels, "description": description}
    kind = scanned.get("type") if scanned.get("type") in ("boolean", "number", "integer") else "string"
    limits = {key: scanned[key] for key in _KEPT_KEYWORDS if type(scanned.get(key)) in (int, float)}
    return {
        "type": kind,
        **({"maxLength": _LONGEST_TEXT} if kind == "string" else {}),
        **limits,
        "description": description,
    }
