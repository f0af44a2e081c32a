"""Calling the likeliest operations once, so that those worth a tool can be chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from webmorph.actors.common.advice import credential_gap
from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.curation import curate, is_small, subject_of
from webmorph.actors.prober.apis.pool import Pool, with_values
from webmorph.actors.prober.apis.sampling import Miss, sample_of
from webmorph.actors.prober.apis.shown import Shown, shown_by
from webmorph.actors.prober.apis.signature import names_one_thing, needed_by, only_searches, with_roles
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.api import Candidate, Operation
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, OperationsChosen, SourceProbed, SubjectDismissed
from webmorph.events.model import Gap
from webmorph.events.urls import origin_of

_MOST_SAMPLED = 20
_MOST_THINGS = 8
_LEAST_PROMISE = 1.5


class _Plan(NamedTuple):
    ranked: list[Operation]
    lists: list[Operation]
    things: list[Operation]  # For an API that turns out to have no list.
    declared: list[Operation]


async def choose(
    described: Sequence[Operation], site: CrawledSite, probed: Sequence[SourceProbed], are_supplied: bool, ports: Ports
) -> Sequence[Event]:
    pool = Pool(await ports.read(shown_by, site, probed))
    plan = await ports.read(_plan, described, pool.shown, are_supplied)
    misses: list[tuple[Operation, Miss]] = []
    for operation in (*plan.lists, *plan.declared, *plan.things):
        if operation not in plan.things or not any(sample.rows for sample in pool.samples):
            outcome = await sample_of(operation, pool, site.settings, ports)
            misses += [(operation, outcome)] if isinstance(outcome, Miss) else []
    chosen = await ports.read(curate, plan.ranked, pool, are_supplied)
    return [chosen, *(GapFound(gap=gap) for gap in _gaps(misses))]


def _plan(described: Sequence[Operation], shown: Shown, are_supplied: bool) -> _Plan:
    """Those that can be called at once go first, since their records may fill the others."""
    ranked = sorted(map(with_roles, described), key=lambda each: -shown.promise(each))
    takes_any = are_supplied or is_small(ranked) or not shown.probed
    requests = [each for each in ranked if each.syntax != "html" and each.origin != "webmcp"]
    best = [each for each in requests if not names_one_thing(each)][: 2 * _MOST_SAMPLED]
    best = [each for each in best if takes_any or shown.promise(each) >= _LEAST_PROMISE]
    ready = {each.id for each in with_values(best, Pool(shown)) if all(own.examples for own in needed_by(each))}
    best.sort(key=lambda each: each.id not in ready)
    declared = (each for each in ranked if each.origin == "webmcp")
    return _Plan(
        ranked,
        sorted(best[:_MOST_SAMPLED], key=only_searches),
        list(filter(names_one_thing, requests))[: _MOST_THINGS * takes_any],
        sorted(declared, key=lambda each: (bool(needed_by(each)), only_searches(each))),
    )


def _gaps(misses: Sequence[tuple[Operation, Miss]]) -> list[Gap]:
    advice = "To try it with values of yours, publish it by name with --input."
    locked = {origin_of(each.endpoint.url): each for each, miss in reversed(misses) if miss.wants_key}
    return [
        *(credential_gap(each.endpoint.url, each.key_header) for each in locked.values()),
        *(
            Gap("unproven", f"the page's own WebMCP tool {each.name}", f"{miss.reason} {advice}")
            for each, miss in misses
            if each.origin == "webmcp"
        ),
    ]


async def choose_candidate(
    candidate: Candidate, site: CrawledSite, probed: Sequence[SourceProbed], ports: Ports
) -> Sequence[Event]:
    """Make a subject of an operation that the operator asked for by name."""
    pool = Pool(await ports.read(shown_by, site, probed))
    sample = await sample_of(with_roles(candidate.operation), pool, site.settings, ports)
    if isinstance(sample, Miss):
        return [SubjectDismissed(subject=candidate.name, reason=sample.reason, observations=())]
    subject = subject_of(sample, pool, searching=only_searches(sample.operation), name=candidate.name)
    return [OperationsChosen(subjects=(subject,))]
