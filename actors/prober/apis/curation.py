"""Choosing, among all that a site describes, one list and one search for each kind of thing that it shows."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.advice import credential_gap
from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.inputs import worthy_inputs
from webmorph.actors.prober.apis.sampling import Sample, Sampler
from webmorph.actors.prober.apis.shown import Shown
from webmorph.actors.prober.apis.signature import (
    is_search_name,
    names_one_thing,
    needed_by,
    only_searches,
    query_of,
    with_owner,
    with_parameter,
    with_roles,
)
from webmorph.actors.prober.apis.values import with_way
from webmorph.events.api import Operation
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, OperationsChosen, Subject
from webmorph.events.model import Gap
from webmorph.events.urls import is_address, origin_of
from webmorph.projections.page.parameters import place_of
from webmorph.projections.page.slots import shares_most
from webmorph.projections.page.templates import kind_of
from webmorph.projections.page.words import plain

MOST_SAMPLED = 20
MOST_KINDS = 8
SMALL = 25  # Operations. So few were written for people to use them all.
_LEAST_PROMISE = 1.5
_FEW = 10


async def choose(described: Sequence[Operation], shown: Shown, are_supplied: bool, ports: Ports) -> Sequence[Event]:
    operations = sorted(map(with_roles, described), key=lambda each: -shown.promise(each))
    is_small = sum(each.origin in ("openapi", "graphql", "index") for each in operations) <= SMALL
    sampler = Sampler(shown, ports)
    gaps = await _sample_best(operations, shown, sampler, is_small or are_supplied or not shown.probed)
    curator = _Curator(sampler, shown, is_small, are_supplied)
    subjects = [*_searches_of_pages(operations, shown), *curator.subjects()]
    used = {subject.operation.id for subject in subjects if subject.operation}
    others = (
        with_way(each, ways[0]) if (ways := sampler.ways(each)) else each
        for each in operations
        if each.id not in used and each.origin not in ("twin", "opensearch", "search_action")
    )
    locked = {origin_of(each.endpoint.url): each for each in reversed(sampler.locked)}
    gaps += [credential_gap(each.endpoint.url, each.key_header) for each in locked.values()]
    return [OperationsChosen(subjects=tuple(subjects), others=tuple(others)), *(GapFound(gap=gap) for gap in gaps)]


async def _sample_best(operations: Sequence[Operation], shown: Shown, sampler: Sampler, takes_any: bool) -> list[Gap]:
    """Those that need nothing go first, since their records may fill the others."""
    worthy = [
        each
        for each in operations
        if each.syntax != "html" and each.origin != "webmcp" and not names_one_thing(each)
        if takes_any or shown.promise(each) >= _LEAST_PROMISE
    ]
    waiting = sorted(worthy[: 2 * MOST_SAMPLED], key=lambda each: not sampler.ways(each))
    for operation in sorted(waiting[:MOST_SAMPLED], key=only_searches):
        await sampler.sample(operation)
    if takes_any and not any(sample.rows for sample in sampler.samples):
        for operation in list(filter(names_one_thing, operations))[:MOST_KINDS]:
            await sampler.sample(operation)
    gaps = []
    declared = (each for each in operations if each.origin == "webmcp")
    for operation in sorted(declared, key=lambda each: (bool(needed_by(each)), only_searches(each))):
        if await sampler.sample(operation) is None:
            reason = f"{sampler.reason} To try it with values of yours, publish it by name with --input."
            gaps.append(Gap("unproven", f"the page's own WebMCP tool {operation.name}", reason))
    return gaps


def _searches_of_pages(operations: Sequence[Operation], shown: Shown) -> Iterator[Subject]:
    """Searches whose hits are HTML, unless a form has led to the same."""
    sources = (probed.source for probed in shown.probed)
    taken: set[object] = {(origin_of(each.endpoint.url), each.query.key) for each in sources if each.query}
    for operation in operations:
        query, url = query_of(operation), operation.endpoint.url
        if (
            operation.syntax == "html"
            and query
            and taken.isdisjoint(own := {(origin_of(url), query.key), place_of(url)})
        ):
            taken |= own
            words = replace(query, examples=tuple(shown.words[:5]))
            yield _subject("search", Sample(with_parameter(operation, words)))


def _subject(verb: str, sample: Sample, name: str = "") -> Subject:
    operation = sample.operation
    return Subject(
        f"{verb} {operation.id}",
        operation.endpoint.url,
        operation.endpoint,
        operation=operation,
        records=sample.records,
        name=name,
    )


def subject_of(sample: Sample, sampler: Sampler, *, searching: bool, name: str = "", is_bare: bool = False) -> Subject:
    """With just the parameters that are to be tried. A bare search gets its filters from its list."""
    operation, query = sample.operation, query_of(sample.operation)
    words = [replace(query, examples=sampler.words_for(operation, sample.rows))] if query and searching else []
    optional = [] if is_bare else worthy_inputs(operation, sample.rows, sampler.lists)
    if query and name and not searching:  # A tool that stands alone has no search beside it.
        optional.insert(0, replace(query, role="nothing", examples=sampler.words_for(operation, sample.rows)))
    needed = [with_owner(each, operation) if sample.records else each for each in needed_by(operation)]
    trimmed = replace(operation, parameters=(*words, *needed, *optional))
    verb = "search" if searching else "list" if sample.records else "get"
    return _subject(verb, sample._replace(operation=trimmed), name)


class _Curator:
    def __init__(self, sampler: Sampler, shown: Shown, is_small: bool, are_supplied: bool) -> None:
        self._sampler, self._shown, self._is_small = sampler, shown, is_small
        described = (each for each in sampler.samples if each.operation.origin not in ("twin", "feed", "llms"))
        shows_none = not any(each.rows and shown.shows(each.rows) for each in described)
        self._takes_all = are_supplied or (shows_none and (is_small or not shown.probed))

    def subjects(self) -> Iterator[Subject]:
        alone = [each for each in self._sampler.samples if _stands_alone(each)]
        lists = [each for each in self._sampler.samples if each.rows and each not in alone and self._is_wanted(each)]
        kinds = sorted(_by_kind(lists), key=lambda kind: -max(len(each.rows) for each in kind))
        for rank, kind in enumerate(kinds[:MOST_KINDS]):
            yield from self._best_of(kind, is_minor=rank > 0)
        things = (each for each in self._sampler.samples if not each.records and each not in alone)
        for sample in (*alone, *list(things if self._takes_all and not lists else ())[:MOST_KINDS]):
            name = sample.operation.name
            yield subject_of(sample, self._sampler, searching=only_searches(sample.operation), name=name)

    def _is_wanted(self, sample: Sample) -> bool:
        origin, shown = sample.operation.origin, self._shown
        if all(is_address(row["title"]) for row in sample.rows):
            return False
        if origin in ("feed", "llms"):
            titles = {plain(row["title"]) for row in sample.rows}
            lists = ({plain(item.title) for item in each.items} for each in shown.probed if not each.source.query)
            is_listed = any(shares_most(titles, listed) for listed in lists)
            return not is_listed and (origin == "llms" or not shown.probed or shown.shows(sample.rows))
        if origin != "twin" and (self._takes_all or (self._is_small and shown.speaks_of(sample.operation))):
            return True
        return shown.shows(sample.rows)

    def _best_of(self, kind: Sequence[Sample], is_minor: bool) -> Iterator[Subject]:
        listing = max((each for each in kind if not only_searches(each.operation)), key=_merit, default=None)
        searches = (each for each in kind if query_of(each.operation))
        search = max(searches, key=lambda each: (each is listing, _merit(each)), default=None)
        # An agent can take in a few things at once, and each input costs the site several requests to prove.
        are_few = is_minor and listing is not None and listing.is_whole and len(listing.rows) < _FEW
        if listing:
            yield subject_of(listing, self._sampler, searching=False, is_bare=are_few)
        if search and not are_few:
            yield subject_of(search, self._sampler, searching=True, is_bare=search is listing)


def _stands_alone(sample: Sample) -> bool:
    """A tool that a page declares keeps its own name, unless it is the site's plain search."""
    query = query_of(sample.operation)
    is_plain_search = query and only_searches(sample.operation) and is_search_name(query.name) and sample.rows
    return sample.operation.origin == "webmcp" and not (is_plain_search and not needed_by(sample.operation))


def _merit(sample: Sample) -> tuple[bool, bool, bool, int, int]:
    operation, records = sample.operation, sample.records
    assert records, "only lists are compared"
    is_paged = records.turning is not None and records.turning.by != "header"
    breadth = len(records.fields) + len(operation.parameters)
    is_plain = operation.origin != "feed" and not operation.endpoint.drawn
    return is_plain, not needed_by(operation), is_paged or len(sample.rows) >= 10, breadth, len(sample.rows)


def _by_kind(samples: Sequence[Sample]) -> list[list[Sample]]:
    kinds: list[list[Sample]] = []
    for sample in samples:
        own = next((kind for kind in kinds if any(_are_alike(sample, other) for other in kind)), None)
        if own is None:
            kinds.append(own := [])
        own.append(sample)
    return kinds


def _are_alike(one: Sample, other: Sample) -> bool:
    titles = [{plain(row["title"]) for row in each.rows} for each in (one, other)]
    links = [kind_of(row.get("url") or "" for row in each.rows) for each in (one, other)]
    has_same_fields = one.rows[0].keys() == other.rows[0].keys() and len(one.rows[0]) > 3
    return shares_most(*titles) or (has_same_fields and links[0] == links[1])
