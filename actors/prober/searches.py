"""The study of a search, with words from the site itself and one that no site has."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.prober.candidates import candidates
from webmorph.actors.prober.lab import Lab, Sighting
from webmorph.actors.prober.roles import Experiment
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.events.outline import Form, Listing, Outline
from webmorph.projections.page.embedded.lists import embedded_listing_of
from webmorph.projections.page.keywords import common_word, telling_words
from webmorph.projections.page.nothing import NONSENSE
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.parameters import same_page
from webmorph.projections.page.survey import listings_anywhere, refusal_of

_MOST_WORDS = 5


class Leads(NamedTuple):
    """What the crawl suggests about a search."""

    words: Sequence[str]
    known: Listing | None = None  # The markup to expect of its hits.
    form: Form | None = None  # Set if its other fields are to be tried.
    links: Mapping[str, str] = MappingProxyType({})  # The URLs of things, by title.
    offers: Sequence[Parameter] = ()  # Its other parameters, where a description names them.
    needed: Sequence[Parameter] = ()  # Those whose values the lab always sends.


class _Hits(NamedTuple):
    outline: Outline
    listing: Listing
    sightings: dict[str, Sighting]  # By word.


def leads_for(subject: Subject, lists: Sequence[Subject], site: CrawledSite) -> Leads:
    """Words for the things that it is likeliest to search. Within a list, that list's parameters are tried there."""
    own_list = next((other for other in lists if same_page(subject.endpoint, other.endpoint)), None)
    nearby = [own_list.page] if own_list else [subject.page, *(other.page for other in lists[:3])]
    nearby += [] if own_list else list(site.pages)
    listings = [listing for url in dict.fromkeys(nearby) if (listing := site.pages[url].listing)]
    sources: list[Iterable[str]] = [(item.title for item in listing.items) for listing in listings[:4]]
    links = {item.title: item.url for listing in listings for item in listing.items}
    if own_list:
        return Leads(telling_words(sources[0])[:_MOST_WORDS], listings[0], links=links)
    sources.append(page.outline.heading for page in site.pages.values())
    sources.append(link.text for link in site.pages[subject.page].outline.links if link.place != "furniture")
    words = dict.fromkeys(word for titles in sources for word in telling_words(titles)[:2])
    return Leads(list(words)[:_MOST_WORDS], form=subject.form, links=links)


async def probe_search(lab: Lab, key: str, leads: Leads) -> SourceProbed | SubjectDismissed:
    """`key` takes the words."""
    blank = await lab.ask("a nonsense word", ((key, NONSENSE),))
    if blank is None:
        return lab.dismiss(str(lab.error))
    if blank.response.status != 404 and (refusal := await lab.ports.read(refusal_of, blank)):
        return lab.dismiss(str(refusal))
    lab.empty.append(blank)
    hits = await _find_hits(lab, key, blank, leads)
    if hits is None:
        return lab.dismiss("No word from the site gave a list of hits that a nonsense word does not also give.")
    records = replace(hits.listing.records, distinct=True)
    examples = list(hits.sightings)
    broadest = await _broaden(lab, key, hits)
    control = hits.sightings[broadest]
    second = await lab.turn_page(control, records)
    query = Parameter("query", key, "search", spelling="as_is", examples=(*examples, broadest))
    parameters = [replace(query, tried=tuple(hits.sightings))]
    offers = await _offers(lab, leads.form, control) if leads.form else leads.offers
    parameters += [*leads.needed, *await Experiment(lab, records, control, ((key, broadest),)).run(offers, second)]
    # Its headings repeat our word, which says nothing of what it finds.
    outline = replace(
        hits.outline, title=_without(examples, hits.outline.title), heading=_without(examples, hits.outline.heading)
    )
    listing = replace(hits.listing, records=records, heading=_without(examples, hits.listing.heading))
    return await lab.conclude(outline, listing, parameters, paged=second is not None)


def _without(words: Sequence[str], text: str) -> str:
    return " ".join(part for part in text.split() if not any(word in part.lower() for word in words))


async def _offers(lab: Lab, form: Form, control: Sighting) -> list[Parameter]:
    url, links, forms = form.action, [], [form]
    if form.method == "GET":
        outline = await lab.ports.read(outline_of, control.page)
        url, links, forms = outline.url, [link for link in outline.links if not link.acts], [form, *outline.forms]
    fixed = {form.query, *(each.name for each in form.controls if each.type == "submit")}
    offers = await lab.ports.read(candidates, url, links, forms, control.survey.rows)
    return [offer for offer in offers if offer.key not in fixed]


async def _find_hits(lab: Lab, key: str, blank: Page, leads: Leads) -> _Hits | None:
    """Try words until two have given different hits in the same markup."""
    furniture = {link.url for link in (await lab.ports.read(outline_of, blank)).links}
    pages: dict[str, Page] = {}
    found: tuple[Outline, Listing] | None = None
    sightings: dict[str, Sighting] = {}
    for word in leads.words:
        page = await lab.ask(f"the word {word}", ((key, word),))
        if page is None or not page.response.ok:
            continue
        pages[word] = page
        found = found or await _listing_of(lab, page, furniture, leads)
        if found:
            # One lone hit shows no pattern, but can be read once another word has shown it.
            looked = {own: sightings.get(own) or await lab.look(p, found[1].records) for own, p in pages.items()}
            sightings = {own: seen for own, seen in looked.items() if seen and seen.survey.rows}
            lab.note(f"{len(sightings[word].survey.rows) if word in sightings else 'no'} records")
            if len({tuple(seen.survey.keys) for seen in sightings.values()}) > 1:
                lab.full += sightings.values()
                return _Hits(*found, sightings)
    return None


async def _listing_of(lab: Lab, page: Page, furniture: set[str], leads: Leads) -> tuple[Outline, Listing] | None:
    if (known := leads.known) and known.records.syntax not in ("html", "embedded"):
        seen = await lab.look(page, known.records)
        return (Outline(page.response.url), known) if seen and seen.survey.rows else None
    outline = await lab.ports.read(outline_of, page)
    listing = next((each for each in outline.listings if _are_hits(each, furniture)), None)
    if listing and listing.records.syntax == "embedded":
        # A drawn page keeps the data that it came with, whatever is typed into it.
        listing = None if lab.endpoint.drawn else await lab.ports.read(embedded_listing_of, page, dict(leads.links))
    if listing is None and lab.endpoint.actions:
        before = {each.items for each in await lab.ports.read(listings_anywhere, lab.empty[0])}
        listing = next(
            (each for each in await lab.ports.read(listings_anywhere, page) if each.items not in before), None
        )
    if known and (listing is None or listing.records.selector == known.records.selector):
        seen = await lab.look(page, known.records)
        listing = known if seen and set(seen.survey.keys) - furniture else listing
    return (outline, listing) if listing else None


def _are_hits(listing: Listing, furniture: set[str]) -> bool:
    return sum(item.url in furniture for item in listing.items) < len(listing.items) and listing.share >= 0.15


async def _broaden(lab: Lab, key: str, hits: _Hits) -> str:
    """The word with the most hits, which is the one that can show paging, filters and sorts at work."""
    surveys = {word: seen.survey for word, seen in hits.sightings.items()}
    word = common_word([row for each in surveys.values() for row in each.rows], excluding=surveys)
    if word and not any(each.next for each in surveys.values()):
        seen = await lab.see(f"the common word {word}", ((key, word),), hits.listing.records)
        if seen and seen.survey.rows:
            lab.full.append(seen)
            hits.sightings[word], surveys[word] = seen, seen.survey
    return max(surveys, key=lambda own: (bool(surveys[own].next), len(surveys[own].rows)))
