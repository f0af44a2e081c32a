"""Lifting the request that carries a search's words, and studying it without a browser."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Scene
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.traffic import Found, ask_alone, endpoint_of, find_records, key_of, wound_back
from webmorph.actors.prober.searches.boxes import Typed
from webmorph.actors.prober.searches.hits import Leads
from webmorph.actors.prober.searches.words import probe_search
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.discovery import SourceProbed
from webmorph.events.model import Gap
from webmorph.events.outline import Listing
from webmorph.projections.page.lists.turning import learn_turning
from webmorph.projections.page.outline import outline_of


class Lifted(NamedTuple):
    probed: SourceProbed
    lab: Lab
    titles: set[str]  # Of the hits for the word that it was lifted with.
    is_shown: bool = True  # The page has its hits as a list that a browser tool could read.


class SearchLifter:
    def __init__(self, lab: Lab, words: Sequence[str], site: CrawledSite) -> None:
        self._lab, self._words, self._site = lab, words, site
        listings = (page.listing for page in site.pages.values() if page.listing)
        self._links = {item.title: item.url for listing in listings for item in listing.items}
        self.obstacles: list[Gap] = []  # Why it was not lifted.

    async def lift(self, typed: Typed, clicked: Listing | None) -> Lifted | None:
        """`clicked` has the hits with the URLs that clicking them led to, if they are no links."""
        for scene in typed.scenes:
            shown = (await self._lab.ports.read(outline_of, scene.page)).listings
            items = (item for listing in (*shown, clicked) if listing for item in listing.items)
            links = self._links | {item.title: item.url for item in items if item.url}
            if found := await find_records(self._lab, scene, links, typed.word):
                break
        else:
            return None
        guess = await self._lab.ports.read(learn_turning, found.request, found.page, None, 0)
        lifted = await self._study(found._replace(records=replace(found.records, turning=guess)), typed.word)
        if lifted is None or len(lifted.titles) < 2:
            return lifted
        return lifted._replace(is_shown=any({item.title for item in each.items} <= lifted.titles for each in shown))

    async def lift_later_page(self, scene: Scene, added: Mapping[str, str], word: str, size: int) -> Lifted | None:
        """For hits whose first page the server drew. `added` has the titles and URLs that the scene brought."""
        later = await find_records(self._lab, scene, added, word)
        first = await wound_back(self._lab, later, size) if later else None
        return await self._study(first, word) if first else None

    async def _study(self, found: Found, word: str) -> Lifted | None:
        key = key_of(found.request, word) or ""
        # A word in the query stays there, where each call replaces it.
        lab = self._lab.at(endpoint_of(found.request, "" if key else word))
        seen = await ask_alone(lab, found, ((key, word),), self._site)
        if seen is None or isinstance(seen, Gap):
            self.obstacles += filter(None, [seen])
            return None
        outcome = await probe_search(lab, key, Leads(self._words, Listing.of(found.records)))
        titles = {row["title"] for row in seen.survey.rows}
        return Lifted(outcome, lab, titles) if isinstance(outcome, SourceProbed) else None
