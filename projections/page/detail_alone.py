"""Learning to read a kind of thing from pages that cannot be compared: there is only one, or they share too little."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.extractor import Detail, Field
from webmorph.projections.page.article import Article, find_article
from webmorph.projections.page.columns import typed
from webmorph.projections.page.detail_widgets import widget_selectors, widgets_in
from webmorph.projections.page.dom import Document, Node
from webmorph.projections.page.extract import read_values
from webmorph.projections.page.headline import find_headline
from webmorph.projections.page.own_fields import own_fields
from webmorph.projections.page.own_price import find_price
from webmorph.projections.page.prices import current_price_text
from webmorph.projections.page.schema import finish
from webmorph.projections.page.selectors import path_to
from webmorph.projections.page.words import plain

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
    title = _selector([sample.title for sample in samples], documents)
    content = _selector([sample.article.element for sample in samples], documents)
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


def _selector(nodes: Sequence[Node], documents: Sequence[Document]) -> str:
    """One alternative for each layout. Nothing if it counts siblings, or finds more than is meant on any page."""
    pairs = list(zip(nodes, documents, strict=True))
    selector = ", ".join(dict.fromkeys(path_to(node, document) for node, document in pairs))
    is_exact = all(document.select(selector) == [node] for node, document in pairs)
    return selector if is_exact and ":nth-" not in selector and all(node.tag != "body" for node in nodes) else ""


def _fields(samples: Sequence[_Sample], heading: Field) -> list[Field]:
    """Those of the first page that every page has, and that do not hang on their place."""
    offered = [*_price_field(samples), *(field for field in own_fields(*samples[0]) if ":nth-" not in field.selector)]
    found = [read_values([heading, *offered], sample.document) for sample in samples]
    return finish(field for field in offered if all(values[field.name] not in (None, []) for values in found))


def _price_field(samples: Sequence[_Sample]) -> list[Field]:
    documents = [sample.document for sample in samples]
    prices = [price for sample in samples if (price := find_price(sample.document, sample.title))]
    nodes = [price.node for price in prices if price.node and price.highest is None]
    if len(nodes) < len(samples) or not (selector := _selector(nodes, documents)):
        return []
    texts = [current_price_text(node, node.text) for node in nodes]
    field = typed(Field("price", selector), texts, documents[0].language)
    amounts = [read_values([field], document)["price"] for document in documents]
    return [field] if field.type == "money" and amounts == [price.amount for price in prices] else []
