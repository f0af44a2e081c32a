"""The study of one chosen operation: a list, a search, or a way to read one thing."""

from collections.abc import Collection, Mapping, Sequence

from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.signature import needed_by, search_parameter
from webmorph.actors.prober.apis.things import probe_thing
from webmorph.actors.prober.apis.values import Way, calls_of, with_way
from webmorph.actors.prober.experiments.conclusions import conclude
from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.experiments.roles import Experiment
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.actors.prober.searches.hits import Leads
from webmorph.actors.prober.searches.words import probe_search
from webmorph.events.api import Operation
from webmorph.events.base import Event
from webmorph.events.discovery import SourceProbed, Subject, SubjectDismissed
from webmorph.events.extractor import Records
from webmorph.events.model import Parameter
from webmorph.events.outline import Listing, Outline


async def study_operation(subject: Subject, titles: Collection[str], ports: Ports) -> Sequence[Event]:
    """`titles` are those of the records that the pages' lists keep as samples."""
    operation, records = subject.operation, subject.records
    assert operation, "it was chosen from a description"
    lab = Lab(subject, ports)
    lab.base = calls_of(operation)[0]
    lab.telling_titles = titles
    if records or search_parameter(operation):
        return [await probe_operation(lab, operation, Listing.of(records) if records else None, {}, insists=False)]
    probed = await probe_thing(lab, operation, Way(calls_of(operation)))
    return [probed or lab.dismiss(str(lab.error or "Its answers are about no one thing."))]


async def probe_operation(
    lab: Lab, operation: Operation, listing: Listing | None, links: Mapping[str, str], *, insists: bool
) -> SourceProbed | SubjectDismissed:
    """As a search if it takes words, and else as a list. `links` and `insists` are as in `Leads`."""
    if query := search_parameter(operation):
        offers, needed = _optional_in(operation), needed_by(operation)
        leads = Leads(query.examples, listing, links=links, offers=offers, needed=needed, insists=insists)
        return await probe_search(lab, query.key, leads)
    assert listing, "only a search is left to find its own markup"
    control = await lab.see("as it is", (), listing.records)
    if control is None or not control.survey.rows:
        return lab.dismiss(str(lab.error or "Asked again, it gave no records."))
    lab.full.append(control)
    second = await turn_page(lab, control, listing.records)
    needed = await _proven(lab, operation, listing.records, control)
    optional = await Experiment(lab, listing.records, control).run(_optional_in(operation), second)
    return await conclude(lab, Outline(lab.subject.page), listing, [*needed, *optional], paged=second is not None)


def _optional_in(operation: Operation) -> list[Parameter]:
    return [each for each in operation.parameters if each.role != "search" and each not in needed_by(operation)]


async def _proven(lab: Lab, operation: Operation, records: Records, control: Sighting) -> list[Parameter]:
    """The required parameters, whose examples are the calls that gave lists of their own."""
    first, *others = calls_of(operation)
    for call in others:
        seen = await lab.see(", ".join(value for _, value in call), call, records)
        if seen and seen.survey.rows and seen.survey.keys != control.survey.keys:
            lab.full.append(seen)
            return needed_by(with_way(operation, Way([first, call])))
    return needed_by(with_way(operation, Way([first])))
