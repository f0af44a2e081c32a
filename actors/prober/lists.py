"""The study of a list: its pages, its family and its parameters."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.candidates import candidates, spelling_of
from webmorph.actors.prober.families import family_name, lists_alike
from webmorph.actors.prober.lab import Lab, Sighting
from webmorph.actors.prober.roles import Experiment
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.discovery import Subject
from webmorph.events.model import Parameter
from webmorph.events.outline import Listing
from webmorph.projections.page.nothing import NONSENSE
from webmorph.projections.page.outline import outline_of

_SIBLINGS_TRIED = 3


async def study_list(subject: Subject, site: CrawledSite, ports: Ports) -> Sequence[Event]:
    crawled = site.pages[subject.page]
    listing = crawled.listing
    assert listing, "only pages with a list are planned"
    lab = Lab(subject, ports)
    control = await lab.look(await ports.archive.load(crawled.response), listing.records)
    assert control, "an archived page is always there"
    lab.full.append(control)
    parameters = []
    if subject.siblings:
        if selector := await _study_family(lab, listing, control):
            parameters.append(selector)
        else:
            lab.endpoint = replace(lab.endpoint, url=subject.page)
    second = await lab.turn_page(control, listing.records)
    # Other pages link to this list's filters too, as an item does to its category.
    links = [*(link for link in crawled.outline.links if not link.acts), *site.links()]
    forms = [form for form in crawled.outline.forms if form.method == "GET"]
    rows = [row for sighting in lab.full for row in sighting.survey.rows]
    offers = await ports.read(candidates, subject.page, links, forms, rows)
    segment = subject.siblings[0].value if subject.siblings else ""
    parameters += await Experiment(lab, listing.records, control, segment=segment).run(offers, second)
    return [await lab.conclude(crawled.outline, listing, parameters, paged=second is not None)]


async def _study_family(lab: Lab, listing: Listing, control: Sighting) -> Parameter | None:
    """The path segment as a filter, if another value gives another list of the same kind."""
    name, (own, *others) = family_name(lab.endpoint.url), lab.subject.siblings
    tried = [own.label]
    for option in others[:_SIBLINGS_TRIED]:
        tried.append(option.label)
        seen = await lab.look(await lab.ask(f"{name} = {option.label}", segment=option.value), listing.records)
        if seen is None or not seen.survey.rows or set(seen.survey.keys) == set(control.survey.keys):
            continue
        listings = (await lab.ports.read(outline_of, seen.page)).listings
        if any(lists_alike(listing, other) for other in listings):
            lab.note(f"{len(seen.survey.rows)} records: filter")
            lab.full.append(seen)
            break
    else:
        return None
    options = tuple(sorted(lab.subject.siblings, key=lambda option: option.label.casefold()))
    spelling = spelling_of(options)
    if spelling:
        unknown = await lab.look(await lab.ask(f"{name} = {NONSENSE}", segment=NONSENSE), listing.records)
        if unknown is None or unknown.survey.rows:
            spelling = None
        elif unknown.page.response.ok:
            lab.empty.append(unknown.page)
    return Parameter(
        name, "", "filter", "string", options, spelling, examples=(own.label, tried[-1]), tried=tuple(tried)
    )
