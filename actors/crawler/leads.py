"""Where to look for what a site says about itself: first where it points, and then where custom puts such things."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webmorph.actors.crawler.start import is_data
from webmorph.events.http import Response
from webmorph.events.outline import Outline, Pointer
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import origin_of, path_of
from webmorph.projections.page.text.words import vocabulary, words_of

_STANDARD_PATHS = ("/.well-known/api-catalog", "/llms.txt")
_CUSTOMARY_PATHS = ("/openapi.json", "/openapi.yaml", "/swagger.json", "/v3/api-docs", "/api/")
_API_WORDS = vocabulary("api openapi swagger")
_MOST_POINTED = 6
_MOST_REREAD = 3


@dataclass(frozen=True)
class Crawled:
    """What the crawl saw."""

    settings: Settings
    scope: Scope
    start: Response
    outlines: Sequence[Outline]  # In the order of the waves; the start is first.
    responses: Mapping[str, Response]  # By the URL that was asked for, and by the one that answered.

    def pointers(self, *kinds: str) -> list[Pointer]:
        """Those of the start come first, and then those that stand on the most pages."""
        pointers = [each for outline in self.outlines for each in outline.pointers if each.kind in kinds]
        pages = Counter(pointer.url for pointer in pointers)
        on_start = {pointer.url for pointer in self.outlines[0].pointers}
        distinct = {pointer.url: pointer for pointer in pointers}.values()
        return sorted(distinct, key=lambda each: (each.url not in on_start, -pages[each.url]))


class Lead(NamedTuple):
    url: str
    kind: str = "description"  # As in `Pointer`.
    # Who says that a description is there. A guess that fails is no news.
    source: Literal["operator", "site", "guess"] = "site"


def pointed_leads(crawled: Crawled) -> Iterator[Lead]:
    yield from (Lead(url, source="operator") for url in crawled.settings.openapi_urls)
    if is_data(crawled.start):
        yield Lead(crawled.start.url)
    yield from (Lead(each.url, each.kind) for each in crawled.pointers("description")[:_MOST_POINTED])
    yield from (Lead(each.url, each.kind) for each in crawled.pointers("opensearch"))
    yield from (Lead(each.url, "feed", "guess") for each in _feeds(crawled))


def documentation_leads(crawled: Crawled) -> Iterator[Lead]:
    """A page that was crawled costs nothing to read again, so its title is reason enough."""
    titled = [each.url for each in crawled.outlines[1:] if _API_WORDS.intersection(words_of(each.title))]
    pointed = [pointer.url for pointer in crawled.pointers("documentation")]
    start = [] if is_data(crawled.start) else [crawled.start.url]
    return (Lead(url, "documentation", "guess") for url in (*start, *pointed, *titled[:_MOST_REREAD]))


def standard_leads(home: str) -> list[Lead]:
    urls = [origin_of(home) + path for path in _STANDARD_PATHS]
    return [Lead(url, source="guess") for url in (*urls, f"{_folder_of(home)}/llms.txt")]


def customary_leads(home: str) -> list[Lead]:
    urls = [origin_of(home) + path for path in _CUSTOMARY_PATHS]
    return [Lead(url, source="guess") for url in (f"{_folder_of(home)}/openapi.json", *urls)]


def _folder_of(url: str) -> str:
    path = path_of(url.partition("#")[0])
    folder, _, last = path.rpartition("/")
    return origin_of(url) + (folder if not last or "." in last else path)


def _feeds(crawled: Crawled) -> list[Pointer]:
    """A feed that stands on one inner page is likely that of one thing, and will do only if the site has no other."""
    pages = Counter(pointer.url for outline in crawled.outlines for pointer in outline.pointers)
    feeds = [feed for feed in crawled.pointers("feed") if feed.url in crawled.scope]
    on_start = {pointer.url for pointer in crawled.outlines[0].pointers}
    return [feed for feed in feeds if feed.url in on_start or pages[feed.url] > 1] or feeds[:1]
