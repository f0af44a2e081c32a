"""Pages that show nothing until their visitor has signed in, or has agreed to something."""

import re

from webmorph.projections.page.addresses.risk import is_sign_in
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import main_heading
from webmorph.projections.page.refusals.notices import blocks_of, without_echo

_SIGN_IN_FIRST = re.compile(
    r"\b((log|sign)(ged|ed)? ?(in|on)|subscribe)( or \w+( \w+){0,2})? (first )?to "
    r"(continue|(view|read|see|access) "
    r"(this\W*$|(this|the) (full |rest of the )?(page|content|article|story|site|forum|topic)))"
    r"|\b(login|sign-?in|authentication) (is )?required"
    r"|(only|reserved) (available )?(for|to) (registered|logged.in) \w+"
    r"|anmeldung erforderlich|connexion requise|inicia sesión para continuar|требуется авторизация"
    r"|ログインが必要|请先登录",
    re.I,
)
_TERMS = re.compile(
    r"cookie|consent|privacy|personal data|terms (of|and)|\b(18|21) (years|or (older|over))|over (18|21)\b"
    r"|legal \w* ?age|datenschutz|einwillig|zustimm|confidentialité|privacidad|riservatezza|toestemming",
    re.I,
)
_ANSWERS = re.compile(r"\W*(yes|ja|oui|s[ií])\b", re.I)
_AGREES = re.compile(
    r"\W*((i )?(accept|agree|allow|consent)|i('| a|’)m (over|\d\d)|got it|ok(ay)?\W*$"
    r"|(alle[sn]? )?(akzeptieren|zustimmen|annehmen)|einverstanden|(tout |j['’])?accepte|acept|accett|aceit|akkoord)",
    re.I,
)
_ASKS_FIRST = re.compile(r"before you (continue|go on|proceed|enter)|to (continue|proceed|enter)\b", re.I)
_MOST_LINKS = 4
_LONGEST_QUESTION = 400


def asks_to_sign_in(document: Document) -> bool:
    """For a page that says little."""
    if any(not field.furniture for field in document.select("input[type=password]")):
        return True
    # Many ask for an address first, and for the password on another page.
    if is_sign_in(main_heading(document)) and any(not field.furniture for field in document.select("form input")):
        return True
    return bool(_SIGN_IN_FIRST.search(without_echo(" ".join(blocks_of(document)), document)))


def asks_for_consent(document: Document) -> bool:
    """Whether a request to agree is all that the page has. A banner over a page is no wall."""
    buttons = (node for node in document.select("button, input[type=submit], a[href]") if _agrees(node))
    return any(_is_all_there_is(box, button, document) for button in buttons if (box := _request_around(button)))


def _agrees(control: Node) -> bool:
    label = _label_of(control)
    is_yes = len(label) < 40 and bool(_ANSWERS.match(label) or _AGREES.match(label))
    return is_yes and not control.is_unseen


def _label_of(control: Node) -> str:
    return control.get("value") if control.tag == "input" else control.accessible_name


def _request_around(button: Node) -> Node | None:
    return next((above for above in button.lineage() if above is not button and _TERMS.search(above.text)), None)


def _is_all_there_is(box: Node, button: Node, document: Document) -> bool:
    if _ANSWERS.fullmatch(_label_of(button)) and len(box.text) > _LONGEST_QUESTION:
        return False  # "Was this helpful?", under a recipe for cookies.
    heading = main_heading(document)
    rest = [node for node in document.body.shown() if node.own_text and box not in node.lineage()]
    if any(node.closest("a") is None and node.own_text not in heading for node in rest) or len(rest) > 4:
        return False
    if _TERMS.search(f"{document.title} {heading}") or _ASKS_FIRST.search(f"{document.title} {heading} {box.text}"):
        return True
    if box.closest("main") and _AGREES.match(_label_of(button)):  # A banner stands outside the page's own matter.
        return not rest and len(box.find_all("a")) <= _MOST_LINKS and not box.find_all("table", "dl", "img")
    # A button that only a script answers may stand on a page that scripts have yet to draw.
    return not rest and not heading and bool(button.closest("form") or document.link_of(button))
