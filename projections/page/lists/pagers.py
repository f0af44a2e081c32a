"""What a link's own markup says about being the way to the next page."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import islice

from webmorph.projections.page.markup.dom import Node, leads_away
from webmorph.projections.page.text.words import vocabulary, words_of

_NEXT = re.compile(
    r"^\W*((go |skip )?to (the )?)?(next|older|(show|load|see|view) more|more results|more$|forward$"
    r"|weiter|(zur )?nächste|ältere|vor$|vorwärts|mehr (laden|anzeigen)|(page |articles |résultats )?suivant"
    r"|(p[aá]gina )?(siguiente|seguinte|successiv|següent|următoare|urmatoare)|avanti|prossim|pr[oó]xim|volgende|oudere"
    r"|następn|dalej|starsze|nästa|neste|næste|seuraava|järgmine|další|ďalš|következő|sljedeć|sledeć|naslednj|înainte"
    r"|sonraki|ileri|selanjutnya|berikutnya|trang (sau|tiếp)|tiếp|επόμεν|след|далее|дальше|впер[её]д|наступн|далі"
    r"|напред|次|下一?[页頁]|[后後]一?[页頁]|다음"
    r"|(الصفحة )?التالي|(صفحه )?بعدی?$|(ה?עמוד |לעמוד )?הבא|अगला|ถัดไป|หน้าถัดไป)",
    re.I,
)
_OTHER_THING = re.compile(
    r"\b(post|article|topic|thread|chapter|product|story|day|week|month|year|slide|image|photo|step"
    r"|beitrag|artikel|thema|monat|sujet|mois|mes|entrada|статья|тема|новость|месяц)\b|次の(記事|月)",
    re.I,
)
_ELSEWHERE = re.compile(r"^\W*(last|first|prev|newer|letzte|derni|[uú]ltim|последн|в конец|最後|[尾末][页頁])", re.I)
# A browser mirrors brackets on a page that runs right to left, and leaves true arrows as they are.
_BRACKETS = vocabulary("› > ❯ ⟩ 〉 ＞")
_DOUBLE_BRACKETS = vocabulary("» >> ›› ≫")
_RIGHT_ARROWS = vocabulary("→ ⇒ ▶ ► ▸")
_LEFT_ARROWS = vocabulary("← ⇐ ◀ ◄")
_CURRENT = vocabulary("active act cur curr current currentpage here now on sel selected this")
_PAGE_LABEL = re.compile(r"\W*(?:(?:page|p[aá]gina|seite|第)\s*)?(\d{1,6})\s*[页頁]?\W*", re.I)
_DAY = re.compile(r"(?:\b(?:19|20)\d\d(?:[-/]\d\d?[-/]|\d\d(?=\d\d))|\bday=)(\d\d?)\b", re.I)
_LONGEST_PAGER = 200
_LONGEST_LABEL = 60


class Clue(IntEnum):
    """Each with its weight. The clues for one URL add up, over all the links to it."""

    DOUBLE_ARROW = 1  # As often it means the last page.
    ARROW = 3
    ADDRESS = 4  # It has the next page number.
    DECLARED = 5  # In the head, for search engines, and so often without the visitor's order and filters.
    CLASS = 6
    NUMBER = 7
    LABEL = 8
    RELATION = 9


def clues_in(link: Node) -> Iterator[Clue]:
    if "next" in link.get("rel").lower().split():
        yield Clue.DECLARED if link.tag == "link" else Clue.RELATION
    label = link.accessible_name
    pictures = (image.get("alt") for image in link.find_all("img"))
    names = [name for name in (label, link.get("aria-label"), link.get("title"), *pictures) if name]
    if any(len(name) < _LONGEST_LABEL and _NEXT.match(name) and not _OTHER_THING.search(name) for name in names):
        yield Clue.LABEL
    if any(map(_ELSEWHERE.match, names)):
        return
    if _is_styled_next(link):
        yield Clue.CLASS
    if (number := number_on(link)) and not _is_day(link, number) and _follows_current(link, number):
        yield Clue.NUMBER
    if label in _DOUBLE_BRACKETS:
        yield Clue.DOUBLE_ARROW
    elif label in _BRACKETS or (len(label) == 1 and label in _onward_arrows(link)):
        yield Clue.ARROW


def is_disabled(link: Node) -> bool:
    return any("disabled" in node.markup_words or node.get("aria-disabled") == "true" for node in _with_holder(link))


def number_on(link: Node) -> int | None:
    found = _PAGE_LABEL.fullmatch(link.accessible_name)
    return int(found[1]) if found else None


def stands_among_numbers(link: Node) -> bool:
    """Whether it is in a row of numbered pages."""
    pager = _pager_around(link)
    if pager is None:
        return False
    numbers = {number for each in pager.find_all("a") if (number := number_on(each))}
    # Without a word to say so, it takes a row that starts where pages do, and not where sizes or years do.
    is_plain = number_on(link) is None or (len(numbers) > 1 and min(numbers) <= 2)
    return is_plain and any(_follows_current(link, number) for number in numbers)


def _with_holder(link: Node) -> list[Node]:
    """With its parent, if that is there for this link alone."""
    parent = link.parent
    return [link, parent] if parent and len(parent.elements) <= 3 and len(parent.find_all("a")) == 1 else [link]


def _is_styled_next(link: Node) -> bool:
    inner = list(islice(link.walk(), 1, 4)) if link.elements else []
    if "next" not in str([node.attributes for node in (link, link.parent or link, *inner)]).lower():
        return False  # As for nearly every link, and far sooner.
    nodes = [*_with_holder(link), *inner]
    words = {word for node in nodes for word in (*node.markup_words, *words_of(node.get("src").rpartition("/")[2]))}
    return bool(words & {"next", "nextpage", "pagenext", "nextlink", "nextpostslink"}) and "prev" not in words


def _is_day(link: Node, number: int) -> bool:
    """In a calendar, today is no link either, and tomorrow is."""
    return any(int(day) == number for day in _DAY.findall(link.get("href")))


def _onward_arrows(link: Node) -> frozenset[str]:
    direction = next((node.get("dir") for node in link.lineage() if node.get("dir")), "")
    return _LEFT_ARROWS if direction.lower() == "rtl" else _RIGHT_ARROWS


def _pager_around(link: Node) -> Node | None:
    pager = next((above for above in link.lineage() if above.text != link.text), None)
    return pager if pager and len(pager.text) <= _LONGEST_PAGER else None


def _follows_current(link: Node, number: int) -> bool:
    """Whether the number before this one stands near the link as the current page: marked so, or not a link."""
    pager = _pager_around(link)
    for other in pager.walk() if pager else ():
        if number - 1 in map(int, re.findall(r"\d{1,6}", other.own_text or other.get("value"))):
            anchor = other.closest("a")
            if anchor is None or not leads_away(anchor.get("href")) or anchor.get("href").startswith("javascript:"):
                return True
            marked = (other, *_with_holder(anchor))
            return any(node.get("aria-current") or _CURRENT.intersection(node.markup_words) for node in marked)
    return False
