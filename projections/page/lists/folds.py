"""Records that unfold: where a row has no page of its own, the part that a click reveals is all that it has to say."""

from collections.abc import Iterator, Sequence

from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Node
from webmorph.projections.page.markup.slots import Slot
from webmorph.projections.page.text.words import vocabulary

_STRUCTURES = ("dl", "table", "tr", "ul", "ol")
_POP_UPS = vocabulary("dialog dropdown menu modal popover popup tooltip")


def folds_among(slots: Sequence[Slot]) -> Iterator[Slot]:
    """The hidden parts of aligned records that hold data."""
    for slot in slots:
        if not slot.nodes[0].hidden:
            yield from folds_among(slot.columns)
        elif len({node.text for node in slot.nodes}) > slot.size / 2 and all(map(_is_fold, slot.nodes[:5])):
            yield slot


def _is_fold(node: Node) -> bool:
    """Hidden prose may be meant for no visitor at all, so it counts only beside a control that says it unfolds."""
    if node.tag in INLINE or node.find_all("form", *CONTROLS - {"button"}):
        return False
    if _POP_UPS.intersection([node.tag, node.get("role"), *node.markup_words]):
        return False
    before = node.parent.elements[max(0, node.index - 2) : node.index] if node.parent else []
    has_toggle = any(part.get("aria-expanded") == "false" for sibling in before for part in sibling.walk())
    return has_toggle or bool(node.find_all(*_STRUCTURES))
