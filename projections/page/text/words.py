"""Splitting, folding and joining words."""

import re
from collections.abc import Collection
from itertools import chain, count

import inflection
from anyascii import anyascii

from webmorph.projections.page.languages.glossary import translated
from webmorph.projections.page.languages.scripts import MARKS, is_latin

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|[{MARKS}])*|\d+")
# Control and direction characters: they would drive a terminal, or make text read as other than it is.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


FILLERS = vocabulary(
    """a about after all also an and any are as at be been but by can for from has have in into is it its more most no
    not of on one only or our over so than that the their them then there these they this those to was we were what
    when which who will with you your"""
)
_ADJECTIVES = vocabulary(
    """active best current free fresh hot latest live local miscellaneous newest official old open past popular previous
    private public random recent similar simple sold top trending upcoming various"""
)
_ADJECTIVE_ENDING = re.compile(r"\w{2,}([^e]ed|(?<![ei]t)[ai]ble|ous|ful)")  # Not "seed", nor "timetable".


def words_of(text: str) -> list[str]:
    """Lower-case words, also from `camelCase`, `snake_case` and `kebab-case`."""
    return _WORD.findall(_CAMEL_HUMP.sub(" ", text).lower())


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    spaced = " ".join(text.split())
    return spaced if spaced.isprintable() else " ".join(visible(text).split())


def plain(text: str) -> str:
    """Without case, accents and punctuation, so that a title equals its slug."""
    return " ".join(_WORD.findall(anyascii(text).lower()))


def identifier(text: str, most_words: int = 4, longest: int = 30) -> str:
    """An ASCII `snake_case` name, in English if the glossary has it, or nothing if the text has no words."""
    words = words_of(text)
    spelt = anyascii(" ".join(translated(words) or words))
    name = "_".join(words_of(spelt if is_latin(text) else spelt.lower())[:most_words])[:longest].rstrip("_")
    return f"n{name}" if name[:1].isdigit() else name


def makes_name(text: str) -> bool:
    """Whether its `identifier` means something. A transliteration seldom does, even to those who know the language."""
    return is_latin(text) or translated(words_of(text)) is not None


def free_name(name: str, taken: Collection[str]) -> str:
    return next(each for each in chain([name], (f"{name}_{n}" for n in count(2))) if each not in taken)


def stem(word: str) -> str:
    """The same for most English singulars and their plurals."""
    return re.sub("(ies|y|s)$", "", word)


def singular(word: str) -> str:
    return inflection.singularize(word)


def plural(word: str) -> str:
    return inflection.pluralize(word)


def is_adjective(word: str) -> bool:
    """Or a participle, in English."""
    return word in _ADJECTIVES or bool(_ADJECTIVE_ENDING.fullmatch(word))


def script_noun(name: str) -> str:
    """What a page called `viewtopic` or `product_detail` shows."""
    return re.sub(
        r"^(view|show|list|display|browse)_?(?=\w{3})(?!ing|er|room|case)|(?<=\w{3})_?(view|display|details?)$",
        "",
        name,
    )


def without_count(label: str) -> str:
    """A link's label less the number of things behind it: "Boots (12)"."""
    return re.sub(r"\s*[(\[（]\d[\d,. ]*件?[)\]）]$", "", label)


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
