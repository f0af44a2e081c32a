"""Telling from one answer how its list goes on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.events.urls import is_address
from webmorph.projections.page.addresses.link_header import links_in_header
from webmorph.projections.page.data.answers import elements_of
from webmorph.projections.page.data.json_pointers import at, containers, escaped
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.lists.turning import SAYS_MORE, by_counting
from webmorph.projections.page.text.words import vocabulary, words_of

_NEXT = re.compile(
    r"(?<!has )\bnext\b|\bend cursor$|^(after|cursor|continu\w+( token)?)$|(paging|pagination|meta) (after|cursor)$"
)
TOTAL = re.compile(r"(^| )(total( (count|items|results|elements|hits))?|count|(number|num) (matched|found))$")
PAGES = re.compile(r"(total|last|num) pages?$|pages? count$|(^| )pages$")
_AFTER_ID = re.compile(r"start(ing)?_after|after(_id)?|(last|since)_id")
_TAKES_TOKEN = vocabulary("after continuation continue cursor marker next token")
_COUNTS = vocabulary("offset p page skip start")
_OF_PAGING = _TAKES_TOKEN | _COUNTS | vocabulary("index no num number pagination paging")


def paging_in(page: Page, records: Records, parameters: Sequence[Parameter] = ()) -> Turning | None:
    """What the answer itself offers comes before counting. `parameters` are those that its request is said to take."""
    answer = data_of(page, records.syntax, records.within)
    said = dict(said_beside(answer, records))
    more = next((key for key, value in said.items() if SAYS_MORE.search(key) and isinstance(value, bool)), "")
    if any("next" in link.relations for link in links_in_header(page.response)):
        return Turning("header")
    nexts = [(key, value) for key, value in said.items() if _NEXT.search(_wording(key)) and not isinstance(value, bool)]
    if link := next((key for key, value in nexts if isinstance(value, str) and is_address(value)), ""):
        return Turning("link", pointer=link, more=more)
    token, counter = _token_and_counter(parameters)
    for pointer, value in sorted(nexts, key=lambda pair: pair[1] is None):
        wants_number = type(value) is int or (value is None and words_of(pointer)[-1] in _COUNTS)
        if taker := (counter if wants_number else token):
            return Turning("token", taker.key, pointer, more=more, carried="#/" in taker.key)
    last = f"{records.selector}/-1/id"
    after = next((each for each in parameters if _AFTER_ID.fullmatch(each.name) and each.type != "date"), None)
    if after and not counter and type(at(answer, last)) in (str, int):
        size = len(elements_of(answer, records) or ())
        return Turning("token", after.key, last, size=size * (not more), more=more, carried="#/" in after.key)
    if counter:
        return _counted(counter, len(elements_of(answer, records) or ()), said, more)
    if nexts and all(value is None for _, value in nexts):
        return Turning("link", pointer=nexts[0][0], more=more)
    return None


def _counted(counter: Parameter, count: int, said: Mapping[str, Any], more: str) -> Turning:
    turning = by_counting(counter.key, 0, count)
    # One that is no more than this answer's own count may be just that.
    sums = {
        _wording(key): key for key, value in said.items() if type(value) is int and (value > count or "total" in key)
    }
    return replace(
        turning,
        first=int(counter.default) if counter.default in ("0", "1") else int(turning.by == "page"),
        more=more,
        carried="#/" in counter.key,
        total=next((key for words, key in sums.items() if TOTAL.search(words)), ""),
        pages=next((key for key, value in said.items() if type(value) is int and PAGES.search(_wording(key))), ""),
    )


def _token_and_counter(parameters: Sequence[Parameter]) -> tuple[Parameter | None, Parameter | None]:
    """Of those whose names speak of nothing but paging. `page_token` takes a token, and counts nothing."""
    named = ((each, set(words_of(each.name))) for each in parameters if each.type != "date")
    paging = [(each, words) for each, words in named if words <= _OF_PAGING]
    tokens = (each for each, words in paging if words & _TAKES_TOKEN)
    counters = (each for each, words in paging if words & _COUNTS and not words & _TAKES_TOKEN)
    return next(tokens, None), next(counters, None)


def _wording(pointer: str) -> str:
    return " ".join(words_of(pointer))


def said_beside(answer: Any, records: Records) -> Iterator[tuple[str, Any]]:
    """What the answer says outside its records. Of links in an array, those that lead on."""
    for pointer, value in containers(answer):
        if pointer == records.selector or pointer.startswith(f"{records.selector}/"):
            continue
        if isinstance(value, dict):
            own = ((f"{pointer}/{escaped(key)}", part) for key, part in value.items() if key.isprintable())
            yield from ((key, part) for key, part in own if not isinstance(part, dict | list))
        elif isinstance(href := at(value, "/rel=next/href"), str):
            yield f"{pointer}/rel=next/href", href


def counts_more(page: Page, records: Records) -> bool:
    """Whether an answer counts more records, or more pages, than its own."""
    answer = data_of(page, records.syntax, records.within)
    count = len(elements_of(answer, records) or ())
    sums = ((_wording(pointer), value) for pointer, value in said_beside(answer, records) if type(value) is int)
    return any((TOTAL.search(words) and value > count) or (PAGES.search(words) and value > 1) for words, value in sums)


def speaks_of_more(page: Page, records: Records) -> bool:
    """Whether an answer counts more than it has, or has a place for saying that it goes on."""
    said = said_beside(data_of(page, records.syntax, records.within), records)
    return counts_more(page, records) or any(_NEXT.search(_wording(key)) or SAYS_MORE.search(key) for key, _ in said)
