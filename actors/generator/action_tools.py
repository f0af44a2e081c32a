"""Tools that write. They run in a browser, so that the page's own validation and scripts have their say."""

import json
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.tools import NEEDS_BROWSER, TIMEOUT, Made
from webmorph.events.actions import Hazard, Sighted
from webmorph.events.base import Json, Positions
from webmorph.events.browser import Commit, Fill, Select, Widget, WidgetInput, commits_in
from webmorph.events.errors import ErrorCode
from webmorph.events.extractor import Outcome
from webmorph.events.program import Binding, Browse, CallerUrl, Extract, Program, Route
from webmorph.events.teaching import ActionShown
from webmorph.events.tool import OWN_INPUTS, Tool, Trials
from webmorph.events.urls import authority_of
from webmorph.projections.page.text.instructions import holds_instructions, without_instructions
from webmorph.projections.page.text.words import free_name

RANK = 10_000  # After every tool that reads.
_HAZARDS: tuple[Hazard, ...] = ("write", "sensitive", "destructive")
_LONGEST_TEXT = 10_000
_KEPT_KEYWORDS = ("minimum", "maximum", "minLength", "maxLength")
_WARNING = (
    "It changes the site, so the person is asked to confirm each call. It returns what the page then showed: read "
    "`notices` and `content` to learn whether the site accepted it. Do not call it again to check."
)
_TEXT = {"type": "string"}
_OUTCOME = {"title": _TEXT, "url": _TEXT, "notices": {"type": "array", "items": _TEXT}, "content": _TEXT}


def action_tool(
    name: str,
    summary: str,
    risk: Hazard,
    inputs: Json,
    page: Browse,
    bindings: Sequence[Binding],
    example: Json,
    evidence: Positions,
) -> Made:
    """`page` has a `Commit` among its actions. `example` need hold only the inputs that the steps before that take."""
    tool = Tool(
        name=name,
        description=f"{summary} {_WARNING}",
        transport="browser",
        effect=risk,
        input_schema=inputs,
        output_schema={"type": "object", "properties": _OUTCOME, "required": list(_OUTCOME)},
        program=Program((Route((page, Extract("result", page.name, Outcome())), tuple(bindings)),)),
        timeout=2 * TIMEOUT,
        errors=tuple(ErrorCode),
        examples=(),
        rank=RANK,
        preconditions=(*NEEDS_BROWSER, "The operator has approved it, and a person confirms the call."),
        evidence=evidence,
    )
    return tool, Trials(example, {})


def tool_for(action: Sighted, widget: Widget) -> Made:
    inputs: dict[str, WidgetInput] = {}
    for each in (each for each in widget.inputs if not holds_instructions(each.name.replace("_", " "))):
        inputs[free_name(each.name, {"url", *OWN_INPUTS, *inputs})] = each
    properties = {name: _property(each, widget.schema["properties"][each.name]) for name, each in inputs.items()}
    is_menu = widget.kind == "menu"
    required = [name for name, each in inputs.items() if is_menu or each.name in widget.schema.get("required", ())]
    required = [name for name in required if is_menu or name in action.schema["required"] or not action.fields]
    bindings = [Binding(name, _options(each)) for name, each in inputs.items()]
    page = Browse("page", action.pages[0], actions=(_commit(action, widget, inputs),))
    example: Json = {}
    if action.accepts:
        properties = {"url": _url_property(action.pages)} | properties
        page, example = replace(page, url=CallerUrl("url", action.accepts)), {"url": action.pages[0]}
        required, bindings = ["url", *required], [Binding("url"), *bindings]
    where = "on one thing's page" if action.accepts else f"at {action.pages[0]}"
    label = json.dumps(action.label or action.name, ensure_ascii=False)
    summary = f"Use {label} on {authority_of(action.pages[0])[0]}, {where}."
    risk = max((action.risk, "write" if widget.risk == "read" else widget.risk), key=_HAZARDS.index)
    return action_tool(
        action.name, summary, risk, schemas.inputs(properties, required), page, bindings, example, action.evidence
    )


def shown_tool(shown: ActionShown, evidence: Positions) -> Made:
    """It needs every value that the person gave."""
    fields = {each.field.name: each for each in shown.inputs}
    properties = {name: _property(each.field, each.schema) for name, each in fields.items()}
    bindings = [Binding(name, _options(each.field)) for name, each in fields.items()]
    page, example = Browse("page", shown.pages[0], actions=shown.actions), shown.example
    if shown.accepts:
        properties, bindings = {"url": _url_property(shown.pages)} | properties, [Binding("url"), *bindings]
        page, example = replace(page, url=CallerUrl("url", shown.accepts)), example | {"url": shown.pages[0]}
    where = "on one thing's page" if shown.accepts else f"at {shown.pages[0]}"
    label = without_instructions(commits_in(shown.actions)[0].target.fingerprint.name) or shown.name
    summary = f"Use {json.dumps(label, ensure_ascii=False)} on {authority_of(shown.pages[0])[0]}, {where}."
    inputs = schemas.inputs(properties, list(properties))
    return action_tool(shown.name, summary, shown.risk, inputs, page, bindings, example, evidence)


def _url_property(pages: Sequence[str]) -> Json:
    url = {"type": "string", "maxLength": schemas.MAX_URL_INPUT_LENGTH, "examples": list(pages[:2])}
    return url | {"description": "The `url` of the thing to act on."}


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
    if field.type == "checkbox" and len(field.options) < 2:
        return ()
    labelled = {option.label or option.value: option.value for option in reversed(field.options) if option.value}
    return tuple((label, value) for label, value in reversed(labelled.items()) if not holds_instructions(label))


def _property(field: WidgetInput, scanned: Json) -> Json:
    """A pattern is left to the page, whose dialect it is written in."""
    said = without_instructions(str(scanned.get("description", "")))
    description = f"The site says: {json.dumps(said, ensure_ascii=False)}" if said else ""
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
