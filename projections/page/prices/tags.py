"""Finding every sum of money that a page shows, with the words on either side of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from webmorph.projections.page.markup.dom import INLINE, Node
from webmorph.projections.page.prices.current import current_price_text, is_cents
from webmorph.projections.page.text.values import money_in, numerals_in, read_number
from webmorph.projections.page.text.words import tidy, vocabulary

_LONGEST_LINE = 160
_LONGEST_TAG = 40
_LONGEST_LABEL = 25
_REACH = 40  # How many characters on either side of a sum can be its caption.
_PRICE_NAME = re.compile(r"price|preis|\b(prix|precio|preco|prezzo|prijs|pris|cena|fiyat|cost|money)\b")
_DIGIT = re.compile(r"\d")
# Where the markup says that it is a price, a few letters beside a figure are a currency that we do not know.
_BARE_SUM = re.compile(r"([^\d\s%+#(-]{1,4} ?)?[\d.,'’ ]+([-–—~][\d.,'’ ]*)?[^\d\s%)]{0,5}")
_RANGE_MARK = re.compile(r"\D{0,5}?(?:[-–—~]| to )\D{0,4}")
_THOUSANDTHS = vocabulary("BHD IQD JOD KWD LYD OMR TND")  # Currencies that are written with three decimals.


class PriceTag(NamedTuple):
    node: Node  # The innermost element that holds all of it.
    amount: int | float
    currency: str  # Empty if it has none that we know.
    highest: int | float | None  # If it is the low end of a range.
    before: str
    after: str


def price_tags(root: Node) -> Iterator[PriceTag]:
    """In document order, hidden ones too."""
    for node in root.walk():
        has_figure = len(node.own_text) <= _LONGEST_LINE and _DIGIT.search(node.own_text)
        if has_figure and node.tag != "option" and not is_cents(node):
            yield from _tags_at(node)


def is_called_price(node: Node) -> bool:
    names = [*node.markup_words, node.get("data-testid").lower(), node.get("data-test").lower()]
    return bool(_PRICE_NAME.search(" ".join(names)))


def _tags_at(node: Node) -> list[PriceTag]:
    """The currency's sign and the cents may have elements of their own, inside this one or beside it."""
    holders = [above for above in islice(node.lineage(), 3) if len(above.text) <= _LONGEST_TAG]
    whole = next((above for above in holders if _is_split(above, node)), None)
    inner = (whole, current_price_text(whole, whole.text)) if whole else (node, node.own_text)
    wider = ((above, current_price_text(above, above.text)) for above in holders)
    for holder, text in (inner, *(each for each in wider if numerals_in(each[1]) == numerals_in(inner[1]))):
        if tags := list(_sums_in(holder, text)):
            return tags
    is_bare_price = _BARE_SUM.fullmatch(inner[1]) and any(map(is_called_price, holders))
    return list(islice(_sums_in(*inner, needs_currency=False), 1)) if is_bare_price else []


def _is_split(holder: Node, amount: Node) -> bool:
    parts = [part for part in holder.walk() if _DIGIT.search(part.own_text)]
    return len(parts) == 2 and parts[0] is amount and is_cents(parts[1])


def _sums_in(node: Node, text: str, *, needs_currency: bool = True) -> Iterator[PriceTag]:
    numerals = numerals_in(text)
    pieces: list[str] = []  # Words and numerals by turns.
    for numeral in numerals:
        words, _, text = text.partition(numeral)
        pieces += [words, numeral]
    pieces.append(text)
    places = iter(range(1, len(pieces), 2))
    for place in places:
        currency, highest = _currency_at(pieces, place), None
        amount = _amount(pieces[place], currency)
        if amount and place + 2 < len(pieces) and _RANGE_MARK.fullmatch(pieces[place + 1]):
            end = next(places)
            currency = currency or _currency_at(pieces, end)
            highest = other if (other := _amount(pieces[end], currency)) and other > amount else None
        if amount and amount > 0 and (currency or not needs_currency):
            before, after = _captions(node, "".join(pieces[:place]), "".join(pieces[place + 1 :]))
            yield PriceTag(node, amount, currency, highest, before, after)


def _currency_at(pieces: Sequence[str], place: int) -> str:
    before, numeral, after = pieces[place - 1 : place + 2]
    leads_next = place + 2 < len(pieces) and after.startswith(" ") and not after.endswith(" ")  # As in "2 for €10".
    found = money_in(before + numeral + ("" if leads_next and money_in(after + pieces[place + 2]) else after))
    return found[1] if found else ""


def _amount(numeral: str, currency: str) -> int | float | None:
    """Prices have two decimals or none, so the mark in "1.299" groups thousands."""
    readings = (read_number(numeral, "standard"), read_number(numeral, "decimal_comma"))
    choose = min if currency in _THOUSANDTHS or numeral.startswith("0") else max
    return choose((value for value in readings if value is not None), default=None)


def _captions(node: Node, before: str, after: str) -> tuple[str, str]:
    """The words around a sum may stand in other elements: on its line, or in a short label that is paired with it."""
    for inner, above in islice(pairwise(node.lineage()), 4):
        if len(above.text) > _LONGEST_LINE:
            break
        place = above.children.index(inner)
        earlier, later = above.children[:place], above.children[place + 1 :]
        rest = above.text.replace(inner.text, "", 1)
        if _DIGIT.search(rest) or len(rest) > _LONGEST_LABEL:
            if inner.tag not in INLINE:
                break
            earlier, later = list(takewhile(_is_on_line, reversed(earlier)))[::-1], list(takewhile(_is_on_line, later))
        before, after = f"{_text_of(earlier)} {before}", f"{after} {_text_of(later)}"
    return tidy(before)[-_REACH:], tidy(after)[:_REACH]


def _is_on_line(part: Node | str) -> bool:
    return isinstance(part, str) or part.tag in INLINE or part.tag == "label"


def _text_of(parts: Sequence[Node | str]) -> str:
    return " ".join(
        part if isinstance(part, str) else part.text for part in parts if isinstance(part, str) or not part.hidden
    )
