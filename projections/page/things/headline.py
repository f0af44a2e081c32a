"""Finding the element that names the thing which one page is about."""

from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.text.words import plain

_LONGEST_TITLE = 300


def find_headline(document: Document) -> Node | None:
    """A page may have many `h1`s or none, so the heading that its tab and its link previews repeat counts most."""
    previews = document.select("meta[property='og:title'], meta[name='twitter:title']")
    stated = [set(plain(text).split()) for text in (document.title, *(node.get("content") for node in previews[:2]))]

    def promise(node: Node) -> float:
        words = set(plain(node.text).split())
        likeness = max(2 * len(words & title) / (len(words) + len(title) or 1) for title in stated)
        return 3 * likeness + (node.tag == "h1") - 0.5 * node.furniture - node.is_unseen

    headings = document.select("h1, h2, h3, [itemprop=name], [itemprop=headline], [class*=title i], [class*=name i]")
    named = [node for node in headings if node.tag not in ("body", "title") and 0 < len(node.text) < _LONGEST_TITLE]
    best = max(named, key=promise, default=None)
    return best if best and promise(best) >= 1 else None
