"""Dates as pages write them, to ISO 8601. Nothing is guessed, and the clock is never read."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache

from webmorph.events.extractor import Notation

_ISO = re.compile(r"(?<![\d.])(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)?)?(?!\d)")
_YEAR_FIRST = re.compile(r"(?<![\d./])(\d{4}) ?[/.年년] ?(\d\d?) ?[/.月월] ?(\d\d?)(?![\d/]|\.\d)")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4})(?!\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?P<month>[^\W\d_]{3,})\.?"
_WITH_MONTH_NAME = (
    re.compile(rf"(?<![\d:]){_DAY}[ -](?:of |de )?{_MONTH},?[ -](?:de )?(?P<year>\d{{4}})(?!\d)"),
    re.compile(rf"\b{_MONTH} {_DAY},? (?P<year>\d{{4}})(?!\d)"),
)


def read_date(text: str, notation: Notation, language: str) -> str | None:
    """The only date in the text."""
    found = {*_iso_dates(text), *_spelt_dates(text, language)}
    found |= {_date(*match.groups()) for match in _YEAR_FIRST.finditer(text)}
    for first, dot, second, year in _YEAR_LAST.findall(text):
        if notation == "month_first":
            found.add(_date(year, first, second))
        elif notation == "day_first" or dot == ".":
            found.add(_date(year, second, first))
    return found.pop() if len(found) == 1 else None


def date_notation(texts: Iterable[str]) -> Notation:
    """The order of day and month, if some value in the column leaves no doubt."""
    pairs = [(int(first), int(second)) for text in texts for first, _, second, _ in _YEAR_LAST.findall(text)]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return "standard" if day_first == month_first else "day_first" if day_first else "month_first"


def _date(year: str, month: str | int, day: str) -> str | None:
    try:
        # An earlier year on a web page is more likely of another calendar.
        return date(int(year), int(month), int(day)).isoformat() if int(year) >= 1500 else None
    except ValueError:
        return None


def _iso_dates(text: str) -> Iterable[str | None]:
    for day, time, zone in _ISO.findall(text):
        try:
            yield datetime.fromisoformat(f"{day}T{time}{zone}").isoformat() if time else _date(*day.split("-"))
        except ValueError:
            yield None


def _spelt_dates(text: str, language: str) -> Iterable[str | None]:
    for pattern in _WITH_MONTH_NAME:
        for match in pattern.finditer(text):
            if month := _months(language[:2].lower()).get(match["month"].lower()):
                yield _date(match["year"], month, match["day"])


@cache
def _months(language: str) -> dict[str, int]:
    """Month names in English and in the page's language."""
    from babel import Locale, localedata  # Slow to import.

    months = {"sept": 9}
    for name in ("en", language) if language.isalpha() and localedata.exists(language) else ("en",):
        for context in Locale.parse(name).months.values():
            for width in ("wide", "abbreviated"):
                months |= {month.lower().rstrip("."): number for number, month in context[width].items()}
    return months
