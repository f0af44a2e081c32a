"""Telling what a page says of its own thing from what it says of others: similar things, replies, copies."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from webmorph.projections.page.markup.dom import CONTROLS, HEADINGS, INLINE, Document, Node
from webmorph.projections.page.markup.labels import Labelled, labelled_among
from webmorph.projections.page.markup.selectors import names_of
from webmorph.projections.page.markup.slots import shape_of
from webmorph.projections.page.markup.tables import is_header_row, rows_of
from webmorph.projections.page.sets import overlap


def is_anothers(value: Node, titles: Collection[Node], document: Document) -> bool:
    """Whether a value stands in a link to another thing, or in one of a run of records."""
    trunk = {above for title in titles for above in title.lineage()}
    for node in takewhile(lambda above: above not in trunk, value.lineage()):
        if node.tag == "a":
            is_card = node.text != value.text and not node.own_text
            if is_card and document.leads_elsewhere(node):
                return True
            continue
        is_lone_value = node is value and all(part.tag in INLINE for part in node.elements)
        if not is_lone_value and _is_record(node, value, document):
            return True
    return False


def _is_record(node: Node, value: Node, document: Document) -> bool:
    if node.tag == "tr" and (table := node.closest("table")):
        rows = rows_of(table)
        return len(rows) > 2 and len(rows[0].elements) > 2 and is_header_row(rows[0])
    link = _title_link(node, document)
    if link is None or node.parent is None or link.text == node.text:
        return False
    if node.furniture and link not in value.lineage():
        return True  # Beside the content, one teaser is enough.
    neighbours = node.parent.elements[max(0, node.index - 2) : node.index + 3]
    return any(other is not node and _are_alike(node, other) and _title_link(other, document) for other in neighbours)


def _title_link(node: Node, document: Document) -> Node | None:
    """A record opens with its link, or has it as a heading. The parts of a layout have links only in passing."""
    links = (link for link in node.links[:4] if link.text and document.leads_elsewhere(link))
    titles = (link for link in links if node.text.startswith(link.text) or link.closest(*HEADINGS))
    return next(titles, None) if not node.furniture or len(node.links) <= 3 else None


def _are_alike(one: Node, other: Node) -> bool:
    is_kin = one.tag == other.tag and names_of(one)[:1] == names_of(other)[:1]
    return is_kin and overlap(shape_of(one), shape_of(other)) >= 0.6


def own_labelled(document: Document, titles: Collection[Node]) -> dict[str, Labelled]:
    """The labelled values of the page's own thing: in its content, and then in the asides of that."""
    shown = list(document.body.shown())
    asides = (child for node in shown for child in node.elements if _is_aside_of_content(child))
    nodes = [*shown, *(node for aside in asides for node in _visible(aside))]
    return labelled_among(nodes, lambda value: not is_anothers(_pair_around(value), titles, document))


def _pair_around(value: Node) -> Node:
    return value.parent if value.parent and value.tag in ("td", "dd") and len(value.parent.elements) == 2 else value


def _is_aside_of_content(node: Node) -> bool:
    is_aside = node.tag == "aside" or node.get("role") == "complementary" or "sidebar" in node.markup_words
    if not (is_aside and node.furniture):
        return False
    return any(above.tag in ("main", "article") or above.get("role") == "main" for above in node.lineage())


def _visible(node: Node) -> Iterator[Node]:
    if not (node.hidden or node.tag == "nav" or node.tag in CONTROLS):
        yield node
        for child in node.elements:
            yield from _visible(child)
