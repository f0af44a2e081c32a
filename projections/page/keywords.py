"""Picking search words from a site's own text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from webmorph.events.base import Json
from webmorph.projections.page.words import FILLERS

# Scripts that put no spaces between words are searched by pairs of characters.
_KEYWORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{2}|(?<![\w'’])[^\W\d_\u3040-\u9fff]{4,20}(?![\w'’])")


def _keywords(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_KEYWORD.findall(text.lower())) if word not in FILLERS]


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
