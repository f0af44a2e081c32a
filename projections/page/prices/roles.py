"""Telling from a sum's caption and markup that it is something other than the price to pay."""

import re
from itertools import islice, takewhile

from webmorph.projections.page.prices.current import is_former_price, is_struck
from webmorph.projections.page.prices.tags import PriceTag
from webmorph.projections.page.text.words import vocabulary

_FORMER = (
    r"was|rrp|msrp|srp|m\.?r\.?p|uvp|pvpr|list|regular|reg|originally|original|retail|compare at|previous|old"
    r"|statt|vorher|bisher|antes|avant|au lieu de|anziché|listino|adviesprijs|původní|старая"
)
_SAVING = (
    r"save|savings?|discount|coupon|voucher|sparen|ersparnis|rabatt|[ée]conomi\w+|ahorr\w+|risparmi\w*|sconto"
    r"|desconto|korting|ušetříte|скидка|экономия|выгода"
)
_CARRIAGE = (
    r"shipping|delivery|postage|p&p|versand\w*|lieferung|livraison|env[ií]o|spedizione|frete|entrega|verzend\w+"
    r"|dostawa|doprava|доставка|kargo|送料|運費|运费|배송비"
)
_BOUND = r"over|above|orders? of|spend|up to|under|subtotal|deposit|estimate|est|worth"
_NET = (
    r"(?:ex|excl?|excluding|without|before|exkl|ekskl|zzgl|ohne|hors|sin|sem|senza|bez|brez|fără|без)\.? ?"
    r"(?:tax|taxes?|vat|gst|btw|mwst|ust|moms|mva|iva|tva|dph|ddv|pdv|ндс|пдв|ддс)|netto|ht|税抜き?|税別"
)
_INSTALMENTS = r"\d\d? ?(?:[x×]|(?:[\w-]+ )?(?:payments|instal+ments)|cuotas|parcelas|rate|raten)(?: \w+){0,3}"
_PERIOD = r"mo|month|monat|mois|mes|mês|mese|maand|mies\w*|мес\w*"
_MEASURE = r"\d* ?(?:kg|g|l|ml|oz|lb|litre|liter|count|fl oz)"
_SIGN = r"[^\w+]*(?:[^\W\d]{1,3}\b[^\w+]*)??"  # The currency's, between a caption and its figure.
_CAPTION_BEFORE = re.compile(
    rf"(?<!free )(?<!\w)(?:{_SAVING}|{_CARRIAGE}|{_BOUND}|{_INSTALMENTS})(?!\w)"
    rf"(?: (?:price|cost|from))?{_SIGN}$",
    re.I,
)
_FORMER_BEFORE = re.compile(rf"(?<!\w)(?:{_FORMER})(?!\w)(?: (?:price|cena|цена))?{_SIGN}$", re.I)
# A caption with a colon belongs to the next sum.
_CAPTION_AFTER = re.compile(rf"{_SIGN}(?:off|shipping|postage|cashback)(?! *[\w:])", re.I)
_NET_BEFORE = re.compile(rf"(?<!\w)(?:{_NET})(?!\w){_SIGN}$", re.I)
_NET_AFTER = re.compile(rf"{_SIGN}(?:{_NET})(?!\w| *:)", re.I)
_RATE = re.compile(rf"{_SIGN}(?:/|per |a |pro |par |al ) ?(?:{_PERIOD}|{_MEASURE})(?!\w)", re.I)
_ASIDE_NAMES = vocabulary(
    """shipping ship delivery postage freight installment installments instalment instalments finance financing credit
    loan saving savings save saved coupon voucher bonus cashback minicart subtotal warranty insurance subscription
    filter filters facet"""
)


def is_aside(tag: PriceTag) -> bool:
    """Whether it is struck out, or is a saving, a charge for delivery or an instalment."""
    if any(map(is_struck, tag.node.lineage())) or _CAPTION_BEFORE.search(tag.before) or _CAPTION_AFTER.match(tag.after):
        return True
    near = takewhile(lambda above: len(above.text) <= len(tag.node.text) + 80, islice(tag.node.lineage(), 4))
    return any(_ASIDE_NAMES.intersection(above.markup_words) for above in near)


def is_called_former(tag: PriceTag) -> bool:
    """Many shops call a price "regular" or "old" whether or not there is a sale, so this alone proves little."""
    return is_former_price(tag.node) or bool(_FORMER_BEFORE.search(tag.before))


def undercuts(tag: PriceTag, amount: float) -> bool:
    """Whether it could be the sale price of a thing that cost `amount`."""
    return amount / 4 <= tag.amount < amount and not (is_aside(tag) or is_qualified(tag))


def is_qualified(tag: PriceTag) -> bool:
    """Whether it is before tax, by the month or by weight. It is then the price only for want of a plain one."""
    return bool(_RATE.match(tag.after) or _NET_BEFORE.search(tag.before) or _NET_AFTER.match(tag.after))
