"""Paging where no link says what comes next: by a page number, an offset, or a token or URL in the answer."""

import re

from msgspec.structs import replace

from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Page, Request
from webmorph.events.urls import identity, query_of, resolve, with_query
from webmorph.events.wire import LITERAL
from webmorph.projections.page.addresses.link_header import links_in_header
from webmorph.projections.page.addresses.parameters import turns_pages
from webmorph.projections.page.data.answers import json_of, values_in
from webmorph.projections.page.data.json_pointers import at, leaves_of
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.markup.furniture import read_once
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import words_of

SAYS_MORE = re.compile(r"/(has_?(more|next)\w*|more)$", re.I)


def following(page: Page, records: Records, count: int, place: str = "") -> str | None:
    """What asks for the page after one that had so many records: a URL, or the value that a cursor is to carry."""
    turning, url = records.turning, page.response.url
    if records.syntax == "embedded" and (link := next_page(read_once(page))):
        return link
    if turning is None:
        return next_page(read_once(page)) if records.syntax == "html" else None
    is_told = turning.pointer or turning.more or turning.total or turning.pages
    answer = data_of(page, records.syntax, records.within) if is_told else None
    if count < turning.size or (turning.more and at(answer, turning.more) is False):
        return None
    if turning.by == "header":
        value = next((link.url for link in links_in_header(page.response) if "next" in link.relations), None)
    elif turning.by in ("token", "link"):
        found = at(answer, turning.pointer)
        value = str(found) if type(found) in (str, int) and found and is_encodable(str(found)) else None
    else:
        value = _counted_on(place or dict(query_of(url)).get(turning.key, str(turning.first)), turning, count, answer)
    if value is None or turning.carried:
        return None if value == place else value
    later = with_query(url, ((turning.key, value),)) if turning.key else resolve(value, url)
    return later if later and identity(later) != identity(url) else None


def is_past_the_end(page: Page, records: Records, place: str) -> bool:
    turning = records.turning
    if turning is None or page.response.status != turning.overrun:
        return False
    return (place or dict(query_of(page.response.url)).get(turning.key)) not in (None, str(turning.first))


def _counted_on(current: str, turning: Turning, count: int, answer: object) -> str | None:
    if not count or not re.fullmatch(r"\d{1,12}", current, re.ASCII):
        return None
    before = int(current) - turning.first
    seen = before * (count if turning.by == "page" else 1) + count
    for pointer, done in ((turning.total, seen), (turning.pages, before + 1)):
        if pointer and type(whole := at(answer, pointer)) is int and done >= whole:
            return None
    return str(int(current) + (1 if turning.by == "page" else count))


def learn_turning(asked: Request, first: Page, second: Request | None, count: int) -> Turning | None:
    """How the request for a list's second page follows from its first. Without one, a guess from the first."""
    leaves = [(pointer, value) for pointer, value in leaves_of(json_of(first), depth=5) if "*" not in pointer]
    turning = _guessed(asked, count) if second is None else _compared(asked, first, second, leaves, count)
    if turning is None:
        return None
    more = next((pointer for pointer, value in leaves if value is True and SAYS_MORE.search(pointer)), "")
    return replace(turning, more=more, carried=bool(turning.key) and ("#/" in turning.key or asked.method == "POST"))


def by_counting(key: str, first: int, size: int) -> Turning:
    by_offset = {"offset", "skip", "start", "from"} & set(words_of(key.rpartition("/")[2]))
    return Turning("offset" if by_offset else "page", key, first=first, size=size)


def _guessed(asked: Request, count: int) -> Turning | None:
    for key, value in values_in(asked):
        if turns_pages(key.rpartition("/")[2]) and value in ("0", "1"):
            return by_counting(key, int(value), count)
    return None


def _compared(
    asked: Request, first: Page, second: Request, leaves: list[tuple[str, object]], count: int
) -> Turning | None:
    before, values = dict(values_in(asked)), [(pointer, str(value)) for pointer, value in leaves]
    for pointer, value in values if second.method == "GET" else ():
        link = resolve(value, first.response.url) if is_encodable(value) else None
        if link and identity(link) == identity(second.url):
            return Turning("link", pointer=pointer)
    changed = [(key, value) for key, value in values_in(second) if value and value != before.get(key)]
    tokens = [Turning("token", key, pointer) for key, value in changed for pointer, own in values if own == value]
    # A token may look like a count today.
    if named := [each for each in tokens if {"cursor", "token"} & set(words_of(each.pointer))]:
        return named[0]
    # A counter of requests goes up by one too.
    for key, value in sorted(changed, key=lambda pair: not turns_pages(pair[0].rpartition("/")[2])):
        if turning := _by_count(key, before.get(key), value, count):
            return replace(turning, key=key + LITERAL) if "#/" in key and key not in before else turning
    return next(iter(tokens), None)


def _by_count(key: str, before: str | None, after: str, count: int) -> Turning | None:
    if not re.fullmatch(r"\d{1,9}", after, re.ASCII):
        return None
    for by, step in (("offset", count), ("page", 1)):
        start = int(after) - step
        if start in (0, 1) and before in (None, str(start)):
            return Turning("offset" if by == "offset" else "page", key, first=start, size=count)
    return None
