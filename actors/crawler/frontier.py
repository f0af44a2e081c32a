"""Choosing the next pages: those likeliest to show a template that we have not seen."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webmorph.actors.crawler.links import is_allowed, is_worth_a_look, price_of
from webmorph.events.discovery import Visit
from webmorph.events.errors import ErrorCode, Failure
from webmorph.events.outline import Link, Outline
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import identity, path_of, with_query
from webmorph.projections.page.addresses.parameters import place_of
from webmorph.projections.page.addresses.templates import family_of, template_of
from webmorph.projections.page.editions import Editions
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.text.words import words_of

_DEAREST = 4.6  # Once a list has been found. Until then, even the small print may be the way in.
_WAVE_SPREAD = 3  # What a promising page links to may be better than the rest of a full wave.
_LOOKALIKE = 0.8


@dataclass(frozen=True)
class Crawl:
    settings: Settings
    scope: Scope
    outcomes: Sequence[tuple[Visit, Outline | Failure]]  # In the order of the waves; the start is first.
    sitemap: Sequence[str]


class _Group(NamedTuple):
    """Pages that may well be alike. Each one fetched makes the rest dearer, and more so if it showed nothing new."""

    key: object
    fetched: float
    stale: float
    one_a_wave: bool = True  # What one teaches decides whether a second is worth having.


class _Candidate(NamedTuple):
    visit: Visit
    groups: tuple[_Group, ...]
    price: float


def _groups_of(link: Link) -> tuple[_Group, ...]:
    label = [word for word in words_of(link.text) if not word.isdecimal()]
    # The entries of a menu may be anything, however alike their URLs. Those of a list are of one kind.
    is_entry = bool(label) and link.place in ("furniture", "main")
    weight = 0.4 if is_entry else 1
    groups = [
        _Group(("template", template_of(link.url)), 2.5 * weight, 3 * weight, one_a_wave=not is_entry),
        _Group(("family", family_of(link.url)), 0.3 * weight, 1.5 * weight, one_a_wave=False),
        _Group(("place", place_of(link.url)), 0.5, 2.5 * weight, one_a_wave=False),  # Under other parameters.
    ]
    if label and link.place != "item":  # "History" leads to the same kind of page from wherever it stands.
        groups.append(_Group(("label", *label), 1.5, 4))
    return tuple(groups)


def next_wave(crawl: Crawl) -> tuple[Visit, ...]:
    budget = crawl.settings.max_pages
    # A page that robots.txt forbids costs the site nothing.
    spent = sum(not (isinstance(seen, Failure) and seen.code == ErrorCode.BLOCKED) for _, seen in crawl.outcomes)
    room = min(max(8, budget // 10), budget - spent, 3 * budget - len(crawl.outcomes))
    stale = _stale_pages(crawl)
    offers = _offers(crawl, stale)
    surcharges: dict[object, float] = defaultdict(float)
    for visit, _ in crawl.outcomes:
        offer = offers.pop(identity(visit.url), None)
        for group in offer.groups if offer else _groups_of(Link(visit.url, "", "main")):
            surcharges[group.key] += group.fetched + group.stale * (visit.url in stale)
    arrivals = {identity(seen.url) for _, seen in crawl.outcomes if isinstance(seen, Outline)}
    candidates = [offer for key, offer in offers.items() if key not in arrivals]
    editions = Editions([seen for _, seen in crawl.outcomes if isinstance(seen, Outline)])
    wanted = editions.worth_crawling(each.visit.url for each in candidates)
    candidates = [each for each in candidates if each.visit.url in wanted]

    has_list = any(isinstance(seen, Outline) and _lists_things(seen, crawl.scope) for _, seen in crawl.outcomes)
    return _cheapest(candidates, surcharges, room, _DEAREST if has_list else math.inf)


def _cheapest(
    candidates: Sequence[_Candidate], surcharges: dict[object, float], room: int, ceiling: float
) -> tuple[Visit, ...]:
    """Each that is taken adds to the `surcharges` of its groups."""

    def cost(candidate: _Candidate) -> float:
        return candidate.price + sum(surcharges[group.key] for group in candidate.groups)

    dearest = min(max(0, min(map(cost, candidates), default=0)) + _WAVE_SPREAD, ceiling)
    wave: list[Visit] = []
    while len(wave) < room and (candidates := [each for each in candidates if cost(each) <= dearest]):
        best = min(candidates, key=lambda each: cost(each) + 0.3 * each.visit.depth)
        wave.append(best.visit)
        for group in best.groups:
            surcharges[group.key] += group.fetched
        taken = {group.key for group in best.groups if group.one_a_wave}
        rest = (each for each in candidates if each is not best)
        candidates = [each for each in rest if taken.isdisjoint(group.key for group in each.groups)]
    return tuple(sorted(wave, key=lambda visit: visit.url))


def _lists_things(outline: Outline, scope: Scope) -> bool:
    main = (listing for listing in outline.listings if listing.share >= 0.5)
    return any(sum(bool(item.url) and item.url in scope for item in listing.items) >= 5 for listing in main)


def _stale_pages(crawl: Crawl) -> set[str]:
    """Those that failed, or look like an earlier one."""
    stale, shapes = set(), list[frozenset[int]]()
    for visit, seen in crawl.outcomes:
        shape = frozenset(seen.shape if isinstance(seen, Outline) else ())
        if not shape or any(overlap(shape, known) >= _LOOKALIKE for known in shapes):
            stale.add(visit.url)
        else:
            shapes.append(shape)
    return stale


def _offers(crawl: Crawl, stale: set[str]) -> dict[object, _Candidate]:
    """The cheapest link to each page."""
    outlines = [(visit, seen) for visit, seen in crawl.outcomes if isinstance(seen, Outline)]
    acting = {link.url for _, seen in outlines for link in seen.links if link.acts}
    focus = _focus(crawl, outlines[0][1])
    links = [(visit, seen, link) for visit, seen in outlines for link in _ways_on(seen)]
    links += [(Visit("", "", depth=1), Outline(""), Link(url, "", "item")) for url in crawl.sitemap]
    offers: dict[object, _Candidate] = {}
    judged: set[Link] = set()  # A menu is on every page.
    for visit, source, link in links:
        url = link.url
        if link in judged or url in acting or url not in crawl.scope or not f"{path_of(url)}/".startswith(focus):
            continue
        judged.add(link)
        if is_allowed(link, crawl.settings) and is_worth_a_look(link, source):
            price = price_of(link) + (visit.url in stale)
            offer = _Candidate(Visit(url, template_of(url), visit.depth + 1, source.url), _groups_of(link), price)
            known = offers.setdefault(identity(url), offer)
            offers[identity(url)] = min(known, offer, key=lambda each: each.price + 0.3 * each.visit.depth)
    return offers


def _ways_on(outline: Outline) -> Iterator[Link]:
    yield from outline.links
    for form in outline.forms:
        if form.only_chooses and path_of(form.action) != path_of(outline.url):
            yield Link(with_query(form.action, form.defaults), form.label, "main")


def _focus(crawl: Crawl, start: Outline) -> str:
    """The folder that the start URL points at, if the site has pages in it."""
    if crawl.settings.include:
        return "/"
    path = path_of(crawl.settings.url).partition("#")[0]
    inside = [path_of(link.url) for link in start.links if link.url in crawl.scope and link.url != start.url]
    for folder in (path.rstrip("/") + "/", path[: path.rfind("/") + 1]):
        if any(other.startswith(folder) for other in inside):
            return folder
    return "/"
