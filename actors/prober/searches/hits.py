"""Finding the markup of a search's hits, by trying words until two give different ones."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.events.extractor import Records
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.events.outline import Form, Listing, Outline
from webmorph.events.program import UrlRule
from webmorph.projections.page.addresses.templates import generalise
from webmorph.projections.page.embedded.lists import embedded_listing_of
from webmorph.projections.page.lists.lone import landed_on_thing, lone_listing, only_hit
from webmorph.projections.page.lists.survey import Survey, listings_anywhere
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE


class Leads(NamedTuple):
    """What the crawl suggests about a search."""

    words: Sequence[str]
    known: Listing | None = None  # The markup to expect of its hits.
    form: Form | None = None  # Set if its other fields are to be tried.
    links: Mapping[str, str] = MappingProxyType({})  # The URLs of things, by title.
    offers: Sequence[Parameter] = ()  # Its other parameters, where a description names them.
    needed: Sequence[Parameter] = ()  # Those whose values the lab always sends.
    lists: Sequence[Listing] = ()  # Of the site, whose markup its hits may share.
    insists: bool = False  # No other markup than the known one will do.


class Hits(NamedTuple):
    outline: Outline
    listing: Listing
    sightings: dict[str, Sighting]  # By word.
    landings: dict[str, Sighting]  # For the words that were sent on to their only hit.


class HitFinder:
    """`key` takes the words, and `blank` is the page for a word that nothing has."""

    def __init__(self, lab: Lab, key: str, blank: Page, leads: Leads) -> None:
        self._lab, self._key, self._blank, self._leads = lab, key, blank, leads
        self._furniture: set[str] = set()
        self._things = UrlRule(())
        self._pages: dict[str, Page] = {}
        self._landed: dict[str, Page] = {}
        self._seen: dict[tuple[str, Records], Sighting | None] = {}

    async def find(self) -> Hits | None:
        lab, read = self._lab, self._lab.ports.read
        self._furniture = {link.url for link in (await read(outline_of, self._blank)).links}
        found: tuple[Outline, Listing] | None = None
        for word in self._leads.words:
            page = await lab.ask(f"the word {word}", ((self._key, word),))
            if page is None or not page.response.ok:
                continue
            if await self._is_thing(page):
                lab.note("sent on to one thing")
                self._landed[word] = page
            else:
                self._pages[word] = page
                found = found or await self._listing_of(page, word)
            # One lone hit shows no pattern, but can be read once another word has shown it.
            if found and (hits := await self._read_as(*found, noting=word)):
                return hits
        return await self._lone_hits() if lab.is_plain else None

    async def _is_thing(self, page: Page) -> bool:
        if not (page.response.redirects and self._lab.is_plain):
            return False
        self._things = await self._lab.ports.read(generalise, list(filter(None, self._leads.links.values())))
        return landed_on_thing(page, self._things) and not landed_on_thing(self._blank, self._things)

    async def _read_as(self, outline: Outline, listing: Listing, noting: str = "") -> Hits | None:
        """None unless two words have different hits in this markup."""
        lab, records = self._lab, listing.records
        for word, page in {NONSENSE: self._blank, **self._pages}.items():
            if (word, records) not in self._seen:
                self._seen[word, records] = await lab.look(page, records)
        # A word without hits gets the nonsense word's recommendations.
        no_hits = [[], blank.survey.keys if (blank := self._seen[NONSENSE, records]) else []]
        looked = {word: self._seen[word, records] for word in self._pages}
        sightings = {word: seen for word, seen in looked.items() if seen and seen.survey.keys not in no_hits}
        if noting in self._pages:
            lab.note(f"{len(sightings[noting].survey.rows) if noting in sightings else 'no'} records")
        landings = {
            word: Sighting(page, Survey([row], None, 0))
            for word, page in self._landed.items()
            if (row := await lab.ports.read(only_hit, page, records, self._things, word))
        }
        answers = {tuple(seen.survey.keys) for seen in (sightings | landings).values()}
        return Hits(outline, listing, sightings, landings) if len(answers) > 1 else None

    async def _lone_hits(self) -> Hits | None:
        """No word showed a run of its own. The hits may look like a list of the site, or else like each other."""
        read = self._lab.ports.read
        outline = Outline(self._blank.response.url)
        alike = await read(lone_listing, self._pages, self._blank) if len(self._pages) > 1 else None
        for listing in [*(each for each in self._leads.lists if each.records.syntax == "html"), *filter(None, [alike])]:
            hits = await self._read_as(outline, listing)
            if hits and (hits.sightings or not alike) and all(self._are_own(*each) for each in hits.sightings.items()):
                return hits
        return None

    def _are_own(self, word: str, seen: Sighting) -> bool:
        """The page for no hits may recommend the very things that our words came from."""
        rows = seen.survey.rows
        is_new = any(row.get("url") and row["url"] not in self._furniture for row in rows)
        return is_new or all(word in row["title"].lower() for row in rows)

    async def _listing_of(self, page: Page, word: str) -> tuple[Outline, Listing] | None:
        lab, read = self._lab, self._lab.ports.read
        if (known := self._leads.known) and (self._leads.insists or known.records.syntax not in ("html", "embedded")):
            seen = await lab.look(page, known.records)
            return (Outline(page.response.url), known) if seen and seen.survey.rows else None
        outline = await read(outline_of, page)
        listing = next((each for each in outline.listings if self._are_hits(each, outline, word)), None)
        if listing and listing.records.syntax == "embedded":
            # A drawn page keeps the data that it came with, whatever is typed into it.
            listing = None if lab.endpoint.drawn else await read(embedded_listing_of, page, dict(self._leads.links))
        if listing is None and lab.endpoint.actions:
            before = {each.items for each in await read(listings_anywhere, lab.empty[0])}
            listing = next((each for each in await read(listings_anywhere, page) if each.items not in before), None)
        if known and (listing is None or listing.records.selector == known.records.selector):
            seen = await lab.look(page, known.records)
            listing = known if seen and set(seen.survey.keys) - self._furniture else listing
        return (outline, listing) if listing else None

    def _are_hits(self, listing: Listing, outline: Outline, word: str) -> bool:
        if listing.share < 0.15 or all(item.url in self._furniture for item in listing.items):
            return False
        # The tags or authors of one hit are a run too.
        things = set(self._leads.links.values()) - self._furniture
        beside = (link for link in outline.links if link.place == "main" and link.url in things)
        is_about_word = any(word in item.title.lower() or item.url in things for item in listing.items)
        return is_about_word or not any(word in link.text.lower() for link in beside)
