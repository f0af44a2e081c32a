"""A list that scripts draw without asking for anything: its records came with the page."""

from collections.abc import Mapping

from msgspec.structs import replace

from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.traffic import Found
from webmorph.actors.prober.lists.served import own_segment
from webmorph.events.http import Request
from webmorph.events.urls import has_route
from webmorph.events.wire import fill
from webmorph.projections.page.embedded.lists import embedded_listing_of
from webmorph.projections.page.lists.turning import learn_turning


async def find_embedded(lab: Lab, links: Mapping[str, str], later: str | None) -> Found | None:
    """`links` are the drawn page's, and `later` is the address that it had after it was asked for more."""
    endpoint, base = lab.subject.endpoint, own_segment(lab.subject)
    page = None if has_route(endpoint.url) else await lab.at(endpoint).ask("the page as it is served", base)
    listing = await lab.ports.read(embedded_listing_of, page, links) if page else None
    if page is None or listing is None:
        return None
    request, records = Request(fill(endpoint.url, "", dict(base).get("", ""))), listing.records
    seen = await lab.ports.read(learn_turning, request, page, Request(later), len(listing.items)) if later else None
    if seen and (guess := records.turning):  # The guess knows where the data tells of the list's end.
        seen = replace(seen, more=guess.more, total=guess.total, pages=guess.pages)
    return Found(request, page, replace(records, turning=seen or records.turning))
