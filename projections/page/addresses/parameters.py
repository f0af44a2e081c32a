"""What a query parameter's name suggests. It is a first guess: experiments decide."""

import re

from webmorph.events.base import Pairs
from webmorph.events.model import Endpoint
from webmorph.events.urls import identity, with_query
from webmorph.projections.page.text.words import vocabulary, words_of

_PAGE_WORDS = vocabulary(
    """after before begin continue cursor from next offset p pag page paged pagefrom pageno pagenum pagenumber pageuntil
    pagina pg seite skip start startwith until"""
)
_SIZE_WORDS = vocabulary("count limit max num pagesize per perpage rows size")
_SORT_WORDS = vocabulary("asc desc dir direction order orderby ordering sort sortby sorting")
_VIEW_WORDS = vocabulary(
    """diff download export feed format hl lang language layout locale mobile oldid print printable redirect ref
    replytocom return returnto rev revision share skin theme uselang"""
)
_CACHE_BUSTERS = vocabulary("_ _t cb nocache t timestamp ts")
_ROUTE_NAMES = vocabulary("action controller do mod module option page r route task template title view")


def turns_pages(key: str) -> bool:
    words = set(words_of(key))
    # "date_from" and "price_start" bound a range.
    return bool(_PAGE_WORDS & words) and words.isdisjoint({"date", "price", "year", "time", "day"})


def sizes_pages(key: str) -> bool:
    words = words_of(key)
    return bool(_SIZE_WORDS.intersection(words)) and set(words) <= _SIZE_WORDS | _PAGE_WORDS | {"results", "items"}


def sorts(key: str) -> bool:
    return bool(_SORT_WORDS.intersection(words_of(key)))


def arranges(key: str) -> bool:
    """It changes how a list is shown, and not what is in it."""
    return sorts(key) or sizes_pages(key) or turns_pages(key) or changes_view(key)


def changes_view(key: str) -> bool:
    """The same things in another dress: printed, translated, exported, or as they once were."""
    return bool(_VIEW_WORDS.intersection(words_of(key)))


def busts_caches(key: str, value: str) -> bool:
    """The time of day or a random number, which a script sends to get a fresh answer."""
    return key in _CACHE_BUSTERS and bool(re.fullmatch(r"1\d{9,12}|0\.\d+", value))


def routes(key: str) -> bool:
    """It picks the page on a site where one script serves them all."""
    return "".join(words_of(key)) in _ROUTE_NAMES


def place_of(url: str) -> tuple[str, Pairs]:
    """Equal for URLs that are one page of the site, whatever they ask of it."""
    path, query = identity(url)
    return path, tuple((key, value) for key, value in query if routes(key) and not value.isdecimal())


def _document_of(endpoint: Endpoint) -> str:
    """A GraphQL server has one URL for all that it gives."""
    return endpoint.body.partition('"variables"')[0] if '"variables"' in endpoint.body else ""


def same_page(one: Endpoint, other: Endpoint) -> bool:
    places = {
        (each.method, _document_of(each), place_of(with_query(each.url, each.constants))) for each in (one, other)
    }
    return len(places) == 1
