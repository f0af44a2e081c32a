"""Finding tools by words: an inverted index, in which a rare word counts for more than a common one."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from anyascii import anyascii

from webmorph.events.tool import Tool
from webmorph.projections.page.text.words import FILLERS, singular, words_of

# What a word is worth, by where it stands.
_IN_SITE, _IN_NAME, _IN_DESCRIPTION, _IN_FIELDS = 3.0, 3.0, 1.0, 0.5
_AS_PART = 0.4  # Of that, for `book` in `bookshop`.
_SHORTEST_PART = 4
_TOOLS_VERBS = {"find": "search", "lookup": "search", "fetch": "get"}
MOST_WORDS = 24  # Of a query.
_LONGEST_QUERY = 1000
# Every host has these, so they would make a site that is not served seem to be.
_AROUND_HOST = re.compile(r"^www\.|\.[a-z]+(?=$|[-_@][^.]*$)")


class Entry(NamedTuple):
    site: str
    tool: Tool  # As clients know it.


class Index:
    def __init__(self) -> None:
        self._worth: dict[str, dict[str, float]] = {}  # By term, and then by tool.
        self._terms: dict[str, tuple[str, ...]] = {}
        self._entries: dict[str, Entry] = {}

    def add(self, entry: Entry, prefix: str) -> None:
        tool = entry.tool
        places = (
            (_IN_FIELDS, " ".join([*tool.input_schema["properties"], *_fields_of(tool)])),
            (_IN_DESCRIPTION, tool.description),
            (_IN_NAME, tool.name.removeprefix(f"{prefix}_")),
            (_IN_SITE, f"{_AROUND_HOST.sub('', entry.site)} {prefix}"),
        )
        worths = {_term(word): worth for worth, text in places for word in _words(text)}  # The best place counts.
        for term, worth in worths.items():
            self._worth.setdefault(term, {})[tool.name] = worth
        self._terms[tool.name], self._entries[tool.name] = tuple(worths), entry

    def remove(self, entry: Entry) -> None:
        del self._entries[entry.tool.name]
        for term in self._terms.pop(entry.tool.name):
            del self._worth[term][entry.tool.name]
            if not self._worth[term]:
                del self._worth[term]

    def search(self, query: str, sites: Container[str] | None = None) -> list[Entry]:
        """The best first, and without words all. The order depends on the tools, never on when they were added."""
        scores = self._scores(_words(query[:_LONGEST_QUERY])) if query.strip() else dict.fromkeys(self._entries, 0.0)
        found = (self._entries[name] for name in scores)
        exact = query.strip()

        def order(entry: Entry) -> tuple[bool, float, str, int, str]:
            return entry.tool.name != exact, -scores[entry.tool.name], entry.site, entry.tool.rank, entry.tool.name

        return sorted((entry for entry in found if sites is None or entry.site in sites), key=order)

    def _scores(self, words: list[str]) -> dict[str, float]:
        words = ([word for word in words if word not in FILLERS] or words)[:MOST_WORDS]
        matches = {_term(word): self._matches(_term(word)) for word in words}
        for first, second in pairwise(words):  # "stack overflow" is all of `stackoverflow`.
            for name, worth in self._worth.get(_term(first + second), {}).items():
                for tools in (matches[_term(first)], matches[_term(second)]):
                    tools[name] = max(worth, tools.get(name, 0))
        scores: dict[str, float] = {}
        for tools in filter(None, matches.values()):
            rarity = math.log(1 + len(self._entries) / len(tools))
            for name, worth in tools.items():
                scores[name] = scores.get(name, 0) + rarity * worth
        covered = Counter(name for tools in matches.values() for name in tools)
        return {name: score * covered[name] for name, score in scores.items()}

    def _matches(self, term: str) -> dict[str, float]:
        tools = dict(self._worth.get(term, {}))
        if len(term) >= _SHORTEST_PART and not term.isdecimal():
            for whole in [whole for whole in self._worth if term in whole and whole != term]:
                for name, worth in self._worth[whole].items():
                    tools[name] = max(worth * _AS_PART, tools.get(name, 0))
        return tools


def _fields_of(tool: Tool) -> Iterable[str]:
    """Those of a list's items, or of a detail."""
    fields = tool.output_schema.get("properties", {})
    names: Iterable[str] = fields.get("items", {}).get("items", {}).get("properties", fields)
    return names


def _words(text: str) -> list[str]:
    """Transliteration drops accents, and parts the syllables of scripts that have no spaces."""
    return words_of(anyascii(text))


@lru_cache(maxsize=1 << 16)
def _term(word: str) -> str:
    """The rules for singulars make `cooky` of `cookies` and `cach` of `caches`, so those endings go too."""
    word = _TOOLS_VERBS.get(word, word)
    return re.sub(r"(?<=\w{3})(ie|y|(?<=ch)e)$", "", singular(word) if word.endswith(("s", "en", "ple")) else word)
