"""What the site's pages show, against which its APIs are measured."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from webmorph.actors.prober.apis.signature import needed_by, nouns_of, query_of
from webmorph.actors.prober.apis.values import Known, alignment
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Operation
from webmorph.events.base import Json
from webmorph.events.discovery import SourceProbed
from webmorph.events.urls import identity, segments_of
from webmorph.projections.page.keywords import telling_words
from webmorph.projections.page.words import plain, plural, singular, vocabulary, without_count, words_of

_PRIVATE = vocabulary("account admin debug internal me my settings")
_ORIGINS_FIRST = ("webmcp", "observed", "llms", "opensearch", "search_action", "twin")


class Shown:
    def __init__(self, site: CrawledSite, probed: Sequence[SourceProbed]) -> None:
        self.site, self.probed = site, probed
        self._list_pages = [url for url, page in site.pages.items() if page.listing]

    @cached_property
    def links(self) -> dict[str, str]:
        """The titles in its lists, with their pages' URLs."""
        listings = (page.listing.items for page in self.site.pages.values() if page.listing)
        items = chain(*listings, *(probed.items for probed in self.probed))
        texts = {without_count(link.text): link.url for link in self.site.links() if link.text}
        return texts | {item.title: item.url for item in sorted(items, key=lambda item: bool(item.url))}

    @cached_property
    def urls(self) -> list[str]:
        """Those of lists are first."""
        return list(dict.fromkeys([*self._list_pages, *self.site.pages, *filter(None, self.links.values())]))

    @cached_property
    def lists(self) -> list[Known]:
        return [Known(probed.rows) for probed in self.probed]

    @cached_property
    def words(self) -> list[str]:
        """To search for."""
        titles = [item.title for probed in self.probed for item in probed.items]
        return telling_words(titles or [*self.links, *(page.outline.heading for page in self.site.pages.values())])

    @cached_property
    def _texts(self) -> set[str]:
        values = (str(value) for probed in self.probed for row in probed.rows for value in row.values())
        headings = (page.outline.heading for page in self.site.pages.values())
        return {text for text in map(plain, chain(self.links, values, headings)) if text and not text.isdecimal()}

    @cached_property
    def _places(self) -> set[object]:
        return set(map(identity, chain(self.urls, self.site.sitemap)))

    def shows(self, rows: Sequence[Json]) -> bool:
        seen = sum(plain(row["title"]) in self._texts or identity(row.get("url") or "") in self._places for row in rows)
        return seen >= max(min(2, len(rows)), 0.15 * min(len(rows), 20))

    def speaks_of(self, operation: Operation) -> bool:
        """Whether a link or a heading is named for such things."""
        return not self._texts.isdisjoint(map(plural, nouns_of(operation)))

    @cached_property
    def _nouns(self) -> tuple[set[str], set[str]]:
        """The words that name its lists, and those that name any of its pages."""
        of_lists = {singular(word) for url in self._list_pages for word in self._words_at(url)}
        named = (word for text, url in self.links.items() for word in (*words_of(text)[:3], *segments_of(url)))
        return of_lists, of_lists | set(map(singular, named))

    def _words_at(self, url: str) -> Iterator[str]:
        page = self.site.pages[url]
        yield from words_of(" ".join([*segments_of(url)[-2:], page.outline.heading]))
        yield from page.listing.markup_words if page.listing else ()

    def promise(self, operation: Operation) -> float:
        """High for an operation that is likely to list what the site's pages list, and to need little."""
        nouns = nouns_of(operation)[:1]
        return (
            9 * (operation.origin in _ORIGINS_FIRST)
            + 3 * (not self._nouns[0].isdisjoint(nouns))
            + 1.5 * (not self._nouns[1].isdisjoint(nouns))
            + 3 * any(alignment(operation, url) for url in self._list_pages)
            + 2 * bool(query_of(operation))
            + 0.2 * min(len(operation.parameters), 10)
            - 9 * (not _PRIVATE.isdisjoint(map(str.lower, segments_of(operation.endpoint.url))))
            - 0.7 * len(needed_by(operation))
            - 0.2 * len(segments_of(operation.endpoint.url))
        )
