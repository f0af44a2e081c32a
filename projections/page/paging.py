"""Finding the next page of a list."""

import re

from webmorph.events.urls import identity, origin_of, path_of, query_of
from webmorph.projections.page.dom import Document, Node
from webmorph.projections.page.furniture import main_heading
from webmorph.projections.page.parameters import turns_pages

PAGE_IN_PATH = re.compile(r"/(?:page|pagina|seite|p)[/-]?\d+(?:/|\.html?)?$", re.I)
_NEXT = re.compile(
    r"^\W*(next|older|(show|load|see) more|more results|more$|weiter|nächste|ältere|suivant|page suivante|siguiente"
    r"|successiv|avanti|próxim|seguinte|volgende|następn|nästa|neste|další|sonraki|след|далее|впер[её]д"
    r"|次|下一?[页頁]|다음|التالي|הבא)",
    re.I,
)
_OTHER_THING = re.compile(
    r"\b(post|article|topic|thread|chapter|product|story|day|week|month|year|slide|image)\b", re.I
)
_PAGE_WORD = re.compile(r"\b(page|p[aá]gina|seite|sida|strona|страница)\b|[页頁]|ページ|\d ?(of|/|[-–]) ?\d", re.I)
_ARROWS = ("›", ">", "→", "»", ">>")


def next_page(document: Document) -> str | None:
    """The URL of the page after this one. A link to the next article is not that."""
    best, best_score = None, 0
    for node in document.select("a[href], link[rel~=next]"):
        score = _says_next(node)
        if score > best_score and (url := document.link_of(node)) and _is_page_turn(document, node, url):
            best, best_score = url, score
    return best


def _says_next(node: Node) -> int:
    if "disabled" in node.classes or (node.parent and "disabled" in node.parent.classes):
        return 0
    if "next" in node.get("rel").split():
        return 9
    label = node.accessible_name
    names = (label, node.get("aria-label"), node.get("title"))
    if any(len(name) < 60 and _NEXT.match(name) and not _OTHER_THING.search(name) for name in names):
        return 8
    if "next" in node.markup_words or (node.parent and "next" in node.parent.markup_words):
        return 7
    if label.isdecimal() and len(label) < 7 and _follows_current(node, int(label)):
        return 6
    # A double arrow often means the last page, so a single one is trusted first.
    return len(_ARROWS) - _ARROWS.index(label) if label in _ARROWS else 0


def _follows_current(node: Node, number: int) -> bool:
    """Whether the number before this one stands nearby as the current page: marked so, or not a link."""
    pager = next((above for above in node.lineage() if above.text != node.text), None)
    if pager is None or len(pager.text) > 200:
        return False
    for other in pager.walk():
        if str(number - 1) in re.findall(r"\d+", other.own_text):
            link = other.closest("a")
            if link is None or not link.get("href").strip("#"):
                return True
            marks = [*link.markup_words, *(link.parent.markup_words if link.parent else [])]
            return bool(link.get("aria-current") or {"active", "current", "selected"}.intersection(marks))
    return False


def _is_page_turn(document: Document, link: Node, url: str) -> bool:
    current = document.url
    if identity(url) == identity(current) or origin_of(url).partition(":")[2] != origin_of(current).partition(":")[2]:
        return False
    new = set(query_of(url)) - set(query_of(current))
    if any(value and turns_pages(key) for key, value in new) or PAGE_IN_PATH.search(path_of(url)):
        return True
    if path_of(url) == path_of(current):
        return any(value.isdigit() and key != "id" for key, value in new)
    if _unnumbered(path_of(url)) != _unnumbered(path_of(current)):
        return False
    # `/news/2` is a page and `/issues/2` a thing. Pages count upwards, and a thing goes by its number.
    here, there = _number_in(path_of(current)), _number_in(path_of(url))
    return there > here and (link.text.isdecimal() or not _goes_by(document, here))


def _number_in(path: str) -> int:
    return int(match[1]) if (match := re.search(r"(\d{1,15})(/|\.html?)?$", path)) else -1


def _goes_by(document: Document, number: int) -> bool:
    names = (document.title, main_heading(document))
    return any(str(number) in re.findall(r"\d+", name) and not _PAGE_WORD.search(name) for name in names)


def _unnumbered(path: str) -> str:
    return re.sub(r"(/index)?[/_-]?\d{0,4}(/|\.html?)?$", "", path, count=1)
