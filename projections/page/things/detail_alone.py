"""Learning to read a kind of thing from pages that cannot be compared: there is only one, or they share too little."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.extractor import Detail, Field
from webmorph.projections.page.lists.schema import finish
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.selectors import path_to_each
from webmorph.projections.page.prices.own import find_price
from webmorph.projections.page.taking import read_values
from webmorph.projections.page.text.words import plain
from webmorph.projections.page.things.article import Article, find_article
from webmorph.projections.page.things.detail_price import price_field
from webmorph.projections.page.things.detail_widgets import widget_selectors, widgets_in
from webmorph.projections.page.things.headline import find_headline
from webmorph.projections.page.things.own_fields import own_fields

_LEAST_PROSE = 200  # Less may be a notice, or the site's small print.
_NAMED = re.compile(r"(?<!\()[.#]|\b(article|main)\b")  # A bare `div` would still be found after a redesign.


class _Sample(NamedTuple):
    document: Document
    title: Node
    article: Article


def learn_alone(documents: Sequence[Document], rows: Sequence[Json]) -> Detail | None:
    """Nothing shows what varies, so it asks more: the list's title, a text of some length, and selectors by name."""
    samples = [sample for document, row in zip(documents, rows, strict=True) if (sample := _sample(document, row))]
    if len({sample.article.element.text for sample in samples}) < len(documents):
        return None
    title = path_to_each([sample.title for sample in samples], documents)
    content = path_to_each([sample.article.element for sample in samples], documents)
    if not (title and all(map(_NAMED.search, content.split(", ")))):
        return None
    heading = Field("title", title)
    fields = _fields(samples, heading)
    widgets = {node for sample in samples for node in widgets_in(*sample)}
    return Detail(
        fields=(heading, *fields),
        frame=content,
        content=content,
        omit=tuple(widget_selectors((sample.article.element for sample in samples), widgets, documents)),
        expected=tuple(field.name for field in fields if not field.embedded),
    )


def _sample(document: Document, row: Json) -> _Sample | None:
    title = find_headline(document)
    if title is None or plain(title.text) != plain(str(row["title"])):
        return None
    article = find_article(document, title)
    return _Sample(document, title, article) if article and article.prose >= _LEAST_PROSE else None


def _fields(samples: Sequence[_Sample], heading: Field) -> list[Field]:
    """Those of the first page that every page has, and that do not hang on their place."""
    prices = [price for sample in samples if (price := find_price(sample.document, sample.title))]
    priced = price_field(prices, [sample.document for sample in samples])
    offered = [
        *([priced] if priced else []),
        *(field for field in own_fields(*samples[0]) if ":nth-" not in field.selector),
    ]
    found = [read_values([heading, *offered], sample.document) for sample in samples]
    return finish(field for field in offered if all(values[field.name] not in (None, []) for values in found))
