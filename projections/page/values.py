"""Numbers and money as pages write them. What is ambiguous stays text: a wrong value is worse than none."""

import re
from collections.abc import Iterable
from functools import cache

from webmorph.events.extractor import Notation

_NUMERAL = r"\d+(?:[.,'’]\d+| \d{3}(?!\d))*"
_NUMBER = re.compile(rf"(?:(?<![\w.,])[-−])?(?<![\d.,]){_NUMERAL}")
_GROUPED = {
    "standard": re.compile(r"(\d{1,3}(,\d{3})+|\d{1,2}(,\d\d)+,\d{3}|\d{1,3}([ '’]\d{3})+|\d+)(\.\d+)?"),
    "decimal_comma": re.compile(r"(\d{1,3}([. '’]\d{3})+|\d+)(,\d+)?"),
}
_SYMBOLS = {
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL",
    "£": "GBP", "€": "EUR", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₴": "UAH", "₫": "VND",
    "฿": "THB", "zł": "PLN", "Kč": "CZK", "円": "JPY", "元": "CNY",
    # Several currencies share each of these, so they stay as they are written.
    "$": "$", "¥": "¥", "kr": "kr",
}  # fmt: skip
_CODES = (
    "AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KRW MXN MYR NGN NOK NZD"
    " PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR"
)
_CURRENCY = "|".join([*map(re.escape, _SYMBOLS), *_CODES.split()])
_MONEY = re.compile(
    rf"(?P<minus>(?<![\w\s])[-−])?(?<![A-Za-z])(?P<before>{_CURRENCY})\.? ?(?P<leading>-?{_NUMERAL})(?![\dkKmMbB])"
    rf"|(?<![\d.,])(?P<trailing>(?:(?<!\w)-)?{_NUMERAL})(?:,-)? ?(?P<after>{_CURRENCY})(?![A-Za-z])"
)
_MOST_DIGITS = 15  # A JSON number holds no more exactly.


def numerals_in(text: str) -> list[str]:
    return _NUMBER.findall(text)


def without_numerals(text: str) -> str:
    return _NUMBER.sub(" ", text)


def _value_of(numeral: str, notation: Notation) -> int | float | None:
    digits = numeral.lstrip("-−")
    if not _GROUPED[notation].fullmatch(digits) or re.match(r"0\d", digits):
        return None
    whole, _, fraction = digits.partition("," if notation == "decimal_comma" else ".")
    whole = re.sub(r"\D", "", whole)
    if len(whole) > _MOST_DIGITS:
        return None
    value = float(f"{whole}.{fraction}") if fraction else int(whole)
    return value if digits == numeral else -value


def read_number(text: str, notation: Notation) -> int | float | None:
    """The only number in the text. One with a letter attached, such as "1.2k", is not what it seems."""
    found = list(_NUMBER.finditer(text))
    if len(found) != 1 or re.match(r"[kKmMbB]\b", text[found[0].end() :]):
        return None
    return _value_of(found[0][0], notation)


def money_in(text: str) -> tuple[str, str] | None:
    """The numeral and currency of the only sum in the text."""
    sums = {
        (("-" if match["minus"] else "") + (match["leading"] or match["trailing"]), match["before"] or match["after"])
        for match in _MONEY.finditer(text)
    }
    if len(sums) != 1:
        return None
    numeral, currency = sums.pop()
    return numeral, _SYMBOLS.get(currency, currency)


def without_money(text: str) -> str:
    return _MONEY.sub(" ", text)


def read_money(text: str, notation: Notation) -> int | float | None:
    return _value_of(found[0], notation) if (found := money_in(text)) else None


def number_notation(numerals: Iterable[str], language: str) -> Notation | None:
    """The notation in which a whole column reads. If both do, as with "1.234", the page's language decides."""
    column = list(numerals)
    notations: tuple[Notation, ...] = ("standard", "decimal_comma")
    fitting = [each for each in notations if all(_value_of(numeral, each) is not None for numeral in column)]
    if len(fitting) == 2 and any(re.search("[.,]", numeral) for numeral in column):
        return "decimal_comma" if _writes_decimal_comma(language) else "standard"
    return fitting[0] if fitting else None


@cache
def _writes_decimal_comma(language: str) -> bool:
    from babel import Locale, UnknownLocaleError  # Slow to import, and seldom needed.
    from babel.numbers import get_decimal_symbol

    try:
        return get_decimal_symbol(Locale.parse(language.replace("-", "_") or "en")) == ","
    except (UnknownLocaleError, ValueError):
        return False
