"""Picking search words from a site's own text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from webmorph.events.base import Json
from webmorph.projections.page.languages.particles import PARTICLES
from webmorph.projections.page.languages.scripts import ARABIC, HAN, HANGUL, HEBREW, KATAKANA, MARKS, THAI, UNSPACED
from webmorph.projections.page.text.words import FILLERS

_SPACED = rf"(?:[^\W\d_{UNSPACED}{HANGUL}]|[{MARKS}])"
_KEYWORD = re.compile(
    # Where no spaces part the words, a change of script does, and most words in Han are two characters.
    rf"[{HAN}]{{2}}|[{KATAKANA}]{{2,12}}|[{HANGUL}]{{2,8}}|[{THAI}]{{3,20}}"
    # Arabic and Hebrew write few vowels.
    rf"|(?<!{_SPACED})(?<![\d_'’])(?:{_SPACED}{{4,20}}|[{ARABIC}{HEBREW}]{{3}})(?!{_SPACED}|[\d_'’])"
)


def _keywords(text: str) -> list[str]:
    found = (word for word in _KEYWORD.findall(text) if word.lower() not in FILLERS and word.lower() not in PARTICLES)
    # Many databases ignore the case of ASCII letters only, so others keep theirs.
    return list(dict.fromkeys(word.encode().lower().decode() for word in found))


def telling_words(titles: Iterable[str]) -> list[str]:
    """Words likely to find a few things: those in several titles but not in most come first."""
    distinct = list(dict.fromkeys(titles))
    counts = Counter(word for title in distinct for word in _keywords(title))
    return sorted(
        counts, key=lambda word: (counts[word] > max(2, len(distinct) / 2), -min(counts[word], 3), not word.isascii())
    )


def common_word(rows: Sequence[Json], excluding: Collection[str]) -> str:
    """The word that the most records have in their running text."""
    texts = (
        " ".join(v for k, v in row.items() if isinstance(v, str) and (k == "title" or v.count(" ") > 5)) for row in rows
    )
    counts = Counter(word for text in texts for word in _keywords(text) if word not in excluding)
    return max(counts, key=counts.__getitem__, default="")
