"""Noticing, when a tool is called, a sale whose markup none of the pages that it was learnt from had."""

from itertools import takewhile

from webmorph.events.extractor import Field
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.prices.own import find_price
from webmorph.projections.page.prices.roles import undercuts
from webmorph.projections.page.prices.tags import price_tags

_LONGEST_BOX = 60


def price_on_the_day(amount: float, price: Field, title: Field, document: Document) -> float | None:
    """`amount` is what the selector found. The whole page is weighed only if a lower sum stands right beside it."""
    nodes = [] if price.embedded or not price.selector else document.select(price.selector)[:1]
    boxes = [box for node in nodes for box in takewhile(lambda above: len(above.text) <= _LONGEST_BOX, node.lineage())]
    lower = {tag.amount for box in boxes[-1:] for tag in price_tags(box) if undercuts(tag, amount)}
    if not lower:
        return amount
    found = find_price(document, None if title.embedded else document.first(title.selector))
    if found is None or found.amount not in lower:
        return amount
    return found.amount if found.is_stated else None
