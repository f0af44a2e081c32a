"""Finding the main content of one page, by where its running text is.

Readability libraries give a cleaned copy of the text. A tool needs the elements, so that it can store their selectors.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.prose import Scales
from webmorph.projections.page.text.words import vocabulary
from webmorph.projections.page.things.clutter import clutter_in, is_reply, is_trimming

_PARAGRAPHS = vocabulary("p li pre blockquote")
_SHARES = (1, 0.5, 0.25)  # Of a paragraph's vote, for the element that holds it and for those around that.
_WORTH_WIDENING = 1.25


class Article(NamedTuple):
    element: Node
    clutter: frozenset[Node]  # Inside it, and no part of its text.
    prose: int  # How many letters of running text are left.


def find_article(document: Document, title: Node | None) -> Article | None:
    """None if the page has no running text."""
    trunk = set(title.lineage()) if title else set()
    everything = Scales(document.body, skips=lambda _: False)
    core = _core_of(document.body, everything, title, trunk)
    if core is None:
        return None
    # In a thread the opening post is marked up like its replies. Comments under an article are apart from it.
    is_thread = any(is_reply(above) for above in core.lineage() if above not in trunk)
    kept = trunk | set(core.lineage())
    skipped = {title} if title else set()

    def skips(node: Node) -> bool:
        is_bulk = node.parent is core and everything.of(node).prose > everything.of(core).prose / 2
        is_apart = is_reply(node) and not is_thread
        if node not in kept and (is_apart or (_is_suspect(node) and not is_bulk)):
            skipped.add(node)
        return node in skipped

    scales = Scales(document.body, skips)
    element = _widened(core, scales, trunk)
    return Article(
        element, frozenset({*skipped, *clutter_in(element, scales), *element.find_all("img")}), scales.of(element).prose
    )


def _is_suspect(node: Node) -> bool:
    opens_furniture = node.furniture and node.parent is not None and not node.parent.furniture
    return opens_furniture or is_trimming(node)


def _trust_in(node: Node) -> float:
    return 0.1 if is_reply(node) else 0.3 if _is_suspect(node) else 1


def _core_of(body: Node, scales: Scales, title: Node | None, trunk: Collection[Node]) -> Node | None:
    """Paragraphs vote for what holds them. Names can mislead, so a suspect one only weakens the votes below it."""
    votes: dict[Node, float] = defaultdict(float)
    trust: dict[Node | None, float] = {body.parent: 1}
    is_past_title = title is None
    for node in body.walk():
        is_past_title |= node is title
        if not scales.of(node).prose:
            continue
        trust[node] = trust[node.parent] * (1 if node in trunk else _trust_in(node))
        if prose := scales.lines[node].prose:
            has_paragraphs = node.tag not in _PARAGRAPHS and sum(part.tag == "br" for part in node.elements) > 1
            holder = node if has_paragraphs or node is body else node.parent or node
            for share, above in zip(_SHARES, holder.lineage(), strict=False):
                votes[above] += share * prose * trust[node] * (1 if is_past_title else 0.5)
    return max(votes, key=votes.__getitem__, default=None)


def _widened(core: Node, scales: Scales, trunk: Collection[Node]) -> Node:
    """A text may come in several parts, with adverts or pictures between them."""

    def worth(node: Node) -> float:
        mass = scales.of(node)
        return mass.prose - mass.linked - mass.scraps / 2

    element = core
    for above in core.lineage():
        adds_prose = scales.of(above).prose > _WORTH_WIDENING * scales.of(element).prose
        if adds_prose and worth(above) > _WORTH_WIDENING * worth(element):
            element = above
        if above in trunk or (above.tag == "article" and not trunk):
            break
    return element
