"""The forms and controls that write, from pages that were read anyway. Listing them costs the site nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from webmorph.events.actions import Hazard, Sighted
from webmorph.events.base import Json
from webmorph.events.browser import Widget
from webmorph.events.discovery import PageInspected
from webmorph.events.outline import Control, Form
from webmorph.events.program import UrlRule
from webmorph.events.tool import MAX_NAME_LENGTH
from webmorph.events.urls import path_of
from webmorph.projections.page.addresses.risk import hazard_of, is_session_control
from webmorph.projections.page.addresses.templates import fits
from webmorph.projections.page.forms.outcomes import destination_of
from webmorph.projections.page.text.instructions import holds_instructions
from webmorph.projections.page.text.words import free_name, identifier

_MOST_ACTIONS = 40
_MOST_PAGES = 3
_UNSEEN_TYPES = ("hidden", "submit", "file")
_JSON_TYPES = {"number": "number", "range": "number"}
_NEUTRAL = ("", "go", "ok", "submit", "send")


def list_actions(pages: Mapping[int, PageInspected], things: Sequence[UrlRule], taken: Sequence[str]) -> list[Sighted]:
    """`pages` are by position, `things` are the pages that tools read, and `taken` their names."""
    alike: dict[object, list[Sighted]] = defaultdict(list)
    for position, page in sorted(pages.items(), key=lambda pair: (pair[1].visit.depth, pair[1].outline.url)):
        seen = list(_on_page(page))
        counts = Counter(map(_key, seen))
        # One on every row says nothing of which row is meant. The thing's own page has it too.
        for each in (each for each in seen if counts[_key(each)] == 1):
            alike[_key(each)].append(replace(each, evidence=(position,)))
    names, actions = set(taken), []
    for group in list(alike.values())[:_MOST_ACTIONS]:
        name = free_name(group[0].name[: MAX_NAME_LENGTH - 3], names)
        names.add(name)
        actions.append(replace(_merged(group, things), name=name))
    return actions


def _key(action: Sighted) -> object:
    return action.label, action.fields, action.destination


def _merged(group: Sequence[Sighted], things: Sequence[UrlRule]) -> Sighted:
    """One that stands only on the pages of one kind of thing is about that thing."""
    urls = [each.pages[0] for each in group]
    accepts = next((rule for rule in things if all(fits(url, rule) for url in urls)), None)
    first = replace(group[0], pages=tuple(urls[:_MOST_PAGES]), accepts=accepts)
    if accepts is None:
        return first
    properties = {"url": {"type": "string", "description": "The page of the thing."}} | first.schema["properties"]
    return replace(
        first, schema={**first.schema, "properties": properties, "required": ["url", *first.schema["required"]]}
    )


def _on_page(page: PageInspected) -> Iterator[Sighted]:
    url = page.outline.url
    forms = [form for form in page.outline.forms if form.risk == "write" and not form.is_on_rows]
    # With no button and nothing to fill in, it only carries a page's state.
    forms = [form for form in forms if form.label or any(each.type != "hidden" for each in form.controls)]
    widgets = [each for each in page.snapshot.widgets if each.kind in ("button", "menu")] if page.snapshot else []
    found = (
        *(_of_form(form, url) for form in forms if all(control.type != "password" for control in form.controls)),
        *(_of_widget(each, each.risk, url) for each in widgets if each.risk != "read" and each.purpose != "consent"),
    )
    for action in found:
        is_ours_to_leave = is_session_control(action.label, action.destination.partition(" ")[2])
        if action.name and not is_ours_to_leave and not holds_instructions(action.label):
            yield action


def _of_form(form: Form, page: str) -> Sighted:
    shown = [control for control in form.controls if control.type not in _UNSEEN_TYPES and not control.secret]
    inputs: dict[str, Control] = {}
    for control in shown:
        inputs[free_name(identifier(control.label) or identifier(control.name) or "value", {"url", *inputs})] = control
    schema = {
        "type": "object",
        "properties": {name: _property(control) for name, control in inputs.items()},
        "required": [name for name, control in inputs.items() if control.required and not control.default],
    }
    target = path_of(form.action) if form.action else ""
    name = identifier(form.label)
    clues = [f'button "{form.label}"'] * bool(form.label) + [f"a form for {form.method} {target}"] * bool(target)
    clues += sorted({f"{each.type} field" for each in form.controls if each.type in ("textarea", "email", "file")})
    return Sighted(
        name=f"submit_{identifier(target) or 'form'}" if name in _NEUTRAL else name,
        label=form.label,
        risk=hazard_of(
            f"{form.label} {target}", [f"{each.name} {each.label}" for each in form.controls if each.type != "hidden"]
        ),
        schema=schema,
        clues=tuple(clues),
        pages=(page,),
        fields=tuple(sorted({control.name for control in shown})),
        destination=destination_of(form.method, form.action, page) if form.action else "",
    )


def _property(control: Control) -> Json:
    if control.type == "checkbox" and len(control.options) < 2:
        return {"type": "boolean"}
    labels = [option.label or option.value for option in control.options if option.value]
    return {"type": _JSON_TYPES.get(control.type, "string")} | ({"enum": labels} if labels else {})


def _of_widget(widget: Widget, risk: Hazard, page: str) -> Sighted:
    label = widget.button.fingerprint.name if widget.button else widget.description
    name = f"set_{widget.name}" if widget.kind == "menu" else widget.name
    return Sighted(name, label, risk, {"required": []} | widget.schema, widget.evidence, (page,))
