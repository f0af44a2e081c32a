"""The crawl, as the prober sees it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from webmorph.events.browser import Snapshot
from webmorph.events.http import Response
from webmorph.events.outline import Link, Listing, Outline
from webmorph.events.settings import Scope, Settings
from webmorph.projections.page.addresses.domains import same_owner
from webmorph.projections.page.editions import Editions


class CrawledPage(NamedTuple):
    depth: int
    response: Response
    outline: Outline
    listing: Listing | None  # The list that the page is about.
    position: int  # Of its inspection in the log.
    snapshot: Snapshot | None = None
    drawn: bool = False  # Then `response` is the snapshot's.


@dataclass(frozen=True)
class CrawledSite:
    settings: Settings
    scope: Scope
    pages: Mapping[str, CrawledPage]  # By URL, nearest to the start first.
    sitemap: Sequence[str]

    @cached_property
    def editions(self) -> Editions:
        return Editions([page.outline for page in self.pages.values()])

    def may_call(self, url: str) -> bool:
        """For a request of the site's own pages, whose host was adopted on the way if it has the site's owner."""
        return url in self.scope or same_owner(url, self.settings.url)

    def links(self) -> Iterator[Link]:
        """Every harmless link within the site, in the language that is studied."""
        for page in self.pages.values():
            harmless = (link for link in page.outline.links if not link.acts and link.url in self.scope)
            yield from (link for link in harmless if not self.editions.language_of(link.url))
