"""What stands in and around a text without being part of it: share bars, teasers, adverts, captions."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from webmorph.projections.page.markup.dom import HEADINGS, Node, leads_away
from webmorph.projections.page.markup.prose import Scales
from webmorph.projections.page.text.words import plain, vocabulary, words_of

_WIDGETS = vocabulary(
    """ad ads adv advert advertisement advertising sponsor sponsored promo newsletter subscribe signup cta share shares
    sharing social related recommended popular trending recirc consent popup modal bio nocontent"""
)
_OF_PICTURES = vocabulary("caption credit credits gallery slideshow slide carousel")
# Beside an article these are trimmings. In a thread or a catalogue they say something.
_TRIMMINGS = _OF_PICTURES | vocabulary(
    """author banner breadcrumb breadcrumbs byline cookie copyright date disclaimer disclosure footer meta nav noprint
    promotion sidebar subscription tags teaser timestamp"""
)
_REPLIES = vocabulary("comment comments commentlist replies reply respond discussion reviews")
_ABOUT_CONTENT = re.compile(r"(category|tag|has|with|no|is)[-_]")  # "tag-social" is a post about that.
_ADVERT = re.compile(r"\W*(advert(isement)?s?|sponsored|anzeige|werbung|publicit[éà]|publicidade?|реклама)\W*", re.I)
_POINTER = re.compile(r"\W*(related|read|see also|also|more|watch|don.t miss)\b[\w ]{0,15}:", re.I)
_APPEAL = re.compile(
    r"\bfollow (\S+ ){1,3}(on (twitter|facebook|instagram)|@)"
    r"|\b(sign up|subscribe) (for|to|now|here)\b|\bshare (this|it with)\b",
    re.I,
)
_WHOLES = vocabulary("table blockquote pre ul ol dl")  # These are kept or left out as one.
_LONGEST_TEASER = 400


def _words(node: Node) -> frozenset[str]:
    """An id that repeats a section's heading is an anchor, and says what the section is about."""
    anchor = node.get("id")
    is_anchor = anchor and any(plain(part.text) == plain(anchor) for part in node.elements[:2] if part.tag in HEADINGS)
    names = (node.get("itemprop"), *node.classes, "" if is_anchor or node.tag in HEADINGS else anchor)
    return _words_in(names)


@lru_cache(maxsize=4096)  # A page has thousands of elements, and few ways of naming them.
def _words_in(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words_of(" ".join(name for name in names if not _ABOUT_CONTENT.match(name))))


def widget_words(node: Node) -> frozenset[str]:
    """Those of its names that mark it as no part of any page's matter."""
    words = _words(node)
    of_picture = _OF_PICTURES.intersection(words)
    is_by_picture = of_picture and (node.parent or node).find_all("img", "video")
    return _WIDGETS.intersection(words) | (of_picture if is_by_picture else frozenset())


def is_widget(node: Node) -> bool:
    return node.tag == "figcaption" or bool(widget_words(node))


def is_trimming(node: Node) -> bool:
    return is_widget(node) or node.tag == "form" or not _TRIMMINGS.isdisjoint(_words(node))


def is_reply(node: Node) -> bool:
    return not _REPLIES.isdisjoint(_words(node))


def clutter_in(element: Node, scales: Scales) -> Iterator[Node]:
    """What no name gives away, but its words or its links do."""
    holds_paragraphs = not element.own_text and any(child.tag == "p" for child in element.elements)
    for child in element.elements:
        if child.tag == "a" and holds_paragraphs:
            yield child  # Among paragraphs, and in none of them.
        elif not scales.of(child).total:
            continue
        elif _is_aside(child, scales):
            yield child
        elif child.tag not in _WHOLES:
            yield from clutter_in(child, scales)


def _is_aside(node: Node, scales: Scales) -> bool:
    mass = scales.of(node)
    if node.tag == "table" or node.find_all("blockquote", "pre"):
        return False
    if _ADVERT.fullmatch(node.text) or (node.tag == "figure" and node.find_all("img")):
        return True
    links = [link for link in node.find_all("a") if leads_away(link.get("href"))]
    if not links:
        return False
    if mass.total <= _LONGEST_TEASER:
        is_card = node.tag != "p" and mass.linked and node.find_all("img")
        if is_card or _POINTER.match(node.text) or _APPEAL.search(node.text):
            return True
    return mass.linked > 0.6 * mass.total and not _heads_prose(node, scales)


def _heads_prose(node: Node, scales: Scales) -> bool:
    return node.tag in HEADINGS and any(scales.of(after).prose for after in islice(node.following(), 2))
