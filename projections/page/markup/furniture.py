"""Telling a page's own matter from the menus, banners and widgets around it, by its markup alone."""

import re
from functools import lru_cache

from webmorph.events.http import Page
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.text.words import plain, vocabulary, words_of

_ROLES = vocabulary("navigation banner contentinfo complementary menu menubar tablist toolbar dialog")
_WORDS = vocabulary(
    """nav navbar navigation menu menubar sidebar breadcrumb breadcrumbs pagination pager paginator toolbar dropdown toc
    masthead related recommended recommendations similar upsell upsells share sharing social modal advert ads"""
)
_ABOUT_CONTENT = re.compile(r"(category|tag|has|with|no)[-_]")  # "tag-social" is a post about that.
_PAGE_EDGE = re.compile(r"((site|main|global)[-_]?)?(header|footer)|page[-_]?footer", re.I)
_SUGGESTION = re.compile(
    r"you (may|might) also|(related|similar|recommended) \w+$|also (bought|viewed|liked)|recently viewed", re.I
)


def read(page: Page) -> Document:
    """Parse a page and mark its furniture."""
    document = Document(page)
    landmarks = [node for node in document.select("main, [role=main]") if node.text]
    trunk = {ancestor for landmark in landmarks for ancestor in landmark.lineage()}
    bulk = len(document.body.text) / 2

    def visit(node: Node, outside_landmark: bool) -> None:
        for child in node.elements:
            if child in trunk:
                visit(child, outside_landmark and child not in landmarks)
            elif outside_landmark or _is_furniture(child, bulk):
                _mark(child)
            else:
                visit(child, False)

    visit(document.body, bool(landmarks) and document.body not in landmarks)
    for heading in document.select("h2, h3, h4, h5"):
        _mark_suggestions(heading)
    return document


@lru_cache(maxsize=1)
def read_once(page: Page) -> Document:
    """A list's rows, its next page and its total are asked for one after another, and share one reading."""
    return read(page)


def _mark(node: Node) -> None:
    for part in node.walk():
        part.furniture = True


def _is_furniture(node: Node, bulk: float) -> bool:
    if node.tag in ("nav", "aside") or node.get("role") in _ROLES:
        return True
    if node.tag in ("header", "footer"):
        return not any(above.tag in ("article", "main", "section", "li") for above in node.lineage())
    if not node.elements:
        return False
    name = node.get("id")
    # A section of a manual has its heading for an id: "Sharing".
    if node.tag == "section" and node.elements[0].tag in HEADINGS and plain(node.elements[0].text) == plain(name):
        name = ""
    is_named = any(map(_names_furniture, node.classes)) or _names_furniture(name)
    # Wrappers are called things like "content-sidebar-wrap", and a restaurant's menu is its content.
    return is_named and not (node.find_all("h1") and len(node.text) > bulk / 2) and not _is_bulk(node, bulk)


@lru_cache(maxsize=4096)
def _names_furniture(name: str) -> bool:
    return not _ABOUT_CONTENT.match(name) and bool(_WORDS.intersection(words_of(name)) or _PAGE_EDGE.fullmatch(name))


def _is_bulk(node: Node, bulk: float) -> bool:
    linked = sum(len(link.text) for link in node.find_all("a"))
    return len(node.text) > bulk and linked < 0.7 * len(node.text)


def _mark_suggestions(heading: Node) -> None:
    """Mark "You may also like" and what stands under it."""
    if len(heading.text) > 50 or not _SUGGESTION.search(heading.text) or heading.find_all("a"):
        return
    while heading.parent and heading.parent.text == heading.text:
        heading = heading.parent
    _mark(heading)
    for sibling in heading.following():
        if sibling.tag in HEADINGS or not sibling.find_all("a"):
            break
        _mark(sibling)


def main_lines(document: Document) -> list[str]:
    """The page's own text, one element's at a time."""
    return [node.own_text for node in document.body.shown() if node.own_text]


def main_heading(document: Document) -> str:
    headings = [node for node in document.body.shown() if node.tag in ("h1", "h2") and node.text]
    return min(headings, key=lambda node: node.tag).text if headings else ""
