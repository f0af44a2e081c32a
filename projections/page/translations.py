"""A page's links to itself in other languages: those that it declares, and those of its language switch."""

import re
from collections.abc import Iterator
from itertools import islice

from webmorph.events.base import Pairs
from webmorph.events.outline import Listing
from webmorph.events.urls import is_address, origin_of, query_of, segments_of
from webmorph.projections.page.addresses.domains import same_owner
from webmorph.projections.page.languages.conventions import names_of_language
from webmorph.projections.page.languages.detection import is_language_code, language_tag, primary
from webmorph.projections.page.markup.dom import Document, Node, leads_away

_MOST_TRANSLATIONS = 40
_LONGEST_LABEL = 30
_SWITCH = re.compile(r"\blang|locale|i18n|translat|sprach|idioma", re.I)


def translations_of(document: Document) -> Pairs:
    """(language, URL). It may name the page's own language too."""
    found: dict[str, str] = {}
    for language, href in (*_declared(document), *_switched(document)):
        url = document.resolve(href) if leads_away(href) else None
        if language and url and (origin_of(url) == origin_of(document.url) or same_owner(url, document.url)):
            found.setdefault(language, url)
    return tuple(found.items())[:_MOST_TRANSLATIONS]


def is_language_switch(listing: Listing, translations: Pairs) -> bool:
    return {item.url for item in listing.items} <= {url for _, url in translations}


def _declared(document: Document) -> Iterator[tuple[str, str]]:
    for node in document.select("link[rel~=alternate i][hreflang][href]"):
        if node.get("type") in ("", "text/html"):
            yield language_tag(node.get("hreflang")), node.get("href")


def _switched(document: Document) -> Iterator[tuple[str, str]]:
    declared = {primary(language) for language, _ in _declared(document)}
    for node in document.select("a[href], option[value]"):
        href = node.get("href") if node.tag == "a" else node.get("value")
        if (node.tag == "a" or is_address(href)) and not node.is_button and len(node.text) <= _LONGEST_LABEL:
            codes = [node.get("hreflang"), node.get("lang"), *_codes_in(href)]
            tags = (language_tag(code) for code in codes if is_language_code(code))
            yield from ((tag, href) for tag in tags if primary(tag) not in declared and _offers(node, tag))


def _codes_in(href: str) -> list[str]:
    try:
        return [*(value for _, value in query_of(href)), *segments_of(href)[:3]]
    except ValueError:
        return []


def _offers(link: Node, language: str) -> bool:
    """A bare "DE" may be Delaware, unless its markup, or the page's own language beside it, says otherwise."""
    label = link.accessible_name.lower()
    if names_of_language(language).intersection(re.split(r"\s*[(),]\s*|^\W+", label)):
        return True
    around = list(islice(link.lineage(), 4))
    is_marked = (
        link.get("hreflang") or link.get("lang") or any(_SWITCH.search(" ".join(n.markup_words)) for n in around)
    )
    is_code = label in ("", language.lower(), primary(language))
    return is_code and bool(is_marked or _stands_by_own(around, link))


def _stands_by_own(around: list[Node], link: Node) -> bool:
    own = primary(language_tag(list(link.lineage())[-1].get("lang")))
    return any(len(node.text) <= _LONGEST_LABEL and own in re.findall(r"\w+", node.text.lower()) for node in around)
