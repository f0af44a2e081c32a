"""Pages that show nothing until their visitor has signed in, or has agreed to something."""

import re

from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import main_heading
from webmorph.projections.page.refusals.notices import blocks_of, without_echo

_SIGN_IN_FIRST = re.compile(
    r"\b((log|sign)(ged|ed)? ?(in|on)|subscribe)( or \w+( \w+){0,2})? (first )?to "
    r"(continue|(view|read|see|access) (this|the) (full |rest of the )?(page|content|article|story|site|forum|topic))"
    r"|\b(login|sign-?in|authentication) (is )?required"
    r"|(only|reserved) (available )?(for|to) (registered|logged.in) \w+",
    re.I,
)
_TERMS = re.compile(
    r"cookie|consent|privacy|personal data|terms (of|and)|\b(18|21) (years|or (older|over))|over (18|21)\b"
    r"|legal \w* ?age|datenschutz|einwillig|zustimm|confidentialité|privacidad|riservatezza|toestemming",
    re.I,
)
_AGREES = re.compile(
    r"\W*((yes|ja|oui|s[ií])\b|(i )?(accept|agree|allow|consent)|i('| a|’)m (over|\d\d)|got it|ok(ay)?\W*$"
    r"|(alle[sn]? )?(akzeptieren|zustimmen|annehmen)|einverstanden|(tout |j['’])?accepte|acept|accett|aceit|akkoord)",
    re.I,
)
_ASKS_FIRST = re.compile(r"before you (continue|go on|proceed|enter)|to (continue|proceed|enter)\b", re.I)


def asks_to_sign_in(document: Document) -> bool:
    """For a page that says little."""
    if any(not field.furniture for field in document.select("input[type=password]")):
        return True
    return bool(_SIGN_IN_FIRST.search(without_echo(" ".join(blocks_of(document)), document)))


def asks_for_consent(document: Document) -> bool:
    """Whether a request to agree is all that the page has. A banner over a page is no wall."""
    buttons = (node for node in document.select("button, input[type=submit], a[href]") if _agrees(node))
    return any(_is_all_there_is(box, button, document) for button in buttons if (box := _request_around(button)))


def _agrees(control: Node) -> bool:
    label = control.get("value") if control.tag == "input" else control.accessible_name
    return len(label) < 40 and bool(_AGREES.match(label)) and not any(above.hidden for above in control.lineage())


def _request_around(button: Node) -> Node | None:
    return next((above for above in button.lineage() if above is not button and _TERMS.search(above.text)), None)


def _is_all_there_is(box: Node, button: Node, document: Document) -> bool:
    heading = main_heading(document)
    rest = [node for node in document.body.shown() if node.own_text and box not in node.lineage()]
    if any(node.closest("a") is None and node.own_text not in heading for node in rest) or len(rest) > 4:
        return False
    if _TERMS.search(f"{document.title} {heading}") or _ASKS_FIRST.search(f"{document.title} {heading} {box.text}"):
        return True
    # A button that only a script answers may stand on a page that scripts have yet to draw.
    return not rest and not heading and bool(button.closest("form") or document.link_of(button))
