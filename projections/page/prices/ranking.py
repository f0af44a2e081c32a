"""Weighing the signs that a sum which a page shows is the price of the page's own thing."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, takewhile

from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.slots import shape_of
from webmorph.projections.page.prices.roles import is_aside, is_called_former, is_qualified, undercuts
from webmorph.projections.page.prices.tags import PriceTag, is_called_price
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.text.words import vocabulary

_CURRENT = vocabulary("current sale sales final now new special offer promo main our actual reduced discounted")
_BUYING = vocabulary("cart basket bag buy buybox addtocart purchase bid")
_NEIGHBOURLY = 30  # Sums with no more characters than this between them are read together.
_LONGEST_CAPTION = 40  # In more words than this, a sum is only mentioned.
_LONGEST_BOX = 200
_LONGEST_OFFER = 800


class Ranking:
    """`tags` are in document order, and `stated` are the amounts that the metadata gives."""

    def __init__(
        self, document: Document, title: Node | None, tags: Sequence[PriceTag], stated: Collection[float]
    ) -> None:
        self._document, self._title, self._stated = document, title, stated
        self._trunk = set(title.lineage()) if title else set()
        self._offsets = _offsets(document.body)
        self._payable = [tag for tag in tags if not is_aside(tag)]
        self._mentions = Counter(tag.amount for tag in self._payable)
        self._priced = {above for tag in tags for above in tag.node.lineage()}
        self._first = next(filter(self._may_lead, self._payable), None)

    def promise(self, tag: PriceTag) -> float:
        return self._signs_for(tag) + self._nearness(tag.node) - self._signs_against(tag)

    def _signs_for(self, tag: PriceTag) -> float:
        box = [above for above in islice(tag.node.lineage(), 4) if len(above.text) < _LONGEST_BOX]
        return (
            3 * (tag.amount in self._stated)
            + 2 * any(map(is_called_price, box))
            + 1 * any(above.get("itemprop") == "price" for above in box)
            + 1 * _can_be_bought(tag.node)
            + 0.7 * (tag is self._first)
            + 0.7 * any(_CURRENT.intersection(above.markup_words) for above in box[:2])
            + 0.3 * min(self._mentions[tag.amount] - 1, 2)
        )

    def _signs_against(self, tag: PriceTag) -> float:
        is_undercut = self._is_undercut(tag)
        return (
            6 * (tag not in self._payable)
            + 5 * self._is_on_card(tag.node)
            + 3 * tag.node.is_unseen
            + 2.5 * is_qualified(tag)
            + 4 * (len(tag.node.own_text) > _LONGEST_CAPTION and not is_called_price(tag.node))
            + 1.5 * is_undercut
            + (4 if is_undercut else 1.5) * is_called_former(tag)
            + 1 * (not tag.currency)
            + 1 * tag.node.furniture
        )

    def _may_lead(self, tag: PriceTag) -> bool:
        follows_title = self._title is not None and self._offsets[tag.node] >= self._offsets.get(self._title, 0)
        return follows_title and not (tag.node.is_unseen or is_qualified(tag) or is_called_former(tag))

    def _nearness(self, node: Node) -> float:
        """A price usually follows its title closely."""
        if self._title is None:
            return 0
        gap = self._offsets[node] - self._offsets.get(self._title, 0)
        return 4 - 2 * math.log10(1 + max(gap, -2 * gap) / 50)

    def _is_undercut(self, tag: PriceTag) -> bool:
        """Of two sums side by side the higher is the old one, though only a style sheet may strike it out."""
        return any(
            other.currency == tag.currency and undercuts(other, tag.amount)
            for other in self._payable
            if abs(self._offsets[other.node] - self._offsets[tag.node]) <= _NEIGHBOURLY
        )

    def _is_on_card(self, node: Node) -> bool:
        """Whether it stands in a link to another thing, or in one of a run of things with links and prices."""
        for above in takewhile(lambda above: above not in self._trunk, node.lineage()):
            if above.parent is None or len(above.text) > _LONGEST_OFFER:
                break
            if self._document.leads_elsewhere(above) and len(above.text) > len(node.text) + 10:
                return True
            beside = above.parent.elements[max(0, above.index - 2) : above.index + 3]
            if any(self._are_cards(above, other) for other in beside if other is not above):
                return True
        return False

    def _are_cards(self, one: Node, other: Node) -> bool:
        if one.tag != other.tag or other not in self._priced or one.text == other.text:
            return False
        is_alike = one.classes[:1] == other.classes[:1] and overlap(shape_of(one), shape_of(other)) >= 0.6
        links = (next(filter(self._document.leads_elsewhere, card.walk()), None) for card in (one, other))
        return is_alike and len({link.get("href") for link in links if link}) == 2


def _can_be_bought(node: Node) -> bool:
    *_, offer = node, *takewhile(lambda above: len(above.text) <= _LONGEST_OFFER, node.lineage())
    controls = offer.find_all("button", "input", "form", "a")
    return any(_BUYING.intersection(control.markup_words) for control in controls)


def _offsets(body: Node) -> dict[Node, int]:
    """How much text a visitor reads before each element."""
    offsets: dict[Node, int] = {}

    def visit(node: Node, offset: int, is_seen: bool) -> int:
        offsets[node] = offset
        for child in node.children:
            if isinstance(child, str):
                offset += len(child.strip()) if is_seen else 0
            else:
                offset = visit(child, offset, is_seen and not child.hidden and child.tag != "select")
        return offset

    visit(body, 0, is_seen=True)
    return offsets
