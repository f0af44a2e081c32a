"""What two URLs say of their places in a list."""

import re
from urllib.parse import unquote

from webmorph.events.urls import identity, path_of, query_of, target_of
from webmorph.projections.page.addresses.parameters import sizes_pages, turns_pages

# Not `p`, which as often numbers a post or a product.
_PAGE = (
    r"(?:page[sd]?|pagina|pag|pg|seite|sida|side|sivu|strona|strana|stranka|stranica|sayfa|oldal|halaman|trang)"
    r"(?:[_-]?(?:no|nr|num|number|index))?"
)
_NUMBERED_PAGE = re.compile(rf"(?<![a-z])(?<!per.)(?<!comment.){_PAGE}[=/_:,-]?(\d{{1,6}})(?!\w)", re.I)
_ENDING = re.compile(r"(/(index|default))?(\.(s?html?|php|aspx?|jsp|cfm))?/?$", re.I)
# What a first page's path gains on later ones: `/2`, `-p2`, `/index2`, `,20`.
_COUNTER = re.compile(rf"[/_,.;~-]{{0,2}}(?:{_PAGE}|index|list|start|offset|[a-z]{{1,2}})?[=/_:,-]?\d{{1,5}}", re.I)
_NUMBER = re.compile(r"(\d{1,15})")


def page_number(url: str) -> int | None:
    """The number that a URL plainly calls its page's."""
    found = _NUMBERED_PAGE.search(unquote(target_of(url)))
    return int(found[1]) if found else None


def is_one_page_on(url: str, current: str) -> bool:
    """Whether the two differ only in that `url` has the next page number."""
    return page_number(url) == (page_number(current) or 1) + 1 and _unpaged(url) == _unpaged(current)


def goes_back(url: str, current: str) -> bool:
    here = page_number(current)
    return here is not None and _unpaged(url) == _unpaged(current) and (page_number(url) or 0) < here


def names_a_page(url: str, current: str) -> bool:
    """Whether `url` says, as `current` does not, which part of a list it wants."""
    new = set(query_of(url)) - set(query_of(current))
    if any(_marks_place(key, value) for key, value in new) or page_number(url) not in (None, page_number(current)):
        return True
    # Only a list has a size, so what else has changed is the place in it.
    return any(sizes_pages(key) for key, _ in query_of(url)) and sum(not sizes_pages(key) for key, _ in new) == 1


def counts_on(url: str, current: str) -> int | None:
    """If the path of `url` is the current one with a higher number, the number that it had. A first page had -1."""
    here, there = (_ENDING.sub("", path_of(each), count=1) for each in (current, url))
    ours, theirs = _NUMBER.split(here), _NUMBER.split(there)
    if ours[::2] != theirs[::2]:
        return -1 if there.startswith(here) and _COUNTER.fullmatch(there.removeprefix(here)) else None
    changes = [(int(old), int(new)) for old, new in zip(ours[1::2], theirs[1::2], strict=True) if old != new]
    return changes[0][0] if len(changes) == 1 and changes[0][0] < changes[0][1] else None


def _marks_place(key: str, value: str) -> bool:
    """`page=about` picks a page of the site, and not of a list."""
    is_route = key.lower() in ("p", "page") and value.isalpha() and value.islower()
    return bool(value) and turns_pages(key) and not is_route


def _unpaged(url: str) -> object:
    path, query = identity(url)
    rest = tuple(pair for pair in query if not _NUMBERED_PAGE.search("=".join(pair)))
    return re.sub(r"[/_,-]+", "/", _ENDING.sub("", _NUMBERED_PAGE.sub("", path), count=1)).rstrip("/"), rest
