"""Learning which of the data embedded in a few pages of one kind is worth giving about each page's thing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.projections.page.data.columns import columns_in, fields_of
from webmorph.projections.page.data.things import MOST_DETAIL_FIELDS, content_among
from webmorph.projections.page.embedded.facts import fields_for
from webmorph.projections.page.embedded.holders import common_holder, holders_in
from webmorph.projections.page.embedded.reading import values_in
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.embedded.subject import ASIDES, is_titled
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.text.words import plain, vocabulary, words_of

# A few things may well agree in these, and they are still said of each thing.
_TELLING = vocabulary("author availability brand category currency cuisine price published rating")
# Every article has these, and a reader still wants its text.
_BYLINE = vocabulary("author category created id image published publisher tags updated")
_LEAST_FACTS = 2


class Embedded(NamedTuple):
    """What the pages embed about their things."""

    title: Field | None  # If it can be read from a page that shows none.
    fields: list[Field]
    content: str  # A pointer, if there is running text.
    is_teaser: bool  # That text is only a description.
    values: list[Json]  # The fields', on each page.

    @property
    def has_body(self) -> bool:
        return bool(self.content) and not self.is_teaser

    @property
    def is_substantial(self) -> bool:
        """Whether it is the thing itself, and not only the name and teaser that search engines are given."""
        return self.has_body or sum(field.name not in _BYLINE for field in self.fields) >= _LEAST_FACTS


class _Offer(NamedTuple):
    title: Field | None = None
    fields: Sequence[Field] = ()
    content: str = ""
    is_teaser: bool = False


def learn_embedded(documents: Sequence[Document], titles: Sequence[str], *, are_shown: bool) -> Embedded:
    """`titles` are those that the pages show, or if they show none, those that a list gave."""
    data = [
        embedded_data(document.page, "/own", "/state", title=title if are_shown else "")
        for document, title in zip(documents, titles, strict=True)
    ]
    stated, held = _stated(data, titles, are_shown), _held(data, documents, titles)
    # The standard's names and types are surer than those guessed from a site's own keys.
    offers = [*stated.fields, *(field for field in held.fields if all(field.name != f.name for f in stated.fields))]
    offers = [replace(field, embedded=True) for field in offers if not _is_plumbing(field)]
    values = [values_in(each, offers, home, is_shown=are_shown) for each, home in zip(data, documents, strict=True)]
    fields: list[Field] = []
    for field in offers:
        column = [each[field.name] for each in values]
        is_new = not any(says_the_same(column, [each[other.name] for each in values]) for other in fields)
        if is_new and _is_data(field, column, documents):
            fields.append(field)
    title = held.title or stated.title
    text = held if held.content and (stated.is_teaser or not stated.content) else stated
    return Embedded(
        title and replace(title, embedded=True), fields[:MOST_DETAIL_FIELDS], text.content, text.is_teaser, values
    )


def embeds_thing(document: Document, title: str) -> bool:
    embedded = learn_embedded([document], [title], are_shown=False)
    return embedded.title is not None and embedded.is_substantial


def says_the_same(one: Sequence[Any], other: Sequence[Any]) -> bool:
    """Whether two fields agree on every page that has both. Values that never vary may do so by chance."""
    pairs = [(a, b) for a, b in zip(one, other, strict=True) if a not in (None, []) and b not in (None, [])]
    is_chance = len({str(a) for a, _ in pairs}) == 1 and not isinstance(pairs[0][0], str | list)
    return bool(pairs) and not is_chance and all(_are_alike(a, b) for a, b in pairs)


def _are_alike(one: Any, other: Any) -> bool:
    texts = sorted((str(one), str(other)), key=len)
    is_same_day = len(texts[0]) >= len("2000-01-01") and texts[1].startswith(texts[0]) and texts[1][10:11] == "T"
    return one == other or is_same_day or plain(texts[0]) == plain(texts[1]) != ""


def _is_plumbing(field: Field) -> bool:
    """A result has its title, URL and text anyway."""
    return field.selector == "/own/summary" or field.selector.rpartition("/")[2] in ("slug", "title", "url")


def _is_data(field: Field, column: Sequence[Any], documents: Sequence[Document]) -> bool:
    present = [value for value in column if value not in (None, [])]
    if len(present) < len(column) / 2:
        return False
    if len(column) == 1 or any(value != present[0] for value in present) or len(present) < len(column):
        return True
    is_sites_name = all(f" {plain(str(present[0]))} " in f" {plain(each.title)} " for each in documents)
    return field.name in _TELLING and not is_sites_name


def _stated(data: Sequence[Json], titles: Sequence[str], are_shown: bool) -> _Offer:
    """By the standards."""
    own = [each.get("own", {}) for each in data]
    if not all(
        facts and (are_shown or is_titled(facts["title"], title)) for facts, title in zip(own, titles, strict=True)
    ):
        return _Offer()
    texts = [facts.get("content", "") for facts in own]
    has_content = len(set(texts)) > 1 or (len(texts) == 1 and bool(texts[0]))
    is_teaser = all(facts.get("content") == facts.get("summary") for facts in own)
    return _Offer(Field("title", "/own/title"), fields_for(own, "/own"), "/own/content" * has_content, is_teaser)


def _held(data: Sequence[Json], documents: Sequence[Document], titles: Sequence[str]) -> _Offer:
    """In the scripts' state."""
    found = [holders_in(each, home.url, title) for each, home, title in zip(data, documents, titles, strict=True)]
    holder = common_holder(found)
    if holder is None:
        return _Offer()
    columns = columns_in([holders[holder] for holders in found])
    own = {pointer: values for pointer, values in columns.items() if not _is_anothers(pointer)}
    content = content_among({pointer: values for pointer, values in own.items() if pointer != holder.title})
    others = {pointer: values for pointer, values in own.items() if pointer != content}
    fields = [
        replace(each, selector=holder.pointer + each.selector) for each in fields_of(others, holder.title, "", 60)
    ]
    return _Offer(Field("title", holder.pointer + holder.title), fields, holder.pointer + content if content else "")


def _is_anothers(pointer: str) -> bool:
    return not (ASIDES | {"next", "prev", "previous"}).isdisjoint(words_of(pointer.rpartition("/")[0]))
