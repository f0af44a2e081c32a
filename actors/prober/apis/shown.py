"""What the site's pages show, against which its APIs are measured."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from webmorph.actors.prober.apis.signature import needed_by, nouns_of, search_parameter
from webmorph.actors.prober.apis.values import alignment
from webmorph.actors.prober.site import CrawledPage, CrawledSite
from webmorph.events.api import Operation
from webmorph.events.base import Json
from webmorph.events.discovery import SourceProbed
from webmorph.events.urls import identity, segments_of
from webmorph.projections.page.addresses.templates import family_of
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.text.keywords import telling_words
from webmorph.projections.page.text.words import plain, plural, singular, vocabulary, without_count, words_of

_PRIVATE = vocabulary("account admin debug internal me my settings")
_ORIGINS_FIRST = ("webmcp", "observed", "llms", "opensearch", "search_action", "twin")
_URLS_OF_A_FAMILY = 4
_MOST_URLS = 150


@dataclass(frozen=True)
class Shown:
    probed: Sequence[SourceProbed]
    links: Mapping[str, str]  # Titles, with their pages' URLs.
    list_urls: Sequence[str]
    urls: Sequence[str]  # A few of each family. Those of lists are first.
    words: Sequence[str]  # To search for.
    texts: frozenset[str]
    places: frozenset[object]
    list_nouns: frozenset[str]
    nouns: frozenset[str]

    def shows(self, rows: Sequence[Json]) -> bool:
        seen = sum(plain(row["title"]) in self.texts or identity(row.get("url") or "") in self.places for row in rows)
        return seen >= max(min(2, len(rows)), 0.15 * min(len(rows), 20))

    def speaks_of(self, operation: Operation) -> bool:
        """Whether a link or a heading is named for such things."""
        return not self.texts.isdisjoint(map(plural, nouns_of(operation)))

    def promise(self, operation: Operation) -> float:
        """High for an operation that is likely to list what the site's pages list, and to need little."""
        nouns, path = nouns_of(operation)[:1], segments_of(operation.endpoint.url)
        return (
            9 * (operation.origin in _ORIGINS_FIRST)
            + 3 * (not self.list_nouns.isdisjoint(nouns))
            + 1.5 * (not self.nouns.isdisjoint(nouns))
            + 3 * any(alignment(operation, url) for url in self.list_urls)
            + 2 * bool(search_parameter(operation))
            + 0.2 * min(len(operation.parameters), 10)
            - 9 * (not _PRIVATE.isdisjoint(map(str.lower, path)))
            - 0.7 * len(needed_by(operation))
            - 0.2 * len(path)
        )


def shown_by(site: CrawledSite, probed: Sequence[SourceProbed]) -> Shown:
    lists = {url: page for url, page in site.pages.items() if page.listing}
    items = [item for page in lists.values() if page.listing for item in page.listing.items]
    items += [item for each in probed for item in each.items]
    links = {without_count(link.text): link.url for link in site.links() if link.text}
    links |= {item.title: item.url for item in sorted(items, key=lambda item: bool(item.url))}
    urls = list(dict.fromkeys([*lists, *site.pages, *filter(None, links.values())]))
    headings = [page.outline.heading for page in site.pages.values()]
    values = (str(value) for each in probed for row in each.rows for value in row.values())
    list_nouns = frozenset(singular(word) for page in lists.values() for word in _words_of_list(page))
    named = {word for text, url in links.items() for word in (*words_of(text)[:3], *segments_of(url))}
    return Shown(
        probed=probed,
        links=links,
        list_urls=list(lists),
        urls=[url for family in group_by(urls, family_of) for url in family[:_URLS_OF_A_FAMILY]][:_MOST_URLS],
        words=telling_words([item.title for each in probed for item in each.items] or [*links, *headings]),
        texts=frozenset(text for text in map(plain, chain(links, values, headings)) if text and not text.isdecimal()),
        places=frozenset(map(identity, chain(urls, site.sitemap))),
        list_nouns=list_nouns,
        nouns=list_nouns | {singular(word) for word in named if word.endswith("s")} | named,
    )


def _words_of_list(page: CrawledPage) -> Iterator[str]:
    yield from words_of(" ".join([*segments_of(page.outline.url)[-2:], page.outline.heading]))
    yield from page.listing.markup_words if page.listing else ()
