"""Paging by sending the page's own form back, as its "next" button or a script's link would."""

import re
from collections.abc import Iterator, Sequence

from webmorph.events.base import Pairs
from webmorph.events.http import Request
from webmorph.events.urls import encode_pairs, without_query
from webmorph.events.wire import submission
from webmorph.projections.page.addresses.risk import acting_part, is_command
from webmorph.projections.page.forms.controls import BUTTON_TYPES, option_value, type_of
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.decoding import UTF_8, accepted_encoding, url_encoding
from webmorph.projections.page.text.words import words_of

# A script's call that names the control which was used, and perhaps what was asked of it.
_SCRIPTED = re.compile(r"""postback\w*\(\s*(['"])(?P<target>[^'"]+)\1\s*,\s*(['"])(?P<argument>[^'"]*)\3""", re.I)
_ONWARD = re.compile(
    r"\W*(next|older|weiter|nächste|suivant|page suivante|siguiente|successiv|avanti|próxim|volgende|następn|nästa"
    r"|след|далее|次|下一|다음)(?!.*\b(step|question|day|week|month|year|image|slide)\b).{0,30}|[›>→]",
    re.I,
)
_UNSENT = BUTTON_TYPES | {"password", "file"}
_PERSONAL = frozenset({"email", "file", "radio", "tel", "textarea"})


def postback_to_next(document: Document, records: Sequence[Node]) -> Request | None:
    """The request for the next page of these records, where a form stands for the link."""
    inside = {node for record in records for node in record.walk()}
    controls = [node for node in document.select("form a, form button, form input") if node not in inside]
    for control in sorted(filter(_promise, filter(_is_operable, controls)), key=_promise, reverse=True):
        form = control.closest("form")
        if form is None or _collects(form, control, inside):
            continue
        if (pressed := _pressed(control, form)) and (request := _submission(form, pressed, document)):
            return request
    return None


def _call_in(control: Node) -> re.Match[str] | None:
    return _SCRIPTED.search(f"{control.get('href')} {control.get('onclick')}")


def _is_operable(control: Node) -> bool:
    is_off = "disabled" in control.attributes or control.is_unseen
    return not (is_off or control.is_button) and (type_of(control) in ("submit", "image") or bool(_call_in(control)))


def _promise(control: Node) -> int:
    """How surely the control leads to the next page. Nought if it does not."""
    label = (control.get("value") if control.tag == "input" else "") or control.accessible_name
    call, following = _call_in(control), str(current + 1) if (current := _current_page(control)) else "next"
    if call and words_of(call["argument"]) in (["page", "next"], ["page", following]):
        return 3  # Whatever it is labelled: a pager shows a few numbers at a time, and dots for the one after them.
    if any(map(_ONWARD.fullmatch, (label, control.get("title"), control.get("aria-label")))):
        return 2
    around = words_of(control.parent.get("class")) if control.parent else []
    if "next" in around and any(word.startswith("pag") for word in around):
        return 1
    is_called_next = "next" in words_of(
        f"{control.get('name')} {call['target'] if call else ''} {control.get('class')}"
    )
    return int((is_called_next and not any(map(str.isalpha, label))) or label == following)


def _current_page(control: Node) -> int:
    """The one number of the control's pager that cannot be chosen."""
    pager = next(
        (above for above in control.lineage() if len(above.find_all("a", "button", "input", "span")) > 1), None
    )
    if pager is None or len(pager.text) > 200:
        return 0
    parts = [(node, node.own_text or node.get("value")) for node in pager.walk() if type_of(node) != "hidden"]
    numbers = [text for node, text in parts if text.isdecimal() and not _is_operable(node.closest("a") or node)]
    return int(numbers[0][:6]) if len(numbers) == 1 else 0


def _collects(form: Node, control: Node, records: set[Node]) -> bool:
    """Whether "Next" may be the next step of an order or a questionnaire, which stores what the form holds."""
    if (call := _call_in(control)) and re.match(r"page\W", call["argument"], re.I):
        return False
    fields = [field for field in form.find_all("input", "select", "textarea") if type_of(field) != "hidden"]
    kinds = [type_of(field) for field in fields]
    if (
        not _PERSONAL.isdisjoint(kinds)
        or kinds.count("text") > 2
        or any("required" in each.attributes for each in fields)
    ):
        return True
    if records.isdisjoint(form.walk()):  # It stands apart from the list, and must then be nothing but a pager.
        return "checkbox" in kinds or kinds.count("text") + kinds.count("select") > 1
    return any(field in records and type_of(field) in ("text", "number", "select") for field in fields)


def _pressed(control: Node, form: Node) -> Pairs:
    """What tells the server which control it was."""
    if call := _call_in(control):
        hidden = [node.get("name") for node in form.find_all("input") if type_of(node) == "hidden"]
        pairs = [
            (name, call[part]) for part in ("target", "argument") for name in hidden if name.lower().endswith(part)
        ]
        return () if any(is_command(word) for _, value in pairs for word in re.split(r"[$:]", value)) else tuple(pairs)
    name = control.get("name")
    if name and type_of(control) == "image":
        return (f"{name}.x", "1"), (f"{name}.y", "1")
    # A form that is nothing but a pager needs no name on its button.
    is_pager = all(type_of(field) == "hidden" for field in form.find_all("input", "select") if field is not control)
    return ((name, control.get("value")),) if name else tuple(_values_of(form)) if is_pager else ()


def _values_of(form: Node) -> Iterator[tuple[str, str]]:
    for field in form.find_all("input", "select"):
        name, kind = field.get("name"), type_of(field)
        if not name or kind in _UNSENT or "disabled" in field.attributes:
            continue
        if kind == "select":
            options = field.find_all("option")
            chosen = [option for option in options if "selected" in option.attributes]
            for option in chosen or ([] if "multiple" in field.attributes else options[:1]):
                yield name, option_value(option)
        elif kind not in ("checkbox", "radio"):
            yield name, field.get("value")
        elif "checked" in field.attributes:
            yield name, field.get("value") or "on"


def _submission(form: Node, pressed: Pairs, document: Document) -> Request | None:
    action = document.resolve(form.get("action")) if form.get("action").strip() else document.url
    pairs = (*(pair for pair in _values_of(form) if pair[0] not in dict(pressed)), *pressed)
    tokens = tuple(key for key, _ in pairs if is_secret(key))
    # The policy judges a URL, and does not see what a POST's fields ask for.
    if not action or acting_part(f"http://site/?{encode_pairs(pair for pair in pairs if pair[0] not in tokens)}"):
        return None
    posts = form.get("method").strip().lower() == "post"
    blank = Request(action, "POST") if posts else Request(without_query(action), tokens=tokens)
    encoding = accepted_encoding(form.get("accept-charset")) or url_encoding(document.encoding)
    return submission(blank, pairs, tuple((key, encoding) for key, _ in pairs if encoding != UTF_8))
