"""Paging where no link says what comes next: by a page number, an offset, or a token or URL in the answer."""

import re

from webmorph.events.extractor import Turning
from webmorph.events.http import Page
from webmorph.events.urls import identity, query_of, resolve, with_query
from webmorph.projections.page.data import at, is_encodable, json_of, leaves_of
from webmorph.projections.page.dom import text_of
from webmorph.projections.page.parameters import turns_pages
from webmorph.projections.page.words import words_of

_CONTINUATION = re.compile(r'"(next_?(cursor|page\w*|token|url)?|has_?(more|next\w*)|end_?cursor)"\s*:', re.I)


def turned(page: Page, turning: Turning, count: int) -> str | None:
    """The URL of the page after one that had so many records."""
    url = page.response.url
    if turning.by in ("token", "link"):
        value = at(json_of(page), turning.pointer)
        if not isinstance(value, str | int) or not value or value is True:
            return None
        following = resolve(str(value), url) if turning.by == "link" else with_query(url, ((turning.key, str(value)),))
        return following if following and identity(following) != identity(url) else None
    current = dict(query_of(url)).get(turning.key, str(turning.first))
    if count < max(1, turning.size) or not re.fullmatch(r"\d{1,12}", current, re.ASCII):
        return None
    return with_query(url, ((turning.key, str(int(current) + (1 if turning.by == "page" else count))),))


def learn_turning(first: Page, following: str | None, count: int) -> Turning | None:
    """How the request for a list's second page follows from its first. Without one, a guess from the first."""
    before = dict(query_of(first.response.url))
    if following is None:
        key = next((key for key, value in before.items() if turns_pages(key) and value in ("0", "1")), None)
        by_offset = bool({"offset", "skip", "start", "from"} & set(words_of(key or "")))
        return Turning("offset" if by_offset else "page", key, first=int(before[key]), size=count) if key else None
    values = [(pointer, str(value)) for pointer, value in leaves_of(json_of(first)) if "*" not in pointer]
    for pointer, value in values:
        if (
            is_encodable(value)
            and (link := resolve(value, first.response.url))
            and identity(link) == identity(following)
        ):
            return Turning("link", pointer=pointer)
    # A counter of requests goes up by one too.
    for key, value in sorted(query_of(following), key=lambda pair: not turns_pages(pair[0])):
        if value != before.get(key) and (turning := _by_count(key, before.get(key), value, count)):
            return turning
    changed = [(key, value) for key, value in query_of(following) if value and value != before.get(key)]
    return next(
        (Turning("token", key, pointer) for key, value in changed for pointer, own in values if own == value), None
    )


def speaks_of_more(page: Page) -> bool:
    """Whether an answer has a place for saying that it goes on, even if this one does not."""
    return bool(_CONTINUATION.search(text_of(page)))


def _by_count(key: str, before: str | None, after: str, count: int) -> Turning | None:
    if not re.fullmatch(r"\d{1,9}", after, re.ASCII):
        return None
    for by, step in (("offset", count), ("page", 1)):
        start = int(after) - step
        if start in (0, 1) and before in (None, str(start)):
            return Turning("offset" if by == "offset" else "page", key, first=start, size=count)
    return None
