"""How a language writes numbers and dates, from the Unicode CLDR. Babel is slow to import, so it is imported late."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from webmorph.events.extractor import Notation
from webmorph.projections.page.languages.detection import language_tag, primary

if TYPE_CHECKING:
    from babel import Locale

_MAJOR = ("de", "fr", "es", "it", "pt", "nl", "pl", "ru", "tr")
_MONTHS_ALSO_OF = {"ar": ("ar-SY", "ar-MA", "ar-DZ"), "de": ("de-AT",)}
_WIDTHS = ("wide", "abbreviated")
# Templates declare these whoever fills them, so they say nothing of the order of day and month.
_DEFAULT_TAGS = ("", "en", "en-US")


@cache
def _locale(language: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    tag = language_tag(language)
    for name in (tag, primary(tag)):
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def usual_number_notation(language: str) -> Notation:
    locale = None if language in _DEFAULT_TAGS else _locale(language)
    return "decimal_comma" if locale and locale.number_symbols["latn"]["decimal"] == "," else "standard"


def usual_date_notation(language: str) -> Notation:
    """`standard` unless the day is known to come first."""
    locale = None if language in _DEFAULT_TAGS else _locale(language)
    return "day_first" if locale and locale.date_formats["short"].pattern.startswith("d") else "standard"


def month_named(name: str, language: str) -> int | None:
    """In English, in the page's language, or else in full in a major one, since pages misstate theirs."""
    own = (language, *_MONTHS_ALSO_OF.get(primary(language), ()))
    sources = ((("en",), _WIDTHS), (own, _WIDTHS), (_MAJOR if language in _DEFAULT_TAGS else (), _WIDTHS[:1]))
    return next(filter(None, (_months(*source).get(name) for source in sources)), None)


@cache
def _months(languages: tuple[str, ...], widths: tuple[str, ...]) -> dict[str, int]:
    """By lower-case name. A name that would stand for two months stands for none."""
    numbers: dict[str, set[int]] = defaultdict(set)
    for locale, context, width in product(filter(None, map(_locale, languages)), ("format", "stand-alone"), widths):
        for number, name in locale.months[context][width].items():
            numbers[name.lower().rstrip(".").removeprefix("de ").removeprefix("d’")].add(number)
    return {name: found.pop() for name, found in numbers.items() if len(found) == 1}


def names_of_language(language: str) -> set[str]:
    """Its own and its English one, in lower case."""
    locale = _locale(primary(language))
    return {name.lower() for name in (locale.language_name, locale.english_name) if name} if locale else set()
