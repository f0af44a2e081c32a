"""The study of a capability that a model proposed. It meets the same experiments as one that the heuristics found."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.extent import measured
from webmorph.actors.prober.apis.signature import search_parameter
from webmorph.actors.prober.apis.studies import probe_operation
from webmorph.actors.prober.apis.things import probe_thing
from webmorph.actors.prober.apis.values import Way, calls_of
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.events.api import Operation
from webmorph.events.base import Event, Pairs
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.errors import CallError
from webmorph.events.extractor import Records
from webmorph.events.harness import LookupProbed, Proposal
from webmorph.events.http import Page
from webmorph.events.model import Lookup, Reading
from webmorph.events.outline import Item, Listing
from webmorph.projections.page.addresses.templates import generalise
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.guided.extractors import proposed_detail, proposed_records
from webmorph.projections.page.lists.records import item_of
from webmorph.projections.page.lists.survey import survey
from webmorph.projections.page.media import is_html
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.refusals.walls import refusal_of

_SAMPLE_ROWS = 4


async def study_proposal(subject: str, proposal: Proposal, links: Mapping[str, str], ports: Ports) -> Sequence[Event]:
    """`links` has the URLs of the things that the site lists, by title."""
    operation = Operation(proposal.name, "observed", proposal.endpoint, proposal.parameters, answer=proposal.selector)
    lab = Lab(Subject(subject, proposal.endpoint.url, proposal.endpoint, operation=operation), ports)
    lab.base = calls_of(operation)[0]
    try:
        if proposal.verb == "get":
            return [await _thing(lab, operation, proposal)]
        return [await _list(lab, operation, proposal, links)]
    except CallError as error:
        return [lab.dismiss(str(error))]


async def _answer(lab: Lab, question: str, values: Pairs) -> Page:
    page = await lab.ask(question, values)
    if page is None:
        assert lab.error, "a lab keeps why it got no answer"
        raise lab.error
    if refusal := await lab.ports.read(refusal_of, page):
        raise CallError(refusal.code, refusal.message)
    return page


async def _list(lab: Lab, operation: Operation, proposal: Proposal, links: Mapping[str, str]) -> Event:
    query = search_parameter(operation)
    first = await _answer(lab, "a first call", ((query.key, query.examples[0]),) if query else ())
    # One word may have a lone hit, which shows no pattern. The search's own study compares several.
    is_open = query and is_html(first) and not proposal.selector
    listing = None
    if not is_open:
        records = await lab.ports.read(proposed_records, first, proposal.selector, proposal.fields, links)
        listing = Listing.of(await _with_paging(records, first, operation, lab))
    probed = await probe_operation(lab, operation, listing, links, insists=True)
    if isinstance(probed, SubjectDismissed):
        return probed
    probed = await _with_fields(probed, listing.records, lab) if listing and proposal.fields else probed
    if len(probed.items) < 2:
        return lab.dismiss("All its calls together gave one record, which is no list.")
    return probed


async def _with_paging(records: Records, first: Page, operation: Operation, lab: Lab) -> Records:
    if records.syntax != "json":
        return records
    sample = await measured(operation, records, Sighting(first, await lab.ports.read(survey, first, records)), lab)
    return sample.records or records


async def _with_fields(probed: SourceProbed, proposed: Records, lab: Lab) -> SourceProbed:
    """A study ends by finding the fields afresh, and these were given."""
    records = replace(probed.source.records, selector=proposed.selector, fields=proposed.fields, span=1, lead="")
    rows = [row for seen in lab.full for row in (await lab.ports.read(survey, seen.page, records)).rows]
    items = tuple(dict.fromkeys(map(item_of, rows)))
    return replace(probed, source=replace(probed.source, records=records), rows=tuple(rows[:_SAMPLE_ROWS]), items=items)


async def _thing(lab: Lab, operation: Operation, proposal: Proposal) -> Event:
    calls = calls_of(operation)
    first = await _answer(lab, "a first call", ())
    if not is_html(first):
        return await probe_thing(lab, operation, Way(calls), first) or lab.dismiss(
            "Its answers are about no one thing."
        )
    pages = [first, *[await _answer(lab, ", ".join(value for _, value in call), call) for call in calls[1:]]]
    # The last of three or more is left for validation.
    studied = pages[: max(2, len(pages) - 1)]
    missing = await lab.ask("a thing that does not exist", ((calls[0][-1][0], NONSENSE),))
    detail = await lab.ports.read(proposed_detail, studied, missing, proposal.selector, proposal.fields)
    items = [Item((await lab.ports.read(extract_detail, page, detail))["title"], page.response.url) for page in pages]
    accepts = await lab.ports.read(generalise, [item.url for item in items])
    lookup = Lookup(
        accepts, Reading(detail, lab.endpoint.drawn), tuple(items[: len(studied)]), tuple(items[len(studied) :])
    )
    return LookupProbed(subject=lab.subject.id, lookup=lookup, observations=lab.observations)
