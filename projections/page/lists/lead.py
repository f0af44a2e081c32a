"""A list's first record, where the page sets it apart as its lead story."""

import re
from collections.abc import Sequence
from itertools import takewhile

from webmorph.events.extractor import Field, Records
from webmorph.projections.page.addresses.templates import fits, generalise
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.markup.selectors import path_to_each


def learn_lead(records: Records, documents: Sequence[Document], urls: Sequence[Sequence[str]]) -> str:
    """The selector of an article that stands before the records and links to a thing like theirs.

    `urls` are those of each document's records. An article that is the same on every page is an advert.
    """
    rule = generalise(url for own in urls for url in own)
    leads: dict[Document, tuple[Node, str]] = {}
    for document, own in zip(documents, urls, strict=True):
        articles = _articles_before(first, document) if (first := document.first(records.selector)) else []
        link = _own_link(articles[0]) if len(articles) == 1 else None
        url = document.link_of(link) if link else None
        if url and url not in own and fits(url, rule):
            leads[document] = (articles[0], url)
    is_fixed = len(leads) > 1 and len({url for _, url in leads.values()}) == 1
    return "" if is_fixed or not leads else path_to_each([node for node, _ in leads.values()], list(leads))


def _articles_before(first: Node, document: Document) -> list[Node]:
    before = takewhile(lambda node: node is not first, document.body.walk())
    return [node for node in before if node.tag == "article" and node not in first.lineage()]


def _own_link(lead: Node) -> Node | None:
    return next((link for heading in lead.find_all(*HEADINGS)[:1] for link in heading.find_all("a")), None)


def nodes_for(field: Field, lead: Node, document: Document) -> list[Node]:
    """The lead has the records' parts in other boxes, so only a part with a class of its own can be found again."""
    if field.name in ("title", "url"):
        return list(filter(None, [_own_link(lead)]))
    last = field.selector.rpartition(" ")[2]
    named = document.select(last) if re.fullmatch(r"\w*(\.[\w-]+)+", last) else []
    return [node for node in named if lead in node.lineage()]
