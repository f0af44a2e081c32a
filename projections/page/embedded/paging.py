"""How an embedded list goes on. Its data may say that it does, but seldom how to ask: the prober tries a guess."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.projections.page.data.answers import elements_of
from webmorph.projections.page.data.json_pointers import ABSENT, at
from webmorph.projections.page.data.paging import PAGES, TOTAL, paging_in, said_beside
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.lists.turning import SAYS_MORE
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.refusals.nothing import learn_nothing
from webmorph.projections.page.text.words import vocabulary, words_of

_PAGING_WORDS = vocabulary("cursor offset pages pagination paging skip")


def _counts_of(answer: Any, records: Records) -> tuple[str, str]:
    """Where the answer says how many records there are in all, and how many pages."""
    count = len(elements_of(answer, records) or ())
    numbers = [(key, value) for key, value in _near(answer, records).items() if type(value) is int]
    wordings = [(key, " ".join(words_of(key)), value) for key, value in numbers]
    # A bare "count" may be this page's own.
    totals = (
        key for key, words, n in wordings if TOTAL.search(words) and (n > count or (n == count and "total" in words))
    )
    return next(totals, ""), next((key for key, words, _ in wordings if PAGES.search(words)), "")


def tells_of_paging(answer: Any, records: Records) -> bool:
    said = _near(answer, records)
    is_worded = any(SAYS_MORE.search(key) or _is_paging_key(key) for key in said)
    return is_worded or any(_counts_of(answer, records))


def _is_paging_key(key: str) -> bool:
    words = words_of(key)
    return bool(_PAGING_WORDS.intersection(words)) or words[-1:] in (["page"], ["next"])


def _near(answer: Any, records: Records) -> dict[str, Any]:
    """State holds much besides one list, such as the counts of its facets and the total of a basket."""
    parent = records.selector.rpartition("/")[0]
    return {
        key: value
        for key, value in said_beside(answer, records)
        if (holder := key.rpartition("/")[0]) in ("", parent) or _describes_list(holder)
    }


def _describes_list(pointer: str) -> bool:
    return not {"meta", "page", "pager", "pagination", "paging"}.isdisjoint(words_of(pointer.rpartition("/")[2]))


def guess_turning(page: Page, records: Records, answer: Any, *, has_button: bool) -> Turning | None:
    """`has_button` if the page has a control for more. A guess that fails marks the tool as giving one page only."""
    if not (has_button or tells_of_paging(answer, records)):
        return None
    said = {words[-1]: value for key, value in _near(answer, records).items() if (words := words_of(key))}
    counter = "page" if "page" in said else next((name for name in ("offset", "skip") if name in said), "page")
    first = "0" if said.get(counter) == 0 else ""
    turning = paging_in(page, records, [Parameter(counter, counter, default=first), Parameter("cursor", "cursor")])
    total, pages = _counts_of(answer, records)
    return turning if turning is None or turning.more else replace(turning, total=total, pages=pages)


def settled(records: Records, full: Sequence[Page], empty: Sequence[Page]) -> Records:
    """With what only several pages can show: how long a full one is, and what is said in place of a list left out."""
    answers = [data_of(page, "embedded", records.within) for page in full]
    documents = [read(page) for page in full]
    turning = None if any(map(next_page, documents)) else records.turning
    if turning and turning.size:
        turning = replace(turning, size=max(len(elements_of(answer, records) or ()) for answer in answers))
    nothing = records.nothing
    bare = [page for page in empty if at(data_of(page, "embedded", records.within), records.selector) is ABSENT]
    if bare and not nothing.status:
        nothing = replace(nothing, phrases=learn_nothing([read(page) for page in bare], documents).phrases)
    return replace(records, turning=turning, nothing=nothing)
