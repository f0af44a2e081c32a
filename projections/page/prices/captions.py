"""The words beside a sum which say that it is something other than the price to pay."""

import re

from webmorph.projections.page.text.values import money_in, sums_in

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
_NAMED_BEFORE = {
    name: re.compile(rf"(?<!free )(?<!\w)(?:{words})(?!\w){_SIGN}$", re.I)
    for name, words in (("saving", _SAVING), ("shipping", _CARRIAGE), ("instalment", _INSTALMENTS))
}


def call_aside(before: str, after: str) -> bool:
    """Whether the words on either side of a figure make it a saving, a charge, a bound or an instalment."""
    return bool(_CAPTION_BEFORE.search(before) or _CAPTION_AFTER.match(after))


def call_former(before: str) -> bool:
    return bool(_FORMER_BEFORE.search(before))


def qualify(before: str, after: str) -> bool:
    return bool(_RATE.match(after) or _NET_BEFORE.search(before) or _NET_AFTER.match(after))


def name_in(text: str) -> str:
    """What a text with one sum calls it, if that is not the price."""
    sums = sums_in(text)
    if len(sums) != 1:
        return ""
    before, after = text[: sums[0].start()], text[sums[0].end() :]
    if ending := _CAPTION_AFTER.match(after):
        return "shipping" if ending[0].lower().endswith(("shipping", "postage")) else "saving"
    return next((name for name, caption in _NAMED_BEFORE.items() if caption.search(before)), "")


def sum_to_pay(text: str) -> str | None:
    """The one sum that is left of "Was £9, now £7, save £2"."""
    left = [
        match[0]
        for match in sums_in(text)
        if not (call_former(before := text[: match.start()]) or call_aside(before, text[match.end() :]))
    ]
    return left[0] if len(left) == 1 and money_in(left[0]) else None
