"""Dates as pages write them, to ISO 8601. Nothing is guessed, and the clock is never read."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime

from webmorph.events.extractor import Notation
from webmorph.projections.page.languages.conventions import month_named, usual_date_notation
from webmorph.projections.page.languages.detection import primary
from webmorph.projections.page.languages.scripts import MARKS, with_ascii_digits

_ISO = re.compile(
    r"(?<![\d.])(\d{4}-\d\d-\d\d)"
    r"(?:[T ](?>(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?)(?! ?[APap]\.?[Mm]\b)"  # A time on a 12-hour clock is left out.
    r"(?: ?(?:UTC|GMT)?([+-]\d\d(?::?\d\d)?)| ?(Z|UTC|GMT)\b(?![+-]))?)?(?!\d)"
)
# "3-5 March 2024" and "3 March to 5 April 2024" each hold one whole date, which is only the end.
_RANGE = re.compile(
    r"^\W*(?:[^\W\d]+\W+){0,2}\d\d?(?:st|nd|rd|th|\.)?(?:(?:\d\d?\.| [^\W\d]+)(?: - | ?– ?| to | bis | au )"
    r"| ?– ?| - | to | bis | au |-(?=\d\d? ))\d\d?\D"
)
# The basic format of ISO 8601 with a time, which has no zone here and so is left out.
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)T?[012]\d[0-5]\d[0-5]\d(?:\d{3})?", re.ASCII)
_YEAR_FIRST = re.compile(r"(?<![\d./])(\d{4}) ?[/.年년] ?(\d\d?) ?[/.月월] ?(\d\d?)(?![\d/]|\.\d)")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4})(?!\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.?[º°]|\.)?"
_NAME = rf"[^\W\d_](?:[^\W\d_]|[{MARKS}׳]|\.(?=[^\W\d_]))+"
_MONTH = rf"(?P<month>{_NAME}(?: (?!de ){_NAME})?|(?:tháng|thg) \d\d?)\.?"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_WITH_MONTH_NAME = (
    re.compile(rf"(?<![\d:]){_DAY}[ -](?:of |de |d['’])?{_MONTH},?[ -](?:del? |năm |พ\.ศ\. )?{_YEAR}"),
    re.compile(rf"\b(?P<month>{_NAME})\.? {_DAY},? {_YEAR}"),
    re.compile(rf"(?<!\d){_YEAR}\. (?P<month>{_NAME})\.? (?P<day>\d\d?)\."),
)
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}  # The year before each one's first.
_ERA_YEAR = re.compile(rf"({'|'.join(_ERAS)}) ?(\d{{1,3}}|元) ?(?=年)")
_BUDDHIST_YEAR = re.compile(r"(?<!\d)2[45]\d\d(?!\d)")
_BUDDHIST_LEAD = 543
_YEARS = range(1500, 2400)  # Any other on a web page is more likely of another calendar.


def read_date(text: str, notation: Notation, language: str) -> str | None:
    """The only date in the text."""
    if compact := _COMPACT.fullmatch(text):
        return _date(*compact.groups())
    text = _in_common_era(with_ascii_digits(text), language)
    if _RANGE.match(text):
        return None
    found = {*_iso_dates(text), *_spelt_dates(text, language)}
    found |= {_date(*match.groups()) for match in _YEAR_FIRST.finditer(text)}
    for first, dot, second, year in _YEAR_LAST.findall(text):
        if notation == "month_first":
            found.add(_date(year, first, second))
        elif notation == "day_first" or dot == ".":
            found.add(_date(year, second, first))
    return found.pop() if len(found) == 1 else None


def date_notation(texts: Iterable[str], language: str) -> Notation:
    """The order of day and month, if some value in the column leaves no doubt, or else the page's language."""
    found = [match for text in texts for match in _YEAR_LAST.findall(with_ascii_digits(text))]
    day_first, month_first = (any(int(match[place]) > 12 for match in found) for place in (0, 2))
    if found and not (day_first or month_first):
        return usual_date_notation(language)
    return "standard" if day_first == month_first else "day_first" if day_first else "month_first"


def since_epoch(count: int) -> str | None:
    """Of seconds or milliseconds."""
    seconds = count // 1000 if count > 10**11 else count
    return datetime.fromtimestamp(seconds, UTC).isoformat() if 10**8 < seconds < 10**10 else None


def _in_common_era(text: str, language: str) -> str:
    text = _ERA_YEAR.sub(lambda year: str(_ERAS[year[1]] + int(year[2].replace("元", "1"))), text)
    if primary(language) == "th":
        return _BUDDHIST_YEAR.sub(lambda year: str(int(year[0]) - _BUDDHIST_LEAD), text)
    return text


def _date(year: str, month: str | int, day: str) -> str | None:
    try:
        return date(int(year), int(month), int(day)).isoformat() if int(year) in _YEARS else None
    except ValueError:
        return None


def _iso_dates(text: str) -> Iterator[str | None]:
    for day, time, offset, utc in _ISO.findall(text):
        zone = "Z" if utc else offset
        try:
            yield datetime.fromisoformat(f"{day}T{time}{zone}").isoformat() if time else _date(*day.split("-"))
        except ValueError:
            yield None


def _spelt_dates(text: str, language: str) -> Iterator[str | None]:
    for pattern in _WITH_MONTH_NAME:
        for match in pattern.finditer(text):
            if month := _month(match["month"].lower(), language):
                yield _date(match["year"], month, match["day"])


def _month(name: str, language: str) -> int | None:
    """Hebrew joins "in" to the name."""
    return month_named("sep" if name == "sept" else name.removeprefix("ב"), language)
