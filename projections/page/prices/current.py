"""Telling the price to pay from the sums around it: what it was before, and what it is without tax."""

import re
from collections.abc import Collection
from itertools import islice, pairwise, takewhile

from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Node
from webmorph.projections.page.prices.captions import sum_to_pay
from webmorph.projections.page.text.values import money_in, sums_in, without_money
from webmorph.projections.page.text.words import tidy, vocabulary

_FORMER = vocabulary("old oldprice priceold was original rrp msrp uvp compare strike strikethrough crossed previous")
_BY_THE_WAY = vocabulary("tax vat saving savings unit")
_NET = re.compile(r"\b(ex|excl?|excluding|without|before)\.? (tax|vat)|\bsave\b", re.I)
_CENTS = vocabulary("cent cents centavos decimal decimals fraction fractional penny")
_TWO_DIGITS = re.compile(r"[.,€]? ?\d\d ?[^\w\s%]?")
_LONGEST_BOX = 100
_CENTS_MARK = "\0"  # Cannot occur in parsed HTML.
# A whole amount, perhaps its decimal mark or its currency's sign, and the cents.
_SPLIT_SUM = re.compile(r"(\d+(?:[.,'’ ]\d{3})*) ?(?:[.,]|([^\w\s\0]))? ?\0(?:[.,]|(€))? ?(\d\d)")


def is_struck(node: Node) -> bool:
    return node.tag in ("del", "s", "strike") or "line-through" in f"{node.get('style')} {node.get('class')}"


def is_former_price(node: Node) -> bool:
    wrappers = takewhile(lambda above: above.text == node.text, node.lineage())
    return any(map(is_struck, node.lineage())) or any(_FORMER.intersection(each.markup_words) for each in wrappers)


def is_cents(node: Node) -> bool:
    """Whether only a style sheet sets two digits apart from the amount before them, as in `12<sup>99</sup>`."""
    if node.parent is None or not _TWO_DIGITS.fullmatch(node.text):
        return False
    lead = _text_before(node)
    if node.tag in ("sup", "small") or not _CENTS.isdisjoint(node.markup_words):
        return bool(re.search(r"\d\W{0,3}$", lead))
    is_glued = node.tag in INLINE and lead[-1:].isdecimal() and node.text[0].isdecimal()
    return is_glued or bool(re.search(r"\d ?[.,] ?\d\d\W*$", lead.rstrip()[-3:] + node.text))


def _text_before(node: Node) -> str:
    for inner, above in islice(pairwise(node.lineage()), 2):
        earlier = above.children[: above.children.index(inner)][-4:]
        if (text := "".join(part if isinstance(part, str) else part.text for part in earlier)).strip():
            return re.sub(r"\s+", " ", text)
    return ""


def current_price_text(node: Node, text: str) -> str:
    """An element's text, less the other sums inside it, and with its cents after a decimal point."""
    if text != node.text:
        return _captioned(text)  # The element's own text has no markup.
    parts = [part for part in node.walk() if part is not node and part.text]
    struck = [part for part in parts if is_struck(part)]
    if struck or any(map(is_cents, parts)):
        text = _text_without(struck, node)
    if money_in(text):
        return text
    others = [
        part
        for part in parts
        if (_FORMER | _BY_THE_WAY).intersection(part.markup_words) or (_NET.search(part.text) and money_in(part.text))
    ]
    rest = _text_without([*struck, *others], node) if others else text
    if money_in(rest):
        return rest
    return _captioned(text)


def _captioned(text: str) -> str:
    """Where only words tell a few sums apart, the one to pay."""
    return (len(text) <= _LONGEST_BOX and len(sums_in(text)) > 1 and sum_to_pay(text)) or text


def _text_without(parts: Collection[Node], node: Node) -> str:
    def rest(holder: Node | str) -> str:
        if isinstance(holder, str):
            return holder
        if holder in parts or holder.hidden or holder.tag in CONTROLS:
            return " "
        if is_cents(holder):
            return _CENTS_MARK + holder.text
        text = "".join(map(rest, holder.children))
        return text if holder.tag in INLINE else f" {text} "

    def rejoin(split: re.Match[str]) -> str:
        return f"{''.join(filter(str.isdecimal, split[1]))}.{split[4]}{split[2] or split[3] or ''}"

    spaced = " ".join("".join(map(rest, node.children)).split())
    return tidy(_SPLIT_SUM.sub(rejoin, spaced).replace(_CENTS_MARK, ""))


def is_price_box(node: Node) -> bool:
    """Whether an element is there to hold one price, in whichever way a sale may change its inside."""
    if "price" not in node.markup_words or len(node.text) > _LONGEST_BOX:
        return False
    text = current_price_text(node, node.text)
    return bool(money_in(text)) and not any(map(str.isalnum, without_money(text)))
