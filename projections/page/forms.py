"""Reading forms: their controls, what they are for, and whether submitting them changes anything."""

import re

from webmorph.events.outline import TEXT_TYPES, Control, Form, FormKind, Option
from webmorph.events.urls import path_of, without_query
from webmorph.projections.page.decoding import accepted_encoding
from webmorph.projections.page.dom import Document, Node
from webmorph.projections.page.risk import acting_part, starts_with_verb
from webmorph.projections.page.secrets import is_secret
from webmorph.projections.page.slots import group_by
from webmorph.projections.page.words import shorten, tidy, vocabulary, words_of

MAX_OPTIONS = 300
_SEARCH = re.compile(r"search|\bfind\b|query|keyword|such[e]?|recherch|busca|búsqueda|cerca|zoek|поиск|検索|搜索", re.I)
_QUERY_NAMES = vocabulary("q s k kw qs query term terms text words")
_PERSONAL = re.compile(r"e-?mail|passw|phone|card.?n|newsletter|subscri|captcha|coupon|quantity|\bqty\b", re.I)
_WRITING_TYPES = vocabulary("password email file tel textarea")
_BUTTON_TYPES = vocabulary("submit image button reset")


def read_forms(document: Document) -> list[Form]:
    """One for each `<form>`, in document order."""
    labels = {label.get("for"): label.text for label in document.select("label[for]")}
    return [_read_form(form, document, labels) for form in document.select("form")]


def _read_form(form: Node, document: Document, labels: dict[str, str]) -> Form:
    nodes = [node for node in _controls_of(form, document) if "disabled" not in node.attributes]
    buttons = [node for node in nodes if _type_of(node) in ("submit", "image")]
    fields = [node for node in nodes if node.get("name") and _type_of(node) not in _BUTTON_TYPES]
    controls = [_read_control(group, labels) for group in group_by(fields, _control_key)]
    label = ""
    if buttons:
        # Pressing Enter submits with the first button, and sends its name.
        label = tidy(buttons[0].get("value") if buttons[0].tag == "input" else "") or buttons[0].accessible_name
        if buttons[0].get("name"):
            controls.append(Control(buttons[0].get("name"), "submit", default=buttons[0].get("value")))
    posts = form.get("method").strip().lower() == "post"
    action = document.resolve(form.get("action")) if form.get("action").strip() else document.url
    target = (action if posts else without_query(action)) if action else ""
    kind, query = _classify(form, nodes, controls, label, target)
    reads = bool(target) and (kind == "search" or (kind == "filter" and not posts))
    return Form(
        action=target,
        method="POST" if posts else "GET",
        label=shorten(label, 60),
        controls=tuple(controls),
        kind=kind,
        risk="read" if reads else "write",
        query=query,
        encoding=accepted_encoding(form.get("accept-charset")),
    )


def _controls_of(form: Node, document: Document) -> list[Node]:
    # The parser empties a form that was opened between table rows, though browsers still tie the controls to it.
    stranded = not form.elements and form.parent and form.parent.tag in ("table", "tbody", "tr")
    scope = form.parent if stranded and form.parent else form
    inside = [node for node in scope.find_all("input", "select", "textarea", "button") if not node.get("form")]
    name = form.get("id")
    return inside + [node for node in (document.select("[form]") if name else []) if node.get("form") == name]


def _type_of(node: Node) -> str:
    if node.tag in ("select", "textarea"):
        return node.tag
    return node.get("type").strip().lower() or ("submit" if node.tag == "button" else "text")


def _control_key(node: Node) -> object:
    return node.get("name") if _type_of(node) in ("radio", "checkbox") else node


def _label_of(node: Node, labels: dict[str, str]) -> str:
    wrapper = node.closest("label")
    named = (labels.get(node.get("id") or "\0"), wrapper and wrapper.text, node.get("aria-label"))
    return shorten(tidy(next(filter(None, named), "") or node.get("placeholder") or node.get("title")), 80).rstrip(": ")


def _read_control(group: list[Node], labels: dict[str, str]) -> Control:
    node = group[0]
    name, kind, label = node.get("name"), _type_of(node), _label_of(node, labels)
    options: list[Option] = []
    default: str | None = node.text if kind == "textarea" else node.get("value")
    if kind == "select":
        choices = [option for option in node.find_all("option") if "disabled" not in option.attributes]
        options = [Option(_option_value(option), shorten(option.text, 80)) for option in choices]
        chosen = [option for option in choices if "selected" in option.attributes]
        first = chosen or ([] if "multiple" in node.attributes else choices)
        default = _option_value(first[0]) if first else None
    elif kind in ("radio", "checkbox"):
        options = [Option(box.get("value") or "on", _label_of(box, labels)) for box in group]
        default = next((box.get("value") or "on" for box in group if "checked" in box.attributes), None)
        if len(group) > 1:
            fieldset = node.closest("fieldset")
            label = next((legend.text for legend in fieldset.find_all("legend")), "") if fieldset else ""
    secret = kind == "password" or is_secret(name)
    required = "required" in node.attributes
    return Control(name, kind, label, None if secret else default, tuple(options[:MAX_OPTIONS]), required, secret)


def _option_value(option: Node) -> str:
    return option.get("value") if "value" in option.attributes else option.text


def _classify(form: Node, nodes: list[Node], controls: list[Control], label: str, action: str) -> tuple[FormKind, str]:
    types = {_type_of(node) for node in nodes}
    if "password" in types:
        return "login", ""
    fillable = [control for control in controls if control.type not in ("hidden", "submit")]
    boxes = [control for control in fillable if control.type in TEXT_TYPES]
    commands = "&".join(f"{control.name}={control.default}" for control in controls if control.type == "hidden")
    if (
        not fillable
        or types & _WRITING_TYPES
        or starts_with_verb(label)
        or acting_part(f"http://site{path_of(action)}?{commands.replace('=None', '=')}")
        or any(_PERSONAL.search(f"{box.name} {box.label}") for box in fillable if not _is_search_box(box))
    ):
        return "other", ""
    if box := next(filter(_is_search_box, boxes), None):
        return "search", box.name
    around = " ".join([form.get("role"), *form.markup_words, form.get("name"), label, path_of(action)])
    if boxes and _SEARCH.search(around):
        return "search", boxes[0].name
    return "filter", ""


def _is_search_box(control: Control) -> bool:
    if control.type not in TEXT_TYPES:
        return False
    named = "".join(words_of(control.name)) in _QUERY_NAMES
    return control.type == "search" or named or bool(_SEARCH.search(f"{control.name} {control.label}"))
