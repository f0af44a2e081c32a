"""Choosing, among the sums that one page shows and states, the price of its own thing."""

from itertools import islice
from typing import NamedTuple

from webmorph.projections.page.embedded.offers import stated_offers
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.prices.ranking import Ranking
from webmorph.projections.page.prices.tags import price_tags

_MOST_TAGS = 400
_PLAUSIBLE = 2.5
_CONVINCING = 5.0  # Enough to overrule the metadata.


class Price(NamedTuple):
    amount: int | float
    currency: str | None
    node: Node | None = None  # None if only the metadata has it.
    highest: int | float | None = None  # If it is the low end of a range.
    is_stated: bool = True  # The metadata has it too.


def find_price(document: Document, title: Node | None) -> Price | None:
    """Metadata goes stale, so it only helps to choose among the sums shown, unless none of those will do."""
    offers = stated_offers(document.page, title.text if title else "")
    stated = {offer.price: offer.currency for offer in reversed(offers)}
    tags = list(islice(price_tags(document.body), _MOST_TAGS))
    promise = Ranking(document, title, tags, stated).promise
    best = max(tags, key=promise, default=None)
    if best and promise(best) >= (_CONVINCING if stated and best.amount not in stated else _PLAUSIBLE):
        is_code = len(best.currency) == len("EUR")  # And not a sign that several currencies share.
        currency = best.currency if is_code else stated.get(best.amount) or best.currency or None
        return Price(best.amount, currency, best.node, best.highest, best.amount in stated)
    return next((Price(offer.price, offer.currency) for offer in offers if offer.is_sole), None)
