"""Choosing, among all that a site describes, one list and one search for each kind of thing that it shows."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.prober.apis.inputs import worthy_inputs
from webmorph.actors.prober.apis.pool import Pool, Sample, with_values
from webmorph.actors.prober.apis.shown import Shown
from webmorph.actors.prober.apis.signature import (
    is_search_name,
    needed_by,
    nouns_of,
    only_searches,
    search_parameter,
    with_owner,
    with_parameter,
)
from webmorph.events.api import Operation
from webmorph.events.discovery import OperationsChosen, Subject
from webmorph.events.urls import is_address, origin_of
from webmorph.projections.page.addresses.parameters import place_of
from webmorph.projections.page.data.coverage import covers
from webmorph.projections.page.sets import shares_most
from webmorph.projections.page.text.words import plain

_MOST_KINDS = 8
_SMALL = 25  # Operations. So few were written for people to use them all.
_FEW = 10


def is_small(operations: Sequence[Operation]) -> bool:
    return sum(each.origin in ("openapi", "graphql", "index") for each in operations) <= _SMALL


def curate(operations: Sequence[Operation], pool: Pool, are_supplied: bool) -> OperationsChosen:
    subjects = (
        *_searches_of_pages(operations, pool.shown),
        *_Curator(pool, is_small(operations), are_supplied).subjects(),
    )
    used = {subject.operation.id for subject in subjects if subject.operation}
    others = [
        each
        for each in operations
        if each.id not in used and each.origin not in ("twin", "opensearch", "search_action")
    ]
    return OperationsChosen(subjects=subjects, others=tuple(with_values(others, pool)))


def _searches_of_pages(operations: Sequence[Operation], shown: Shown) -> Iterator[Subject]:
    """Searches whose hits are HTML, unless a form has led to the same."""
    sources = (probed.source for probed in shown.probed)
    taken: set[object] = {(origin_of(each.endpoint.url), each.query.key) for each in sources if each.query}
    for operation in operations:
        query, url = search_parameter(operation), operation.endpoint.url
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


def subject_of(sample: Sample, pool: Pool, *, searching: bool, name: str = "", is_bare: bool = False) -> Subject:
    """With just the parameters that are to be tried. A bare search gets its filters from its list."""
    operation, query = sample.operation, search_parameter(sample.operation)
    words = [replace(query, examples=pool.words_for(operation, sample.rows))] if query and searching else []
    optional = [] if is_bare else worthy_inputs(operation, sample.rows, pool.lists)
    if query and name and not searching:  # A tool that stands alone has no search beside it.
        optional.insert(0, replace(query, role="nothing", examples=pool.words_for(operation, sample.rows)))
    needed = [with_owner(each, operation) if sample.records else each for each in needed_by(operation)]
    trimmed = replace(operation, parameters=(*words, *needed, *optional))
    verb = "search" if searching else "list" if sample.records else "get"
    return _subject(verb, sample._replace(operation=trimmed), name)


class _Curator:
    def __init__(self, pool: Pool, is_small: bool, are_supplied: bool) -> None:
        self._pool, self._shown, self._is_small = pool, pool.shown, is_small
        described = (each for each in pool.samples if each.operation.origin not in ("twin", "feed", "llms"))
        shows_none = not any(each.rows and self._shown.shows(each.rows) for each in described)
        self._takes_all = are_supplied or (shows_none and (is_small or not self._shown.probed))

    def subjects(self) -> Iterator[Subject]:
        alone = [each for each in self._pool.samples if _stands_alone(each)]
        lists = [each for each in self._pool.samples if each.rows and each not in alone and self._is_wanted(each)]
        kinds = sorted(_by_kind(lists), key=lambda kind: -max(len(each.rows) for each in kind))
        for rank, kind in enumerate(kinds[:_MOST_KINDS]):
            yield from (replace(each, kind=kind[0].operation.id) for each in self._best_of(kind, is_minor=rank > 0))
        things = (each for each in self._pool.samples if not each.records and each not in alone)
        for sample in (*alone, *list(things if self._takes_all and not lists else ())[:_MOST_KINDS]):
            subject = subject_of(
                sample, self._pool, searching=only_searches(sample.operation), name=sample.operation.name
            )
            kin = (each for each in (*(kind[0] for kind in kinds), *alone) if each.rows and sample.rows)
            yield replace(subject, kind=next((each.operation.id for each in kin if _are_alike(each, sample)), ""))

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
        searches = (each for each in kind if search_parameter(each.operation))
        search = max(searches, key=lambda each: (each is listing, _merit(each)), default=None)
        # An agent can take in a few things at once, and each input costs the site several requests to prove.
        are_few = is_minor and listing is not None and listing.is_whole and len(listing.rows) < _FEW
        if listing:
            yield subject_of(listing, self._pool, searching=False, is_bare=are_few)
        if search and not are_few:
            yield subject_of(search, self._pool, searching=True, is_bare=search is listing)


def _stands_alone(sample: Sample) -> bool:
    """A tool that a page declares keeps its own name, unless it is the site's plain search."""
    query = search_parameter(sample.operation)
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
        own = next((kind for kind in kinds if _belongs(sample, kind)), None)
        if own is None:
            kinds.append(own := [])
        own.append(sample)
    return kinds


def _belongs(sample: Sample, kind: Sequence[Sample]) -> bool:
    """A search of the whole site is like each of its lists, which does not make them like each other."""
    unlike = [other for other in kind if not _are_alike(sample, other)]
    return len(unlike) < len(kind) and all(_share_a_noun(sample, other) for other in unlike)


def _share_a_noun(one: Sample, other: Sample) -> bool:
    return not set(nouns_of(one.operation)).isdisjoint(nouns_of(other.operation))


def _are_alike(one: Sample, other: Sample) -> bool:
    """Users and customers may share their names, and are still two kinds."""
    ours, theirs = ({plain(row["title"]): row for row in each.rows} for each in (one, other))
    links = [{row.get("url") for row in each.rows} - {None} for each in (one, other)]
    is_one_noun = _share_a_noun(one, other)
    has_same_fields = one.rows[0].keys() == other.rows[0].keys()
    if shares_most(*links) or (is_one_noun and has_same_fields):
        return True
    shared = sorted(ours.keys() & theirs.keys())
    pairs = [ours[title] for title in shared], [theirs[title] for title in shared]
    return shares_most(set(ours), set(theirs)) and (is_one_noun or covers(*pairs) or covers(*reversed(pairs)))
