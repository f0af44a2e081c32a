"""Finding the site's own word for a kind of thing, by a vote among its headings, URLs and markup."""

from collections import Counter
from collections.abc import Iterator, Sequence

from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.headings import (
    english_words,
    last_literal,
    names_things,
    phrases_for,
    site_name,
    without_owner,
)
from webmorph.events.discovery import SourceProbed, Subject
from webmorph.events.urls import path_of
from webmorph.projections.page.languages.glossary import glossed, in_english
from webmorph.projections.page.lists.files import type_in
from webmorph.projections.page.text.words import (
    FILLERS,
    is_adjective,
    plural,
    script_noun,
    singular,
    vocabulary,
    words_of,
)

# Knowing that these are nouns lets them win from a class name, where no plural shows it.
_THINGS = vocabulary(
    """album article author book bookmark bug car category collection comment commit company course dataset document
    event film forum image invoice issue job label listing member message module movie note offer package page paper
    person photo place post product project property publication question recipe release repo repository review story
    tag task thread ticket topic track transaction user video"""
)
_NOT_THINGS = vocabulary(
    """about archive browse catalog catalogue change class com content default detail display en entry explore home htm
    html index item list main new php result row search site special start status title view www"""
)
# In the singular, these are verbs, or the place that holds the things.
_THINGS_IF_PLURAL = vocabulary("database directory find gallery inventory journal library match shop show store")


def noun_for(sources: Sequence[SourceProbed], templates: Sequence[str], evidence: Evidence) -> list[str]:
    """Singular nouns, likeliest first."""
    votes: Counter[str] = Counter()
    for word, weight in _ballots(sources, templates, evidence):
        noun = singular(word)
        is_noun = len(noun) > 2 and noun.isalpha() and word not in FILLERS and not is_adjective(word)
        if is_noun and word not in _THINGS_IF_PLURAL and noun not in _NOT_THINGS:
            votes[noun] += weight
    for noun in votes.keys() & _THINGS:
        votes[noun] += 2
    return [noun for noun, count in votes.most_common() if count >= 2]


def noun_phrases(probed: SourceProbed, evidence: Evidence) -> Iterator[str]:
    """What a list's headings call one of its things: `recent_change`, or `available_item`."""
    for phrase in phrases_for(probed, evidence, serves_all=True):
        yield singular(phrase) if names_things(phrase) or phrase.rpartition("_")[2] in _THINGS else f"{phrase}_item"


def _plurals(text: str) -> list[str]:
    """A thing that the glossary knows counts as one, since many languages mark no plural."""
    things = [word for word, is_known in glossed(words_of(text)) if is_known and singular(word) in _THINGS - {"page"}]
    own = [word for word in english_words(text) if word != singular(word) and plural(singular(word)) == word]
    return [plural(word) for word in things] or own


def _ballots(
    sources: Sequence[SourceProbed], templates: Sequence[str], evidence: Evidence
) -> Iterator[tuple[str, int]]:
    own_name = site_name(evidence)
    page_name = "_".join(english_words(last_literal(templates[0]))[:4]) if templates else ""
    for word in english_words(script_noun(page_name))[-1:]:
        if _plurals(word) or word in _THINGS or not _serves_all(templates[0], sources):
            yield word, 3 if _plurals(word) else 2
    filters = {parameter.name for probed in sources for parameter in probed.source.parameters}
    options = (option for probed in sources for option in evidence.subjects[probed.subject].siblings)
    narrowing = filters | {word for option in options for word in english_words(option.label)}
    # A word counts once for each kind of place that it stands in, however many lists have it there.
    found = {
        (word, place): weight
        for probed in sources
        for word, place, weight in _mentions(probed, evidence.subjects[probed.subject], own_name)
    }
    yield from ((word, weight) for (word, _), weight in found.items() if not {word, singular(word)} & narrowing)


def _mentions(probed: SourceProbed, subject: Subject, own_name: set[str]) -> Iterator[tuple[str, str, int]]:
    """Each word with where it stands, and its weight. `own_name` has the words of the site's name."""
    form, operation = subject.form, subject.operation
    labels = [control.label for control in form.controls if control.name == form.query] if form else []
    for text in (*map(without_owner, probed.headings), *labels):
        yield from ((word, "heading", 3) for word in _plurals(text) if not _names_site(word, text, own_name))
    if not subject.siblings:
        yield from ((word, "url", 3) for word in _plurals(last_literal(subject.endpoint.url)))
    if operation and operation.origin == "llms":
        yield "pages", "operation", 9
    elif operation:
        yield from ((word, "operation", 3) for word in _plurals(operation.name)[:1])
        yield from ((word, "schema", 3) for word in english_words(operation.noun)[-1:])
    if _are_files(probed):
        yield "files", "titles", 3
    yield from ((word, "markup", 2) for word in in_english(probed.markup_words) if singular(word) in _THINGS - {"page"})


def _are_files(probed: SourceProbed) -> bool:
    """Whether its rows go by the names of the files that they link to."""
    names = (item.title for item in probed.items if type_in(item.url) and item.title.endswith(f".{type_in(item.url)}"))
    return len(list(names)) > len(probed.items) / 2


def _serves_all(template: str, sources: Sequence[SourceProbed]) -> bool:
    """A script that shows the lists as well as their things is named for the site's software."""
    return "." in path_of(template) and any(path_of(each.source.endpoint.url) == path_of(template) for each in sources)


def _names_site(word: str, text: str, own_name: set[str]) -> bool:
    return word in own_name or (word not in english_words(text) and singular(word) in own_name)
