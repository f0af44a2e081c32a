"""Learning which number is a list's total: one that no experiment contradicts, and that something proves."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Pairs
from webmorph.events.extractor import Records, Total
from webmorph.events.http import Page
from webmorph.events.urls import query_of
from webmorph.projections.page.addresses.page_numbers import page_number
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.text.words import vocabulary, words_of
from webmorph.projections.page.totals.statements import NUMBER, Statement, key_of, statements_in

_LEAST_PAGES = 4
_HITS = re.compile(
    r"r[eéi]s(ult|iult)|rezult|match|hits?$|found|records?$|entries|treffer|ergebnis|einträge|gefunden|trouvé|encontrad"
    r"|trovat|gevonden|wynik|výsled|träff|sonuç|результат|найден|αποτελ|نتيج|نتائج|תוצא|件|[条个筆項].{0,4}[结結]果|건"
)
_ROUGH = re.compile(
    r"[+~≈>]|(about|approx\w*|around|over|than|least|top|first|last|latest|etwa|ca|über|ungefähr|environ|unos|cerca"
    r"|circa|около|примерно|более)$|.*[約约]$|.*以上"
)
_PAGES = re.compile(r"(pages?|seiten?|p[aá]gin\w+|stron\w*|страниц\w*|ページ|[页頁])$")
_COUNTS = vocabulary("total count found matched hits")
_NAMES_NO_THING = _COUNTS | vocabulary(
    """content data elements entries filtered info items meta metadata nb num number pagination paging query range
    records response result results rows search size value x"""
)
_NOT_OF_THE_LIST = vocabulary("limit max ms offset pages per remaining retry seconds status time took version")


class Seen(NamedTuple):
    """One page of an experiment."""

    page: Page
    keys: Sequence[str]  # Of its records.
    asked: str = ""  # The search words.
    narrowed_by: Pairs = ()  # Those, and the filters.
    follows: int | None = None  # The index of the page that it is the second of.
    goes_on: bool | None = None  # None if nothing tells.


class _Reading(NamedTuple):
    seen: Seen
    statement: Statement
    so_far: int  # The records up to the end of this page.

    @property
    def is_exact(self) -> bool:
        return self.statement.value == self.so_far and not self.seen.goes_on


def learn_total(records: Records, pages: Sequence[Seen]) -> Total | None:
    places: dict[object, dict[int, list[Statement]]] = {}
    for index, seen in enumerate(pages):
        for statement in statements_in(seen.page, records, len(seen.keys), seen.asked):
            places.setdefault(key_of(statement.place), {}).setdefault(index, []).append(statement)
    proven: list[Total] = []
    for stated in places.values():
        readings = {at: _Reading(pages[at], each[0], _so_far(pages, at)) for at, each in stated.items()}
        is_ambiguous = any(len({statement.value for statement in each}) > 1 for each in stated.values())
        full = [each for each in readings.values() if each.seen.keys]
        if full and not (is_ambiguous or any(_doubts(readings))) and any(_proofs(full, records)):
            sizes = (len(each.seen.keys) for each in full if each.statement.value > len(each.seen.keys))
            proven.append(replace(full[0].statement.place, page_size=max(sizes, default=0)))
    # Of "5 of 5", the last.
    return max(reversed(proven), key=lambda place: (bool(place.page_size), _is_named_so(place)), default=None)


def _so_far(pages: Sequence[Seen], index: int) -> int:
    seen = pages[index]
    return len({*seen.keys, *pages[seen.follows].keys}) if seen.follows is not None else len(seen.keys)


def _doubts(readings: dict[int, _Reading]) -> Iterator[bool]:
    for each in readings.values():
        seen, (place, value, *_) = each.seen, each.statement
        yield not _may_count(place)
        yield value < each.so_far + bool(seen.goes_on)  # A page's own count, or a number of pages.
        is_an_input = str(value) in dict(query_of(seen.page.response.url)).values()
        yield value > each.so_far and is_an_input
        yield seen.goes_on is False and value != each.so_far
        yield seen.follows in readings and value != readings[seen.follows].statement.value
    # The size of the whole catalogue stays the same, whatever is asked.
    firsts = (each for each in readings.values() if each.seen.follows is None and not each.is_exact)
    for one, other in combinations(firsts, 2):
        differ = any(ours != theirs for ours, theirs in zip(one.seen.keys, other.seen.keys, strict=False))
        yield differ and one.seen.narrowed_by != other.seen.narrowed_by and one.statement.value == other.statement.value


def _may_count(place: Total) -> bool:
    if not place.element:
        words = words_of(place.header or place.pointer)
        return _NOT_OF_THE_LIST.isdisjoint(words) and words[-2:] not in (["page", "count"], ["page", "size"])
    beside = f"{place.before} {place.after}".split()
    is_worded = any(word[0].isalpha() or word == "_" for word in beside) or "count" in place.element
    return is_worded and not any(map(_ROUGH.match, beside)) and not _PAGES.match(place.after)


def _proofs(readings: Sequence[_Reading], records: Records) -> Iterator[bool]:
    exact = {each.so_far for each in readings if each.is_exact}
    yield len(exact) > 1 or max(exact, default=0) > 2  # A single small number may agree by chance.
    for seen, (place, value, line, follows_range), _ in (each for each in readings if not each.is_exact):
        yield follows_range or _is_named_so(place)
        yield any(map(_HITS.match, place.after.split())) and not any(map(_PAGES.match, line))
        # With few pages, or in a date or a telephone number, some number would fit by chance.
        pages = math.ceil(value / len(seen.keys))
        is_apart = NUMBER not in f"{place.before} {place.after}"
        yield bool(place.element) and is_apart and pages >= _LEAST_PAGES and _last_page(seen.page) == pages


def _is_named_so(place: Total) -> bool:
    words = set(words_of(place.header or place.pointer))
    return place.header == "content-range" or (bool(words & _COUNTS) and words <= _NAMES_NO_THING)


def _last_page(page: Page) -> int:
    document = Document(page)
    urls = filter(None, map(document.link_of, document.select("a[href]")))
    return max((page_number(url) or 0 for url in urls), default=0)
