"""Numbers and money as pages write them. What is ambiguous stays text: a wrong value is worse than none."""

import re
from collections.abc import Iterable, Sequence

from webmorph.events.extractor import Notation
from webmorph.projections.page.languages.conventions import usual_number_notation
from webmorph.projections.page.languages.phrases import MULTIPLIER
from webmorph.projections.page.languages.scripts import with_ascii_digits

_NUMERAL = r"(?>\d+(?:[.,'’٫٬，．]\d+| \d{3}(?!\d))*)"
_NUMBER = re.compile(rf"(?:(?<![\w.,])[-−]|^–)?(?<![\d.,]){_NUMERAL}")
_GROUPED = {
    "standard": re.compile(r"([1-9]\d{0,2}(,\d{3})+|\d{1,2}(,\d\d)+,\d{3}|\d{1,3}([ '’]\d{3})+|\d+)(\.\d+)?"),
    "decimal_comma": re.compile(r"([1-9]\d{0,2}([. '’]\d{3})+|\d+)(,\d+)?"),
}
_SYMBOLS = {
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "R$": "BRL",
    "£": "GBP", "€": "EUR", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₴": "UAH", "₫": "VND",
    "฿": "THB", "zł": "PLN", "Kč": "CZK", "円": "JPY", "元": "CNY", "원": "KRW", "NT$": "TWD", "MX$": "MXN",
    "S$": "SGD", "RMB": "CNY", "руб": "RUB", "грн": "UAH", "лв": "BGN", "lei": "RON", "Ft": "HUF", "TL": "TRY",
    "Rp": "IDR", "₱": "PHP", "₦": "NGN", "đ": "VND", "บาท": "THB", "ש״ח": "ILS", 'ש"ח': "ILS", "ر.س": "SAR",
    "د.إ": "AED", "ج.م": "EGP", "Euro": "EUR", "euros": "EUR", "euro": "EUR", "рублей": "RUB", "рубля": "RUB",
    # Several currencies share each of these, so they stay as they are written.
    "$": "$", "¥": "¥", "kr": "kr", "Rs": "Rs", "ريال": "ريال", "درهم": "درهم", "تومان": "تومان",
}  # fmt: skip
_CODES = (
    "AED ARS AUD BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KRW MXN MYR NGN NOK NZD"
    " PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR"
)
_CURRENCY = "|".join(map(re.escape, sorted([*_SYMBOLS, *_CODES.split()], key=len, reverse=True)))
_ONLY_AFTER = "円|元|원|đ|[Ee]uro|руб|lei"  # Before a number they are words: "Euro 2024".
_LETTER = "[A-Za-zÀ-žА-яḀ-ỹ]"
_MONEY = re.compile(
    rf"(?P<minus>(?<![\w\s])[-−])?(?<!{_LETTER})(?!{_ONLY_AFTER})(?P<before>{_CURRENCY})\.? ?"
    rf"(?P<leading>-?{_NUMERAL})(?![kKmMbB]|{MULTIPLIER})"
    rf"|(?<![\d.,百千万萬億亿천만억])(?P<trailing>(?:(?<!\w)[-−]|^–)?{_NUMERAL})(?:[,.][-–])?"
    rf"(?! (?:{_CURRENCY}){_NUMERAL}(?! ?(?:{_CURRENCY})))"  # In "Pack of 6 £5", the sign is the next number's.
    rf" ?(?P<after>{_CURRENCY})(?!{_LETTER})"
)
_PART = r"(?:(\d{{1,3}}(?:,\d{{3}})?(?:\.\d{{1,4}})?|\d{{4}}(?:\.\d{{1,4}})?) ?{} ?)?"
# East Asia counts in ten thousands, and means the sum exactly: "1億2,500万円".
_MYRIADS = re.compile(
    rf"(?<![\d.,])(?=\d){_PART.format('[億亿억]')}{_PART.format('[万萬만]')}{_PART.format('')}(?=[円元원])"
)
_ODD_CENTS = (
    (re.compile(r"(?<=\d):(\d\d|[-–])(?= ?(kr|SEK)\b)"), r",\1"),  # "59:25 kr"
    (re.compile(r"(?<![\d.,])(\d+)€(\d\d)(?![\d.,]| ?€)"), r"\1,\2 €"),  # "12€50"
    (re.compile(r"(?<=[$£€])\.(?=\d)"), "0."),  # "$.99"
)
# The end of a range or of a time of day, and what may be cents after the sign.
_PART_OF_MORE = re.compile(rf"\d(?: ?[-–] ?|:){_NUMERAL} ?(?:{_CURRENCY})(?!\d)|\d ?€ \d\d$")
# A bound, a telephone number, or a sign that only some take for a minus.
_INEXACT = re.compile(r"[<>≤≥~≈] ?\d|\d[+-](?!\w)|\+\d+ \d")
_PERIOD = re.compile(r"(?:\b(?:per|an?|pro|par) |/ ?)([^\W\d_]+)", re.I)
_THOUSANDTHS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_MOST_DIGITS = 15  # A JSON number holds no more exactly.


def numerals_in(text: str) -> list[str]:
    return _NUMBER.findall(text)


def without_numerals(text: str) -> str:
    return _NUMBER.sub(" ", text)


def _value_of(numeral: str, notation: Notation) -> int | float | None:
    numeral = with_ascii_digits(numeral)
    digits = numeral.lstrip("-−–")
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
    if len(found) != 1 or re.match(MULTIPLIER, text[found[0].end() :]) or not is_exact(text):
        return None
    return _value_of(found[0][0], notation)


def is_exact(text: str) -> bool:
    return not _INEXACT.search(text)


def are_rates_alike(texts: Iterable[str]) -> bool:
    """Sums by the month and by the year make no column of numbers."""
    return len({found[1].lower()[0] for text in texts if (found := _PERIOD.search(text))}) < 2


def money_in(text: str) -> tuple[str, str] | None:
    """The numeral and currency of the only sum in the text."""
    text = _in_figures(text)
    sums = {
        (("-" if match["minus"] else "") + (match["leading"] or match["trailing"]), match["before"] or match["after"])
        for match in _MONEY.finditer(text)
    }
    if len(sums) != 1 or _PART_OF_MORE.search(text):
        return None
    numeral, currency = sums.pop()
    return numeral, _SYMBOLS.get(currency, currency)


def currency_in(text: str, language: str = "") -> str | None:
    found = money_in(text)
    if found and "元" in text and re.search("Hant|TW|HK|MO", language):
        return "元"  # It is the yuan only on the mainland.
    return found[1] if found else None


def sums_in(text: str) -> list[re.Match[str]]:
    return list(_MONEY.finditer(text))


def without_money(text: str) -> str:
    return _MONEY.sub(" ", _in_figures(text))


def _in_figures(text: str) -> str:
    def total(match: re.Match[str]) -> str:
        if not (match[1] or match[2]):
            return match[0]
        parts = zip(match.groups(), (10**8, 10**4, 1), strict=True)
        return str(round(sum(float(part.replace(",", "")) * unit for part, unit in parts if part)))

    for pattern, usual in _ODD_CENTS:
        text = pattern.sub(usual, text)
    return text if text.isascii() else _MYRIADS.sub(total, with_ascii_digits(text))


def read_money(text: str, notation: Notation) -> int | float | None:
    return _value_of(found[0], notation) if (found := money_in(text)) else None


def number_notation(numerals: Iterable[str], language: str) -> Notation | None:
    """The notation in which a whole column reads. If both do, as with "1.234", the page's language decides."""
    column = list(numerals)
    notations: tuple[Notation, ...] = ("standard", "decimal_comma")
    fitting = [each for each in notations if all(_value_of(numeral, each) is not None for numeral in column)]
    if len(fitting) == 2:
        return usual_number_notation(language)
    return fitting[0] if fitting else None


def money_notation(numerals: Sequence[str], language: str) -> Notation | None:
    """Few prices have three decimals. Where only the language says that "15.000" is fifteen, it is not believed."""
    notation = number_notation(numerals, language)
    marked = [numeral for numeral in numerals if re.search("[.,]", numeral)]
    return None if notation and marked and all(has_three_decimals(each, notation) for each in marked) else notation


def has_three_decimals(numeral: str, notation: Notation) -> bool:
    """Whether another notation would read it as a thousand times as much."""
    return bool(_THOUSANDTHS.fullmatch(numeral)) and ("," if notation == "decimal_comma" else ".") in numeral
