"""Which of a site's lists to try, the likeliest first. Menus and other views of one list are left out."""

import math
import re
from collections.abc import Iterator, Sequence

from webmorph.actors.prober.lists.families import family_around, later_pages, lists_alike
from webmorph.actors.prober.site import CrawledPage, CrawledSite
from webmorph.events.discovery import Subject
from webmorph.events.model import Endpoint
from webmorph.events.outline import Listing
from webmorph.events.settings import Scope
from webmorph.events.urls import identity, query_of
from webmorph.events.wire import fill
from webmorph.projections.page.addresses.parameters import routes, turns_pages
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.addresses.templates import kind_of
from webmorph.projections.page.lists.paging import PAGE_IN_PATH
from webmorph.projections.page.sets import shares_most
from webmorph.projections.page.text.values import without_numerals

_DATE_ARCHIVE = re.compile(r"/(19|20)\d\d(/\d\d?){0,2}/?$")

_OTHER_FORMAT = re.compile(r"[?&]\w+=(atom|csv|html|json\w*|rss|xml)($|&)")

_Lists = Sequence[tuple[CrawledPage, Listing]]


def _merit(page: CrawledPage, listing: Listing) -> float:
    return (
        math.log(min(listing.score, 1500) + 1)
        + 1.5 * bool(page.outline.next)
        + 2 * bool(listing.items[0].url)
        - 0.7 * page.depth
        - 1.5 * sum(not routes(key) for key, value in query_of(page.outline.url) if value)
    )


def list_subjects(site: CrawledSite) -> Iterator[Subject]:
    lists = [(page, page.listing) for page in site.pages.values() if page.listing]
    lists.sort(key=lambda pair: -_merit(*pair))
    # The pages, families and runs of titles that other subjects stand for.
    covered: set[object] = {identity(url) for url in later_pages(site)}
    nearest: dict[str, int] = {}
    for page, listing in lists:
        url, titles = page.outline.url, tuple(item.title for item in listing.items)
        if identity(url) in covered or titles in covered:
            continue
        if (
            _is_search_result(url, site)
            or _is_another_view(page, listing, lists)
            or _is_no_data(page, listing, lists, site.scope)
        ):
            continue
        family = family_around(url, listing, site)
        kind = kind_of(item.url for item in listing.items)
        labels = frozenset(option.label for option in family.members) if family else None
        # A site has many minor views of its main things. Those that it shows as near its front matter.
        is_minor = kind in nearest and not family and page.depth > max(1, nearest[kind])
        if is_minor or (kind, labels) in covered:
            continue
        if family:
            covered |= {(kind, labels), *(identity(fill(family.url, "", option.value)) for option in family.members)}
        elif kind:
            nearest.setdefault(kind, page.depth)
        covered.add(titles)
        endpoint = Endpoint(family.url if family else url)
        yield Subject(f"list {endpoint.url}", url, endpoint, None, family.members if family else (), (page.position,))


def _is_search_result(url: str, site: CrawledSite) -> bool:
    """A link may be a search for one word or name, which the search's own tool covers."""
    path, query = identity(url)
    forms = (form for page in site.pages.values() for form in page.outline.forms if form.query in dict(query))
    return any(identity(form.action)[0] == path for form in forms)


def _is_another_view(page: CrawledPage, listing: Listing, lists: _Lists) -> bool:
    """Whether it is a filtered view, a later page or a month of some other list."""
    path, query = identity(page.outline.url)
    is_part = PAGE_IN_PATH.search(path) or _DATE_ARCHIVE.search(path)
    is_part_of_nearer = is_part or any(turns_pages(key) and value.isdigit() for key, value in query)
    for other, its in lists:
        other_path, other_query = identity(other.outline.url)
        narrows = path == other_path and set(other_query) < set(query)
        if (narrows or (is_part_of_nearer and other.depth < page.depth)) and lists_alike(listing, its):
            return True
    return False


def _is_no_data(page: CrawledPage, listing: Listing, lists: _Lists, scope: Scope) -> bool:
    """Whether it is a menu, a choice of formats, a few selling points, or a part of some item's own page."""
    if _is_menu(listing) or _is_switch(page, listing):
        return True
    kind = kind_of([page.outline.url])
    parents = [
        (other, its) for other, its in lists if other is not page and kind_of(i.url for i in its.items[:5]) == kind
    ]
    is_item = bool(parents)
    if any(item.url in scope for item in listing.items if item.url):
        # Sections are few, and things are many.
        is_one_of_many = any(other.outline.next or len(its.items) > 30 for other, its in parents)
        return is_item and _is_discussion(listing, is_one_of_many)
    is_slight = len(listing.items) < 5 or {field.name for field in listing.records.fields} <= {"title", "url"}
    return (is_item and not _is_section(page, listing, lists)) or (is_slight and not page.outline.next)


def _is_menu(listing: Listing) -> bool:
    """Whether it is too short for a list, or offers formats, bare addresses or commands."""
    linked = [item for item in listing.items if item.url]
    formats = sum(bool(_OTHER_FORMAT.search(item.url)) for item in linked)
    commands = sum(acts(item.url, item.title) for item in linked)
    return (
        len(listing.items) < 3
        or formats > len(linked) / 2
        or all(item.title == item.url for item in listing.items)
        or commands > (len(linked) / 3 if len(listing.records.fields) > 2 else 1)
    )


def _is_switch(page: CrawledPage, listing: Listing) -> bool:
    """Whether it is bare links to other views of its own page: its periods, or its tabs."""
    if {field.name for field in listing.records.fields} != {"title", "url"}:
        return False
    here, paths = identity(page.outline.url)[0], [identity(item.url)[0] for item in listing.items]
    if not any(letter.isalpha() for item in listing.items for letter in item.title):
        return set(paths) == {here}
    are_below_first = all(path.startswith(f"{paths[0]}/") for path in (here, *paths[1:]))
    return are_below_first and all(item.title.startswith(listing.items[0].title) for item in listing.items)


def _is_section(page: CrawledPage, listing: Listing, lists: _Lists) -> bool:
    """Whether its rows are a part of a longer list elsewhere, as one account's are of a journal."""
    titles, kind = {item.title for item in listing.items}, kind_of([page.outline.url])
    wholes = (its for other, its in lists if kind_of([other.outline.url]) != kind and len(its.items) > len(titles))
    return len(titles) >= 5 and any(
        its.records.selector == listing.records.selector and shares_most(titles, {item.title for item in its.items})
        for its in wholes
    )


def _is_discussion(listing: Listing, is_one_of_many: bool) -> bool:
    """Texts under their writers' names, or all under one subject."""
    titles = [without_numerals(item.title).strip() for item in listing.items]
    are_named = len(set(titles)) >= 0.8 * len(titles) and sum(" " in title for title in titles) >= len(titles) / 2
    return (is_one_of_many or not are_named) and any(field.name == "summary" for field in listing.records.fields)
