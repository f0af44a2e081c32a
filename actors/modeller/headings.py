"""The words of a list's headings, and the names that they make."""

import re
from collections import Counter
from collections.abc import Iterator

from anyascii import anyascii

from webmorph.actors.modeller.evidence import Evidence
from webmorph.events.discovery import SourceProbed
from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.languages.glossary import glossed
from webmorph.projections.page.languages.particles import PARTICLES
from webmorph.projections.page.languages.scripts import is_latin
from webmorph.projections.page.text.words import FILLERS, identifier, is_adjective, plural, words_of

_MOST_WORDS = 12
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.I)
_OWNER = re.compile(r"^.*\w(['’]s|s['’])(?= )|(?<=\w) (by|from) .*", re.I)


def english_words(text: str) -> list[str]:
    """In English where the glossary has them. Those that could only be transliterated are left out."""
    own = words_of(_POSSESSIVE.sub("", text))
    words = [word for word, is_known in glossed(own) if is_known or is_latin(word)]
    if words != own or not text.isascii():
        words = [word for word in words if word not in PARTICLES]
    return words_of(anyascii(" ".join(words)))[:_MOST_WORDS]


def without_owner(heading: str) -> str:
    """Leaves "posts" of "Ann's posts", and of "Posts by Ann"."""
    return _OWNER.sub("", heading)


def last_literal(url: str) -> str:
    """The word that stands nearest before a URL's variable part."""
    values = [*segments_of(url), *(value for _, value in query_of(url))]
    parts = (affixes(value) for value in reversed(values))
    return next((word for namespace, stem, _ in parts if (word := namespace if "{" in stem else stem)), "")


def site_name(evidence: Evidence) -> set[str]:
    """The words that most pages have in their title."""
    titles = [outline.title for outline in evidence.outlines.values() if outline.title]
    counts = Counter(word for title in titles for word in set(english_words(title)))
    return {word for word, count in counts.items() if count > max(2, 0.7 * len(titles))}


def phrases_for(probed: SourceProbed, evidence: Evidence, *, serves_all: bool = False) -> Iterator[str]:
    """What a list calls itself, best first: `recent_changes`. A name that `serves_all` is no one page's or person's."""
    skipped = FILLERS | site_name(evidence) | {"list"}
    headings = probed.headings
    if serves_all:
        headings = tuple(map(without_owner, headings))
        skipped |= {word for own in evidence.subjects[probed.subject].siblings[:1] for word in english_words(own.label)}
    for text in (*headings, last_literal(probed.source.endpoint.url)):
        if words := [word for word in english_words(text) if word.isalpha() and word not in skipped]:
            yield identifier(" ".join(words), 3)


def names_things(phrase: str) -> bool:
    """Whether it ends in a plural noun. "Available" and "Glossary" only say which things."""
    head = phrase.rpartition("_")[2]
    return plural(head) == head and not is_adjective(head)
