"""The study of a search form, with words from the site itself and one that no site has."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.candidates import candidates
from webmorph.actors.prober.lab import Lab, Sighting
from webmorph.actors.prober.roles import Experiment
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.discovery import Subject
from webmorph.events.http import Page
from webmorph.events.model import Parameter
from webmorph.events.outline import Form, Listing, Outline
from webmorph.projections.page.keywords import common_word, telling_words
from webmorph.projections.page.nothing import NONSENSE
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.parameters import same_page
from webmorph.projections.page.survey import refusal_of

_MOST_WORDS = 5


class _Hits(NamedTuple):
    outline: Outline
    listing: Listing
    sightings: dict[str, Sighting]  # By word.


async def study_search(
    subject: Subject, form: Form, lists: Sequence[Subject], site: CrawledSite, ports: Ports
) -> Sequence[Event]:
    lab = Lab(subject, ports)
    blank = await lab.ask("a nonsense word", ((form.query, NONSENSE),))
    if blank is None:
        return [lab.dismiss(str(lab.failure))]
    if blank.response.status != 404 and (refusal := await ports.read(refusal_of, blank)):
        return [lab.dismiss(str(refusal))]
    lab.empty.append(blank)
    own_list = next((other for other in lists if same_page(subject.endpoint, other.endpoint)), None)
    known = site.pages[own_list.page].listing if own_list else None
    hits = await _find_hits(lab, form, blank, _words(subject, own_list, lists, site), known)
    if hits is None:
        return [lab.dismiss("No word from the site gave a list of hits that a nonsense word does not also give.")]
    records = replace(hits.listing.records, distinct=True)
    examples = list(hits.sightings)
    broadest = await _broaden(lab, form, hits)
    control = hits.sightings[broadest]
    second = await lab.turn_page(control, records)
    query = Parameter("query", form.query, "search", spelling="as_is", examples=(*examples, broadest))
    parameters = [replace(query, tried=tuple(hits.sightings))]
    # A search within a list has that list's parameters, which are tried there.
    if own_list is None:
        outline = await ports.read(outline_of, control.page)
        links, forms = (outline.links, outline.forms) if form.method == "GET" else ((), ())
        url = control.page.response.url if form.method == "GET" else form.action
        offers = await ports.read(
            candidates, url, [x for x in links if not x.acts], [form, *forms], control.survey.rows
        )
        fixed = {form.query, *(each.name for each in form.controls if each.type == "submit")}
        experiment = Experiment(lab, records, control, base=((form.query, broadest),))
        parameters += await experiment.run([offer for offer in offers if offer.key not in fixed], second)
    listing = replace(hits.listing, records=records)
    return [await lab.conclude(hits.outline, listing, parameters, paged=second is not None)]


def _words(subject: Subject, own_list: Subject | None, lists: Sequence[Subject], site: CrawledSite) -> list[str]:
    """Words for the things that the form is likeliest to search."""
    nearby = [own_list.page] if own_list else [subject.page, *(other.page for other in lists[:3])]
    listings = [listing for url in dict.fromkeys(nearby) if (listing := site.pages[url].listing)]
    sources: list[Iterable[str]] = [(item.title for item in listing.items) for listing in listings]
    if own_list is None:
        sources.append(page.outline.heading for page in site.pages.values())
        sources.append(link.text for link in site.pages[subject.page].outline.links if link.place != "furniture")
    each = _MOST_WORDS if own_list else 2
    return list(dict.fromkeys(word for titles in sources for word in telling_words(titles)[:each]))[:_MOST_WORDS]


async def _find_hits(lab: Lab, form: Form, blank: Page, words: Sequence[str], known: Listing | None) -> _Hits | None:
    """Try words until two have given different hits in the same markup. `known` is the markup to expect."""
    furniture = {link.url for link in (await lab.ports.read(outline_of, blank)).links}
    pages: dict[str, Page] = {}
    found: tuple[Outline, Listing] | None = None
    sightings: dict[str, Sighting] = {}
    for word in words:
        page = await lab.ask(f"the word {word}", ((form.query, word),))
        if page is None or not page.response.ok:
            continue
        pages[word] = page
        if found is None:
            outline = await lab.ports.read(outline_of, page)
            listing = next((each for each in outline.listings if _are_hits(each, furniture)), None)
            if known and (listing is None or listing.records.selector == known.records.selector):
                seen = await lab.look(page, known.records)
                listing = known if seen and set(seen.survey.keys) - furniture else listing
            found = (outline, listing) if listing else None
        if found:
            # One lone hit shows no pattern, but can be read once another word has shown it.
            looked = {own: sightings.get(own) or await lab.look(p, found[1].records) for own, p in pages.items()}
            sightings = {own: seen for own, seen in looked.items() if seen and seen.survey.rows}
            lab.note(f"{len(sightings[word].survey.rows) if word in sightings else 'no'} records")
            if len({tuple(seen.survey.keys) for seen in sightings.values()}) > 1:
                lab.full += sightings.values()
                return _Hits(*found, sightings)
    return None


def _are_hits(listing: Listing, furniture: set[str]) -> bool:
    return sum(item.url in furniture for item in listing.items) < len(listing.items) and listing.share >= 0.15


async def _broaden(lab: Lab, form: Form, hits: _Hits) -> str:
    """The word with the most hits, which is the one that can show paging, filters and sorts at work."""
    rows = [row for seen in hits.sightings.values() for row in seen.survey.rows]
    word = common_word(rows, excluding=hits.sightings)
    if word and not any(seen.survey.next for seen in hits.sightings.values()):
        seen = await lab.look(await lab.ask(f"the common word {word}", ((form.query, word),)), hits.listing.records)
        if seen and seen.survey.rows:
            lab.note(f"{len(seen.survey.rows)} records")
            lab.full.append(seen)
            hits.sightings[word] = seen
    return max(
        hits.sightings, key=lambda own: (bool(hits.sightings[own].survey.next), len(hits.sightings[own].survey.rows))
    )
