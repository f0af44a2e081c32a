"""Finding the site's own word for a kind of thing, by a vote among its headings, URLs and markup."""

from collections import Counter
from collections.abc import Iterator, Sequence

from anyascii import anyascii

from webmorph.actors.modeller.evidence import Evidence
from webmorph.events.discovery import SourceProbed
from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.languages.glossary import glossed, in_english
from webmorph.projections.page.languages.particles import PARTICLES
from webmorph.projections.page.languages.scripts import is_latin
from webmorph.projections.page.text.words import (
    FILLERS,
    identifier,
    plural,
    script_noun,
    singular,
    vocabulary,
    words_of,
)

# Knowing that these are nouns lets them win from a class name, where no plural shows it.
_THINGS = vocabulary(
    """album article author book bug car category collection comment company course dataset document event film forum
    image issue job label listing member message module movie note offer package page paper person photo place post
    product project property publication question recipe release repo repository review story tag task thread ticket
    topic track user video"""
)
_NOT_THINGS = vocabulary(
    """about archive browse catalog catalogue change class com content default detail display en entry explore home htm
    html index item list main new php result row search site special start status title view www"""
)
_MOST_WORDS = 12
_THINGS_IF_PLURAL = vocabulary("find match shop show store")


def noun_for(sources: Sequence[SourceProbed], templates: Sequence[str], evidence: Evidence) -> list[str]:
    """Singular nouns, likeliest first."""
    votes: Counter[str] = Counter()
    for word, weight in _ballots(sources, templates, evidence):
        noun = singular(word)
        if len(noun) > 2 and noun.isalpha() and word not in FILLERS | _THINGS_IF_PLURAL and noun not in _NOT_THINGS:
            votes[noun] += weight
    for noun in votes.keys() & _THINGS:
        votes[noun] += 2
    return [noun for noun, count in votes.most_common() if count >= 2]


def _words(text: str) -> list[str]:
    """In English where the glossary has them. Those that could only be transliterated are left out."""
    words = [word for word, is_known in glossed(words_of(text)) if is_known or is_latin(word)]
    if words != words_of(text) or not text.isascii():
        words = [word for word in words if word not in PARTICLES]
    return words_of(anyascii(" ".join(words)))[:_MOST_WORDS]


def _plurals(text: str) -> list[str]:
    """A thing that the glossary knows counts as one, since many languages mark no plural."""
    things = [word for word, is_known in glossed(words_of(text)) if is_known and singular(word) in _THINGS - {"page"}]
    own = [word for word in _words(text) if word != singular(word) and plural(singular(word)) == word]
    return [plural(word) for word in things] or own


def _last_literal(url: str) -> str:
    """The word that stands nearest before a URL's variable part."""
    values = [*segments_of(url), *(value for _, value in query_of(url))]
    parts = (affixes(value) for value in reversed(values))
    return next((word for namespace, stem, _ in parts if (word := namespace if "{" in stem else stem)), "")


def _ballots(
    sources: Sequence[SourceProbed], templates: Sequence[str], evidence: Evidence
) -> Iterator[tuple[str, int]]:
    site_name = _site_name(evidence)
    for word in _words(script_noun("_".join(_words(_last_literal(templates[0]))[:4])))[-1:] if templates else ():
        yield word, 3 if _plurals(word) else 2
    filters = {parameter.name for probed in sources for parameter in probed.source.parameters}
    values = {w for p in sources for option in evidence.subjects[p.subject].siblings for w in _words(option.label)}
    found: dict[tuple[str, str], int] = {}
    for probed in sources:
        subject = evidence.subjects[probed.subject]
        labels = (
            [control.label for control in subject.form.controls if control.name == subject.form.query]
            if subject.form
            else []
        )
        for text in (*probed.headings, *labels):
            found |= {(word, "heading"): 3 for word in _plurals(text) if not _names_site(word, text, site_name)}
        if not subject.siblings:
            found |= {(word, "url"): 3 for word in _plurals(_last_literal(subject.endpoint.url))}
        if subject.operation and subject.operation.origin == "llms":
            found["pages", "operation"] = 9
        elif subject.operation:
            found |= {(word, "operation"): 3 for word in _plurals(subject.operation.name)[:1]}
            found |= {(word, "schema"): 3 for word in _words(subject.operation.noun)[-1:]}
        found |= {
            (word, "markup"): 2 for word in in_english(probed.markup_words) if singular(word) in _THINGS - {"page"}
        }
    yield from (
        (word, weight) for (word, _), weight in found.items() if not {word, singular(word)} & (filters | values)
    )


def _names_site(word: str, text: str, site_name: set[str]) -> bool:
    return word in site_name or (word not in _words(text) and singular(word) in site_name)


def _site_name(evidence: Evidence) -> set[str]:
    """The words that most pages have in their title."""
    titles = [outline.title for outline in evidence.outlines.values() if outline.title]
    counts = Counter(word for title in titles for word in set(_words(title)))
    return {word for word, count in counts.items() if count > max(2, 0.7 * len(titles))}


def phrases_for(probed: SourceProbed, evidence: Evidence) -> Iterator[str]:
    """What a list calls itself, best first: `recent_changes`."""
    skipped = FILLERS | _site_name(evidence) | {"list"}
    for text in (*probed.headings, _last_literal(probed.source.endpoint.url)):
        if words := [word for word in _words(text) if word.isalpha() and word not in skipped]:
            yield identifier(" ".join(words), 3)
