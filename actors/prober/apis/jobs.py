"""The prober's jobs for what a site describes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from webmorph.actors.actor import Job
from webmorph.actors.prober.apis.choosing import choose, choose_candidate
from webmorph.actors.prober.apis.studies import study_operation
from webmorph.actors.prober.apis.things import find_getter
from webmorph.actors.prober.apis.twins import list_twins, with_form_inputs
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Candidate, Operation
from webmorph.events.base import Entry
from webmorph.events.decisions import CandidateRequested
from webmorph.events.discovery import ItemsOpened, OperationsChosen, OperationsDescribed, SourceProbed, Subject
from webmorph.events.lifecycle import EvidenceSupplied
from webmorph.events.urls import identity, with_query
from webmorph.projections.page.api.declared import declared_operation
from webmorph.projections.page.api.operations import acts

Studied = Sequence[tuple[Subject, SourceProbed]]
# Of two accounts of one request, the fuller counts.
_FULLEST_FIRST = ("openapi", "graphql", "index")


class ApiStudy:
    def __init__(self) -> None:
        self._described: dict[str, tuple[OperationsDescribed, int]] = {}
        self._are_supplied = False
        self._chosen: dict[str, tuple[tuple[Subject, ...], int]] = {}  # By job.
        self._readable: set[str] = set()  # Subjects whose records lead to pages that can be read.
        self._requested: list[tuple[Candidate, int]] = []
        self.operations: list[Operation] = []

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case EvidenceSupplied():
                self._are_supplied = True
            case OperationsDescribed(source=source) as described:
                self._described[source] = (described, entry.position)
                self.operations = _distinct([self._described[each][0] for each in sorted(self._described)])
            case OperationsChosen(subjects=subjects):
                self._chosen[entry.job or ""] = (subjects, entry.position)
            case ItemsOpened(subjects=listers) as opened if opened.twin or _has_pages(opened):
                self._readable.update(listers)
            case CandidateRequested(candidate=candidate):
                self._requested.append((candidate, entry.position))

    @property
    def subjects(self) -> tuple[Subject, ...]:
        return self._chosen.get("choose", ((), 0))[0]

    def stages(self, site: CrawledSite, of_pages: Studied, planned_at: int) -> Iterator[Sequence[Job]]:
        probed = [each for _, each in of_pages]
        described = (with_form_inputs(each, site) for each in self.operations)
        if operations := [*described, *_declared(site), *list_twins(of_pages, site)]:
            causes = (*(position for _, position in self._described.values()), planned_at)
            are_supplied = self._are_supplied or bool(site.settings.openapi_urls)
            yield [Job("choose", partial(choose, operations, site, probed, are_supplied), causes)]
        yield self._studies("choose", "", probed)

    def getters(self, site: CrawledSite, probed: Mapping[str, tuple[SourceProbed, int]]) -> Iterator[Job]:
        """For lists whose records lead to no page. A search of the same operation shares its list's."""
        lists = {each.operation.id: each for each in reversed(self.subjects) if each.operation and each.id in probed}
        for subject in lists.values():
            if subject.records and subject.id not in self._readable and not subject.endpoint.drawn:
                study, position = probed[subject.id]
                work = partial(find_getter, subject, study, self.operations, site.settings)
                yield Job(f"read one of {subject.id}", work, (position,))

    def requests(self, site: CrawledSite, of_pages: Studied) -> Iterator[Sequence[Job]]:
        probed = [each for _, each in of_pages]
        for number, (candidate, position) in enumerate(self._requested, start=1):
            key = f"choose {candidate.name} in round {number}"
            yield [Job(key, partial(choose_candidate, candidate, site, probed), (position,))]
            yield self._studies(key, f" in round {number}", probed)

    def _studies(self, chooser: str, suffix: str, probed: Sequence[SourceProbed]) -> list[Job]:
        titles = {row["title"] for each in probed for row in each.rows}
        subjects, position = self._chosen.get(chooser, ((), 0))
        return [Job(each.id + suffix, partial(study_operation, each, titles), (position,)) for each in subjects]


def _has_pages(opened: ItemsOpened) -> bool:
    """Whether they can be read without a browser."""
    if len(opened.samples) < 2:
        return False
    first = opened.samples[0]
    return bool(first.parts) if opened.drawn else "html" in first.response.content_type


def _distinct(descriptions: Sequence[OperationsDescribed]) -> list[Operation]:
    found: dict[object, Operation] = {}
    operations = (operation for each in descriptions for operation in each.operations)
    for operation in sorted(operations, key=lambda each: (*_FULLEST_FIRST, each.origin).index(each.origin)):
        endpoint = operation.endpoint
        path, query = identity(with_query(endpoint.url, endpoint.constants))
        asked = tuple(pair for pair in query if pair[1] != "json")
        found.setdefault((path, asked, endpoint.body, operation.syntax), operation)
    return list(found.values())


def _declared(site: CrawledSite) -> list[Operation]:
    """Each tool that pages declare, on the first page that has it."""
    found: dict[str, Operation] = {}
    for url, page in site.pages.items():
        for widget in page.snapshot.widgets if page.snapshot else ():
            if widget.kind == "declared" and widget.risk == "read" and widget.name not in found:
                found[widget.name] = declared_operation(widget, url)
    return [operation for operation in found.values() if not acts(operation)]
