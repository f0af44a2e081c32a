"""The controls of a form: which they are, what they are called, and what they send."""

from itertools import takewhile

from webmorph.events.outline import Control, Option
from webmorph.projections.page.markup.dom import CONTROLS, Document, Node
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.text.words import shorten, tidy, vocabulary

_MOST_OPTIONS = 300
BUTTON_TYPES = vocabulary("submit image button reset")
_INPUT_TYPES = BUTTON_TYPES | vocabulary(
    "checkbox color date datetime-local email file hidden month number password radio range search tel time url week"
)


def controls_of(form: Node, document: Document) -> list[Node]:
    """Those that a browser ties to it, disabled ones too."""
    inside = [node for part in _parts_of(form) for node in part.find_all(*CONTROLS) if not node.get("form")]
    name = form.get("id")
    return inside + [node for node in (document.select("[form]") if name else []) if node.get("form") == name]


def _parts_of(form: Node) -> list[Node]:
    """The parser empties a form that was opened between a table's rows or cells, and its controls come after it."""
    if form.elements or not form.parent or form.parent.tag not in ("table", "tbody", "tr"):
        return [form]
    later = (node for sibling in form.following() for node in sibling.walk())
    return [node for node in takewhile(lambda node: node.tag != "form", later) if node.tag in CONTROLS]


def type_of(node: Node) -> str:
    declared = node.get("type").strip().lower()
    if node.tag == "button":
        return declared if declared in ("button", "reset") else "submit"
    if node.tag == "input":
        return declared if declared in _INPUT_TYPES else "text"
    return node.tag


def caption_of(button: Node) -> str:
    shown = (button.get("alt") or button.get("value")) if button.tag == "input" else ""
    return tidy(shown) or button.accessible_name


def read_controls(nodes: list[Node], labels: dict[str, str]) -> list[Control]:
    """`labels` has the text of each `<label>`, by the id that it is for."""
    fields = [node for node in nodes if node.get("name") and type_of(node) not in BUTTON_TYPES]
    return [_read_control(group, labels) for group in group_by(fields, _control_key)]


def _control_key(node: Node) -> object:
    return node.get("name") if type_of(node) in ("radio", "checkbox") else node


def label_of(node: Node, labels: dict[str, str]) -> str:
    wrapper = node.closest("label")
    named = (labels.get(node.get("id") or "\0"), wrapper and wrapper.text, node.get("aria-label"))
    return shorten(tidy(next(filter(None, named), "") or node.get("placeholder") or node.get("title")), 80).rstrip(": ")


def _read_control(group: list[Node], labels: dict[str, str]) -> Control:
    node = group[0]
    name, kind, label = node.get("name"), type_of(node), label_of(node, labels)
    options: list[Option] = []
    default: str | None = node.text if kind == "textarea" else node.get("value")
    if kind == "select":
        choices = [option for option in node.find_all("option") if "disabled" not in option.attributes]
        options = [Option(option_value(option), shorten(option.text, 80)) for option in choices]
        chosen = [option for option in choices if "selected" in option.attributes]
        first = chosen or ([] if "multiple" in node.attributes else choices)
        default = option_value(first[0]) if first else None
    elif kind in ("radio", "checkbox"):
        options = [Option(box.get("value") or "on", label_of(box, labels)) for box in group]
        default = next((box.get("value") or "on" for box in group if "checked" in box.attributes), None)
        if len(group) > 1:
            fieldset = node.closest("fieldset")
            label = next((legend.text for legend in fieldset.find_all("legend")), "") if fieldset else ""
    secret = kind == "password" or is_secret(name)
    required = "required" in node.attributes
    ticked = [box.get("value") or "on" for box in group if kind == "checkbox" and "checked" in box.attributes]
    default = None if secret else default
    return Control(name, kind, label, default, tuple(options[:_MOST_OPTIONS]), required, secret, tuple(ticked[1:]))


def option_value(option: Node) -> str:
    return option.get("value") if "value" in option.attributes else option.text
