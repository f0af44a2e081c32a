"""Finding the next page of a list."""

import re
from collections import defaultdict

from webmorph.events.urls import identity, origin_of, path_of, query_of
from webmorph.projections.page.addresses.page_numbers import counts_on, goes_back, is_one_page_on, names_a_page
from webmorph.projections.page.lists.pagers import Clue, clues_in, is_disabled, number_on, stands_among_numbers
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import main_heading

PAGE_IN_PATH = re.compile(r"/(?:page|pagina|seite|p)[/-]?\d+(?:/|\.html?)?$", re.I)
_MAY_HAVE_PAGE = re.compile(r"(pag|pg|s[eiat]|oldal|halaman|trang)[a-z_-]*[=/:,]?\d", re.I)
_PAGE_WORD = re.compile(r"\b(page|p[aá]gina|seite|sida|strona|страница)\b|[页頁]|ページ|\d ?(of|/|[-–]) ?\d", re.I)
_OUTSPOKEN = {Clue.RELATION, Clue.DECLARED, Clue.LABEL, Clue.NUMBER}


def next_page(document: Document) -> str | None:
    """The URL of the page after this one. A link to the next article is not that."""
    link = next_link(document)
    return document.link_of(link) if link else None


def next_link(document: Document) -> Node | None:
    offers: dict[str, set[Clue]] = defaultdict(set)
    links: dict[str, Node] = {}
    for link in document.select("a[href], link[rel~=next i]"):
        clues = set(clues_in(link))
        if not (clues or _MAY_HAVE_PAGE.search(link.get("href"))) or is_disabled(link):
            continue
        url = document.link_of(link)
        if url is None or not _is_elsewhere_on_site(url, document.url):
            continue
        # This holds in any language, and also where a theme calls older posts "previous".
        if is_one_page_on(url, document.url) and len(link.text) < 40:
            clues.add(Clue.ADDRESS)
        if clues and _is_page_turn(document, link, url, clues):
            offers[url] |= clues
            links.setdefault(url, link)
    return links[max(offers, key=lambda url: sum(offers[url]))] if offers else None


def _is_elsewhere_on_site(url: str, current: str) -> bool:
    hosts = {origin_of(each).partition("://")[2].removeprefix("www.") for each in (url, current)}
    return len(hosts) == 1 and identity(url) != identity(current)


def _is_page_turn(document: Document, link: Node, url: str, clues: set[Clue]) -> bool:
    current = document.url
    # Some lists do count down, but it takes more than an arrow to say so.
    if goes_back(url, current) and not clues & _OUTSPOKEN:
        return False
    if names_a_page(url, current) or PAGE_IN_PATH.search(path_of(url)):
        return True
    if clues & _OUTSPOKEN and stands_among_numbers(link):
        return True
    if path_of(url) == path_of(current):
        return any(value.isdigit() and key != "id" for key, value in set(query_of(url)) - set(query_of(current)))
    # `/news/2` is a page and `/issues/2` a thing. Pages count upwards, and a thing goes by its number.
    here = counts_on(url, current)
    if here is None and Clue.NUMBER in clues:  # What is filed in two folders may have its later pages in just one.
        here = counts_on(_without_folders(url), _without_folders(current))
    return here is not None and (number_on(link) is not None or not _goes_by(document, here))


def _without_folders(url: str) -> str:
    return f"{origin_of(url)}/{path_of(url).rstrip('/').rpartition('/')[2]}"


def _goes_by(document: Document, number: int) -> bool:
    names = (document.title, main_heading(document))
    return any(str(number) in re.findall(r"\d+", name) and not _PAGE_WORD.search(name) for name in names)
