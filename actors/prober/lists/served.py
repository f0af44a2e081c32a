"""The study of a list: its pages, its family and its parameters."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.experiments.conclusions import conclude
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.experiments.offers import offered_parameters
from webmorph.actors.prober.experiments.options import spelling_of
from webmorph.actors.prober.experiments.roles import Experiment
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.actors.prober.lists.families import family_name, lists_alike
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event, Pairs
from webmorph.events.discovery import SourceProbed, Subject
from webmorph.events.model import Parameter
from webmorph.events.outline import Listing, Outline
from webmorph.events.urls import query_of
from webmorph.events.wire import fill
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE

_SIBLINGS_TRIED = 3


async def study_list(subject: Subject, site: CrawledSite, ports: Ports) -> Sequence[Event]:
    lab = Lab(subject, ports)
    listing, control = await crawled_control(lab, site)
    offers = await offers_of(lab, control, site)
    return [await probe_list(lab, site.pages[subject.page].outline, listing, control, offers)]


async def crawled_control(lab: Lab, site: CrawledSite) -> tuple[Listing, Sighting]:
    crawled = site.pages[lab.subject.page]
    assert crawled.listing, "only pages with a list are planned"
    control = await lab.look(await lab.ports.archive.load(crawled.response), crawled.listing.records)
    assert control, "an archived page is always there"
    return crawled.listing, control


def own_segment(subject: Subject) -> Pairs:
    return (("", subject.siblings[0].value),) if subject.siblings else ()


async def offers_of(lab: Lab, control: Sighting, site: CrawledSite) -> list[Parameter]:
    outline = site.pages[lab.subject.page].outline
    # Other pages link to this list's filters too, as an item does to its category.
    links = [*(link for link in outline.links if not link.acts), *site.links()]
    forms = [form for form in outline.forms if form.method == "GET"]
    offers = await lab.ports.read(offered_parameters, lab.subject.page, links, forms, control.survey.rows)
    selecting = {key for key, value in query_of(lab.subject.endpoint.url) if "{}" in value}
    return [offer for offer in offers if offer.key not in selecting]


async def probe_list(
    lab: Lab, outline: Outline, listing: Listing, control: Sighting, offers: Sequence[Parameter]
) -> SourceProbed:
    lab.full.append(control)
    parameters, base = [], own_segment(lab.subject)
    if "{}" in lab.endpoint.url:
        if selector := await _study_family(lab, listing, control):
            parameters.append(selector)
        else:
            lab.endpoint = replace(lab.endpoint, url=fill(lab.endpoint.url, "", dict(base)[""]))
    second = await turn_page(lab, control, listing.records, base)
    parameters += await Experiment(lab, listing.records, control, base).run(offers, second)
    return await conclude(lab, outline, listing, parameters, paged=second is not None)


async def _study_family(lab: Lab, listing: Listing, control: Sighting) -> Parameter | None:
    """The path segment as a filter, if another value gives another list of the same kind."""
    own, *others = lab.subject.siblings
    name = family_name(lab.subject.endpoint.url, lab.subject.siblings, listing.items)
    tried = [own.label]
    for option in others[:_SIBLINGS_TRIED]:
        tried.append(option.label)
        seen = await lab.see(f"{name} = {option.label}", (("", option.value),), listing.records)
        if seen is None or not seen.survey.rows or set(seen.survey.keys) == set(control.survey.keys):
            continue
        listings = (await lab.ports.read(outline_of, seen.page)).listings
        if listing.records.syntax != "html" or any(lists_alike(listing, other) for other in listings):
            lab.note(f"{len(seen.survey.rows)} records: filter")
            lab.full.append(seen)
            break
    else:
        return None
    options = tuple(sorted(lab.subject.siblings, key=lambda option: option.label.casefold()))
    spelling = spelling_of(options)
    if spelling:
        unknown = await lab.see(f"{name} = {NONSENSE}", (("", NONSENSE),), listing.records)
        if unknown is None or unknown.survey.rows:
            spelling = None
        elif unknown.page.response.ok:
            lab.empty.append(unknown.page)
    examples = (own.label, tried[-1])
    return Parameter(name, "", "filter", options=options, spelling=spelling, examples=examples, tried=tuple(tried))
