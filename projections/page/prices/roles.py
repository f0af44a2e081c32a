"""Telling from a sum's caption and markup that it is something other than the price to pay."""

from itertools import islice, takewhile

from webmorph.projections.page.prices import captions
from webmorph.projections.page.prices.current import is_former_price, is_struck
from webmorph.projections.page.prices.tags import PriceTag
from webmorph.projections.page.text.words import vocabulary

_ASIDE_NAMES = vocabulary(
    """shipping ship delivery postage freight installment installments instalment instalments finance financing credit
    loan saving savings save saved coupon voucher bonus cashback minicart subtotal warranty insurance subscription
    filter filters facet"""
)


def is_aside(tag: PriceTag) -> bool:
    """Whether it is struck out, or is a saving, a charge for delivery or an instalment."""
    if any(map(is_struck, tag.node.lineage())) or captions.call_aside(tag.before, tag.after):
        return True
    near = takewhile(lambda above: len(above.text) <= len(tag.node.text) + 80, islice(tag.node.lineage(), 4))
    return any(_ASIDE_NAMES.intersection(above.markup_words) for above in near)


def is_called_former(tag: PriceTag) -> bool:
    """Many shops call a price "regular" or "old" whether or not there is a sale, so this alone proves little."""
    return is_former_price(tag.node) or captions.call_former(tag.before)


def undercuts(tag: PriceTag, amount: float) -> bool:
    """Whether it could be the sale price of a thing that cost `amount`."""
    return amount / 4 <= tag.amount < amount and not (is_aside(tag) or is_qualified(tag))


def is_qualified(tag: PriceTag) -> bool:
    """Whether it is before tax, by the month or by weight. It is then the price only for want of a plain one."""
    return captions.qualify(tag.before, tag.after)
