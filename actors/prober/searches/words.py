"""The study of a search, with words from the site itself and one that no site has."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webmorph.actors.prober.experiments.conclusions import conclude
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.experiments.offers import offered_parameters
from webmorph.actors.prober.experiments.roles import Experiment
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.actors.prober.searches.hits import HitFinder, Hits, Leads
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.model import Parameter
from webmorph.events.outline import Form
from webmorph.events.program import UrlRule
from webmorph.events.urls import without_keys
from webmorph.projections.page.addresses.parameters import same_page
from webmorph.projections.page.addresses.templates import generalise
from webmorph.projections.page.forms.tokens import is_token
from webmorph.projections.page.lists.lone import landed_on_thing
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.refusals.walls import refusal_of
from webmorph.projections.page.text.keywords import common_word, telling_words

_MOST_WORDS = 5


def leads_for(subject: Subject, lists: Sequence[Subject], site: CrawledSite) -> Leads:
    """Words for the things that it is likeliest to search. Within a list, that list's parameters are tried there."""
    own_list = next((other for other in lists if same_page(subject.endpoint, other.endpoint)), None)
    nearby = [own_list.page] if own_list else [subject.page, *(other.page for other in lists[:3])]
    nearby += [] if own_list else list(site.pages)
    listings = [listing for url in dict.fromkeys(nearby) if (listing := site.pages[url].listing)]
    sources: list[Iterable[str]] = [(item.title for item in listing.items) for listing in listings[:4]]
    links = {item.title: item.url for listing in listings for item in listing.items}
    if own_list:
        return Leads(telling_words(sources[0])[:_MOST_WORDS], listings[0], links=links, lists=listings[:1])
    sources.append(page.outline.heading for page in site.pages.values())
    sources.append(link.text for link in site.pages[subject.page].outline.links if link.place != "furniture")
    words = dict.fromkeys(word for titles in sources for word in telling_words(titles)[:2])
    return Leads(list(words)[:_MOST_WORDS], form=subject.form, links=links, lists=listings[:4])


async def probe_search(lab: Lab, key: str, leads: Leads) -> SourceProbed | SubjectDismissed:
    """`key` takes the words."""
    blank = await lab.ask("a nonsense word", ((key, NONSENSE),))
    if blank is None:
        return lab.dismiss(str(lab.error))
    if blank.response.status != 404 and (refusal := await lab.ports.read(refusal_of, blank)):
        return lab.dismiss(str(refusal))
    lab.empty.append(blank)
    hits = await HitFinder(lab, key, blank, leads).find()
    if hits is None:
        return lab.dismiss("No word from the site gave a list of hits that a nonsense word does not also give.")
    records = replace(hits.listing.records, distinct=True)
    lab.full += (hits.sightings or hits.landings).values()
    examples = [*hits.sightings, *hits.landings]
    broadest, second, others = examples[-1], None, list(leads.needed)
    if hits.sightings:
        broadest = await _broaden(lab, key, hits)
        control = hits.sightings[broadest]
        usual = max((len(each.items) for each in leads.lists if each.records.selector == records.selector), default=0)
        second = await turn_page(lab, control, records, usual=usual)
        offers = await _offers(lab, leads.form, control) if leads.form else leads.offers
        others += await Experiment(lab, records, control, ((key, broadest),)).run(offers, second)
    tried = (*hits.sightings, *hits.landings)
    query = Parameter("query", key, "search", spelling="as_is", examples=(*examples, broadest), tried=tried)
    # Its headings repeat our word, which says nothing of what it finds.
    outline = replace(
        hits.outline, title=_without(examples, hits.outline.title), heading=_without(examples, hits.outline.heading)
    )
    listing = replace(hits.listing, records=records, heading=_without(examples, hits.listing.heading))
    probed = await conclude(lab, outline, listing, [query, *others], paged=second is not None)
    return replace(probed, source=replace(probed.source, things=await _things(lab, key, probed, hits, leads)))


async def _things(lab: Lab, key: str, probed: SourceProbed, hits: Hits, leads: Leads) -> UrlRule | None:
    """Where the search may send a visitor whose word has one hit, whether or not it was seen to."""
    urls = [without_keys(item.url, [key]) for item in probed.items if item.url]
    if not (urls and lab.is_plain and probed.source.records.syntax == "html"):
        return None
    rule = await lab.ports.read(generalise, [*urls, *filter(None, leads.links.values() if hits.landings else ())])
    lists = [*lab.empty, *(seen.page for seen in hits.sightings.values())]
    return None if any(landed_on_thing(page, rule) for page in lists) else rule


def _without(words: Sequence[str], text: str) -> str:
    return " ".join(part for part in text.split() if not any(word in part.lower() for word in words))


async def _offers(lab: Lab, form: Form, control: Sighting) -> list[Parameter]:
    url, links, forms = form.action, [], [form]
    if form.method == "GET":
        outline = await lab.ports.read(outline_of, control.page)
        url, links, forms = outline.url, [link for link in outline.links if not link.acts], [form, *outline.forms]
    fixed = {form.query, *(each.name for each in form.controls if each.type == "submit")}
    offers = await lab.ports.read(offered_parameters, url, links, forms, control.survey.rows)
    tokens = lab.endpoint.tokens
    return [
        replace(offer, companions=tuple(pair for pair in offer.companions if not is_token(pair[0], tokens)))
        for offer in offers
        if offer.key not in fixed and not is_token(offer.key, tokens)
    ]


async def _broaden(lab: Lab, key: str, hits: Hits) -> str:
    """The word with the most hits, which is the one that can show paging, filters and sorts at work."""
    surveys = {word: seen.survey for word, seen in hits.sightings.items()}
    word = common_word([row for each in surveys.values() for row in each.rows], excluding=surveys)
    if word and not any(each.next for each in surveys.values()):
        seen = await lab.see(f"the common word {word}", ((key, word),), hits.listing.records)
        if seen and seen.survey.rows:
            lab.full.append(seen)
            hits.sightings[word], surveys[word] = seen, seen.survey
    return max(surveys, key=lambda own: (bool(surveys[own].next), len(surveys[own].rows)))
