"""Telling the price to pay from the sums around it: what it was before, and what it is without tax."""

import re
from itertools import takewhile

from webmorph.projections.page.dom import Node
from webmorph.projections.page.values import money_in, without_money
from webmorph.projections.page.words import vocabulary

_FORMER = vocabulary("old was original rrp compare strike")
_BY_THE_WAY = vocabulary("tax vat saving savings unit")
_NET = re.compile(r"\b(ex|excl?|excluding|without|before)\.? (tax|vat)|\bsave\b", re.I)


def _is_struck(node: Node) -> bool:
    return node.tag in ("del", "s", "strike") or "line-through" in f"{node.get('style')} {node.get('class')}"


def is_former_price(node: Node) -> bool:
    wrappers = takewhile(lambda above: above.text == node.text, node.lineage())
    return any(map(_is_struck, node.lineage())) or any(_FORMER.intersection(each.markup_words) for each in wrappers)


def current_price_text(node: Node, text: str) -> str:
    """An element's text, less the other sums inside it."""
    parts = [part for part in node.walk() if part is not node and part.text]
    text = _without([part for part in parts if _is_struck(part)], node, text)
    if money_in(text):
        return text
    others = [
        part
        for part in parts
        if (_FORMER | _BY_THE_WAY).intersection(part.markup_words) or (_NET.search(part.text) and money_in(part.text))
    ]
    rest = _without(others, node, text)
    return rest if money_in(rest) else text


def _without(parts: list[Node], node: Node, text: str) -> str:
    if not parts or text != node.text:
        return text  # The element's own text has none of them.

    def rest(holder: Node) -> str:
        inner = (c if isinstance(c, str) else " " if c in parts or c.hidden else rest(c) for c in holder.children)
        return "".join(inner) if any(part in parts for part in holder.walk()) else f" {holder.text} "

    return " ".join(rest(node).split())


def is_price_box(node: Node) -> bool:
    """Whether an element is there to hold one price, in whichever way a sale may change its inside."""
    if "price" not in node.markup_words or len(node.text) > 100:
        return False
    text = current_price_text(node, node.text)
    return bool(money_in(text)) and not any(map(str.isalnum, without_money(text)))
