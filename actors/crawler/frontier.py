"""Choosing the next pages: those likeliest to show a template that we have not seen."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webmorph.events.discovery import Visit
from webmorph.events.errors import ErrorCode, Failure
from webmorph.events.http import REDACTED
from webmorph.events.outline import Link, Outline
from webmorph.events.settings import Scope, Settings
from webmorph.events.urls import identity, path_of, query_of, segments_of, with_query
from webmorph.projections.page.paging import PAGE_IN_PATH
from webmorph.projections.page.parameters import changes_view, routes, sizes_pages, sorts, turns_pages
from webmorph.projections.page.risk import acting_part
from webmorph.projections.page.slots import overlap
from webmorph.projections.page.templates import family_of, template_of
from webmorph.projections.page.words import vocabulary, words_of

_NOT_A_PAGE = re.compile(
    r"\.(7z|atom|avif?|bundle|bz2|css|csv|deb|diff|dmg|docx?|epub|exe|gif|gz|ico|ics|iso|jar|jpe?g|js|json|md5"
    r"|mov|mp[34]|patch|pdf|png|pptx?|rdf|rss|svg|tar|tgz|tsv|ttf|txt|wav|web[mp]|whl|woff2?|xlsx?|xml|xz|zip)$"
    r"|/(feed|rss|atom)/?$",
    re.I,
)
_DATED = re.compile(r"(^|[/=])(19|20)\d\d([/-]\d\d?){0,2}/?($|&)")
_INVITING = vocabulary(
    """all archive archives blog browse catalog catalogue categories category collections directory docs documentation
    explore find forum index library list news search shop store"""
)
_DULL = vocabulary(
    """about account activity api basket blame calendar cart checkout commit compare contact contributions cookie cookies
    copyright diff disclaimer disclaimers download feed graph help history imprint info legal license licenses log
    permalink policy preferences print privacy raw revision revisions rss settings source stats talk terms"""
)
# Their answer is different every time, and a run must be repeatable.
_RANDOM = vocabulary("random randompage lucky")
_DEAREST = 7.5


@dataclass(frozen=True)
class Crawl:
    settings: Settings
    scope: Scope
    outcomes: Sequence[tuple[Visit, Outline | Failure]]  # In the order of the waves; the start is first.
    sitemap: Sequence[str]


class _Candidate(NamedTuple):
    visit: Visit
    family: str
    price: float  # What the link itself says against it.


def next_wave(crawl: Crawl) -> tuple[Visit, ...]:
    budget = crawl.settings.max_pages
    # A page that robots.txt forbids costs the site nothing.
    spent = sum(not (isinstance(seen, Failure) and seen.code == ErrorCode.BLOCKED) for _, seen in crawl.outcomes)
    room = min(max(8, budget // 10), budget - spent, 3 * budget - len(crawl.outcomes))
    yields = _Yields(crawl.outcomes)
    candidates = _candidates(crawl)
    wave: list[Visit] = []
    while len(wave) < room:
        affordable = [each for each in candidates if yields.cost(each) <= _DEAREST]
        # What one page of a template teaches decides whether a second is worth having.
        candidates = [each for each in affordable if all(each.visit.template != other.template for other in wave)]
        if not candidates:
            break
        best = min(candidates, key=lambda each: yields.cost(each) + 0.3 * each.visit.depth)
        wave.append(best.visit)
        yields.count(best.visit.url)
    return tuple(sorted(wave, key=lambda visit: visit.url))


class _Yields:
    """How often each template and family has been fetched, and how often that showed nothing new."""

    def __init__(self, outcomes: Sequence[tuple[Visit, Outline | Failure]]) -> None:
        self._fetched: Counter[str] = Counter()
        self._stale: Counter[str] = Counter()
        shapes: list[frozenset[int]] = []
        for visit, seen in outcomes:
            self.count(visit.url)
            shape = frozenset(seen.shape if isinstance(seen, Outline) else ())
            if not shape or any(overlap(shape, known) >= 0.8 for known in shapes):
                self._stale.update([visit.template, f"family {family_of(visit.url)}"])
            else:
                shapes.append(shape)

    def count(self, url: str) -> None:
        self._fetched.update([template_of(url), f"family {family_of(url)}"])

    def cost(self, candidate: _Candidate) -> float:
        template, family = candidate.visit.template, f"family {candidate.family}"
        own = 2.5 * self._fetched[template] + 3 * self._stale[template]
        return candidate.price + own + 0.3 * self._fetched[family] + 1.5 * self._stale[family]


def _candidates(crawl: Crawl) -> list[_Candidate]:
    outlines = [(visit, seen) for visit, seen in crawl.outcomes if isinstance(seen, Outline)]
    known = {identity(visit.url) for visit, _ in crawl.outcomes} | {identity(seen.url) for _, seen in outlines}
    acting = {link.url for _, seen in outlines for link in seen.links if link.acts}
    focus = _focus(crawl, outlines[0][1])
    offers = [(visit.depth + 1, seen, link) for visit, seen in outlines for link in _ways_on(seen)]
    offers += [(2, Outline(""), Link(url, "", "item")) for url in crawl.sitemap]
    best: dict[object, _Candidate] = {}
    for depth, source, link in offers:
        url, key = link.url, identity(link.url)
        if key in known or url in acting or url not in crawl.scope or not path_of(url + "/").startswith(focus):
            continue
        if crawl.settings.includes(url) and not crawl.settings.excludes(url) and _is_worth_a_look(link, source):
            candidate = _Candidate(
                Visit(url, template_of(url), depth, source.url), family_of(url), _price(link, source)
            )
            best[key] = min(best.get(key, candidate), candidate, key=lambda each: each.price + 0.3 * each.visit.depth)
    return list(best.values())


def _ways_on(outline: Outline) -> Iterator[Link]:
    yield from outline.links
    for form in outline.forms:
        if form.kind == "filter" and form.risk == "read" and path_of(form.action) != path_of(outline.url):
            yield Link(with_query(form.action, form.defaults), form.label, "main")


def _focus(crawl: Crawl, start: Outline) -> str:
    """The folder that the start URL points at, if the site has pages in it."""
    if crawl.settings.include:
        return "/"
    path = path_of(crawl.settings.url)
    inside = [path_of(link.url) for link in start.links if link.url in crawl.scope and link.url != start.url]
    for folder in (path.rstrip("/") + "/", path[: path.rfind("/") + 1]):
        if any(other.startswith(folder) for other in inside):
            return folder
    return "/"


def _is_worth_a_look(link: Link, source: Outline) -> bool:
    """Later pages and other orders of a list are the prober's to try."""
    path = path_of(link.url)
    if _NOT_A_PAGE.search(path) or acting_part(link.url) or _RANDOM.intersection(words_of(link.url)):
        return False
    if REDACTED in link.url:
        return False
    if link.place == "item":
        return True
    new = [(key, value) for key, value in query_of(link.url) if value and (key, value) not in query_of(source.url)]
    turns = any(turns_pages(key) and (value.isdigit() or not routes(key)) for key, value in new)
    if PAGE_IN_PATH.search(path) or link.url == source.next or (turns and path == path_of(source.url) and source.next):
        return False
    same_page = path == path_of(source.url) and set(query_of(source.url)) <= set(query_of(link.url))
    return not any(changes_view(key) or (same_page and (sorts(key) or sizes_pages(key))) for key, _ in new)


def _price(link: Link, source: Outline) -> float:
    query = [(key, value) for key, value in query_of(link.url) if value]
    place = " ".join([*segments_of(link.url)[-2:], *(value for _, value in query)])
    words = words_of(link.text)[:4] if link.place != "item" else []
    last = words_of(" ".join(segments_of(link.url)[-1:]))
    filters = sum(not routes(key) for key, _ in query)
    is_facet = filters and source.listings and link.place != "item" and path_of(link.url) == path_of(source.url)
    has_count = len(words) > 1 and words[-1].isdigit() and int(words[-1][:9]) > 1
    return (
        1.5 * filters
        + 2.5 * bool(is_facet)
        + 4 * bool(_DULL.intersection([*words, *words_of(place)]) and link.place != "item")
        + 4 * bool(_DATED.search(link.url))
        + 0.3 * len(segments_of(link.url))
        + 0.5 * (not link.text)
        - 1.5 * bool(_INVITING.intersection([*words, *last]))
        - 1 * (len(last) == 1 and last[0].endswith("s"))
        - 1.5 * has_count
    )
