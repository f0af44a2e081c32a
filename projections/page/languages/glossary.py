"""English for the commonest words of other languages, so that names mean something to any agent."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from webmorph.projections.page.languages.labels import LABELS
from webmorph.projections.page.languages.particles import PARTICLES
from webmorph.projections.page.languages.scripts import HANGUL, UNSPACED
from webmorph.projections.page.languages.things import THINGS

_LONGEST_PHRASE = 3  # Words.
_LONGEST_UNSPACED = 8  # Characters.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f]")
_ARTICLE = re.compile("^(ال|ה)(?=...)")  # Arabic and Hebrew write it as part of the word.
_UNSPACED_WORD = re.compile(f"[{UNSPACED}{HANGUL}]+")
_JOINERS = frozenset("の的件個个条條篇数數개수")  # Particles and counters: "12件のコメント".


def translated(words: Sequence[str]) -> list[str] | None:
    """The English for a whole phrase. Half a translation would mislead, so one unknown word means None."""
    parts = list(_parts(words))
    known = [english for _, english in parts if english]
    is_whole = all(english or word in PARTICLES or word in _JOINERS or word.isdecimal() for word, english in parts)
    if not (known and is_whole):
        return None
    return " ".join(english or word for word, english in parts if english or word.isdecimal()).split()


def glossed(words: Sequence[str]) -> list[tuple[str, bool]]:
    """Each word in English where that is known, and whether it was."""
    return [(english or word, bool(english)) for word, english in _parts(words)]


def in_english(words: Sequence[str]) -> list[str]:
    """For matching against English words. Those that are not known stay as they are."""
    return [english or word for word, english in _parts(words)]


def _parts(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word or phrase, and its English or nothing."""
    for phrase, english in _longest_matches(words, " ", _LONGEST_PHRASE):
        if english or not _UNSPACED_WORD.fullmatch(phrase):
            yield phrase, english
        else:
            yield from _longest_matches(phrase, "", _LONGEST_UNSPACED)


def _longest_matches(units: Sequence[str], joint: str, longest: int) -> Iterator[tuple[str, str]]:
    start = 0
    while start < len(units):
        # One character inside a longer word is seldom a word itself: 本 is "book", and 日本 is "Japan".
        ends = range(min(len(units), start + longest), start + (not joint), -1)
        matches = ((end, english) for end in ends if (english := _english(joint.join(units[start:end]))))
        end, english = next(matches, (start + 1, ""))
        yield joint.join(units[start:end]), english
        start = end


def _english(phrase: str) -> str:
    entries, folded = _entries(), _folded(phrase)
    return entries.get(folded) or entries.get(_ARTICLE.sub("", folded), "")


def _folded(text: str) -> str:
    """URLs and capitals drop accents."""
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


@cache
def _entries() -> dict[str, str]:
    entries, english = {}, ""
    for word in f"{THINGS} {LABELS}".split():
        if word.endswith(":"):
            english = word[:-1].replace("_", " ")
        else:
            entries[_folded(re.sub("[_']", " ", word))] = english
    return entries
