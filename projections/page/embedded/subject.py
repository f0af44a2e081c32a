"""Which of the things that a page describes it is about. The others are the site, its trail, and what it recommends."""

import re
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.base import Json
from webmorph.events.urls import identity, is_address, resolve, target_of
from webmorph.projections.page.embedded.facts import address_of, facts_of, names_of
from webmorph.projections.page.embedded.meta import as_thing
from webmorph.projections.page.embedded.things import all_of, objects_of
from webmorph.projections.page.text.decoding import encodable
from webmorph.projections.page.text.words import plain, vocabulary, words_of

_MOST_LISTED = 1000
_MOST_MERGED = 20
_TRAPPINGS = vocabulary("Blog BreadcrumbList ImageObject ItemList ListItem SiteNavigationElement WebSite WPHeader")
_REMARKS = vocabulary("Answer Comment Review")
_OWNERS = ("Business", "Corporation", "Organization", "Person", "Store")  # As the endings of types.
# What stands under one of these names accompanies a page's own matter.
ASIDES = vocabulary(
    """bestsellers breadcrumb breadcrumbs comments config countries currencies facets featured filters footer header
    i18n languages locales menu menus nav navigation popular recommendations recommended related replies reviews routes
    settings sidebar similar suggestions translations trending"""
)
_SEPARATOR = re.compile(r" [-–—|·•:»]{1,2} ")


def same_name(one: str, other: str) -> bool:
    return (plain(one) or one) == (plain(other) or other)


def is_titled(name: str, title: str) -> bool:
    """Whether the two are the same but for the site's name after one of them."""
    shorter, longer = sorted((name, title), key=len)
    starts = (longer[: mark.start()] for mark in list(_SEPARATOR.finditer(longer))[-2:])
    return any(same_name(shorter, start) for start in (longer, *starts))


def _is_page(thing: Json) -> bool:
    return any(name.endswith("Page") for name in thing["@type"])


def _may_own_site(thing: Json) -> bool:
    return any(name.endswith(_OWNERS) for name in thing["@type"])


class Subject:
    """What one page's things and meta properties say about the page itself."""

    def __init__(self, tree: LexborHTMLParser, url: str, things: list[Json], meta: Json) -> None:
        self._url, self._meta = url, meta
        self._main = [main for thing in things for main in objects_of(thing.get("mainEntity"))[:_MOST_MERGED]]
        self._things = list({id(thing): thing for thing in (*self._main, *things)}.values())
        headings = (node.text() for selector in ("h1", "title") if (node := tree.css_first(selector)))
        self._titles = [title.strip()[:300] for title in (*headings, meta.get("og:title", "")) if title.strip()]
        canonical = tree.css_first("link[rel=canonical][href]")
        self._places = {self._place(url), self._place((canonical and canonical.attributes["href"]) or url)}

    def facts(self, title: str) -> Json | None:
        """Of the thing with this title, or without one, of the thing that a page which shows nothing stands for."""
        title = title or self._hidden_title()
        things = [thing for thing in self._things if _TRAPPINGS.isdisjoint(thing["@type"])]
        own = self._named(title, [thing for thing in things if not _is_page(thing)])
        own = [thing for thing in own if _REMARKS.isdisjoint(thing["@type"])] or own
        # What describes the page, and not the thing, only fills gaps.
        wrappers = [*self._named(title, filter(_is_page, things)), *self._named(title, [as_thing(self._meta)])]
        facts = _merged(own)
        for wrapper in wrappers:
            facts |= {name: value for name, value in facts_of(wrapper).items() if name not in facts}
        return facts or None

    def listed(self) -> Json | None:
        """None unless it is plain which list is the page's own."""
        lists = [
            thing
            for thing in self._things
            if "ItemList" in thing["@type"] and "BreadcrumbList" not in thing["@type"]
            if self._is_here(thing) or self._is_heading(thing) or ASIDES.isdisjoint(words_of(" ".join(names_of(thing))))
        ]
        if len(lists) > 1:
            main = set(map(id, self._main))
            lists = [each for each in lists if id(each) in main or self._is_here(each) or self._is_heading(each)]
        if len(lists) != 1:
            return None
        elements, total = all_of(lists[0].get("itemListElement")), str(lists[0].get("numberOfItems"))
        items = [_entry(element) for element in elements[:_MOST_LISTED]]
        # Many sites count only this page's elements, which says nothing of the whole.
        whole = max(int(total) if re.fullmatch("[0-9]{1,9}", total) else 0, len(elements))
        return {"items": items} | ({"total": whole} if whole > len(items) else {})

    def _hidden_title(self) -> str:
        typed = (thing for thing in self._things if thing["@type"] and _TRAPPINGS.isdisjoint(thing["@type"]))
        things = [thing for thing in typed if names_of(thing) and not _is_page(thing)]
        placed = sorted(filter(self._is_here, things), key=_may_own_site)
        # The site's owner is described on every page, even on that for a thing which is gone.
        others = (thing for thing in things if not _may_own_site(thing) and _REMARKS.isdisjoint(thing["@type"]))
        unplaced = [thing for thing in others if not address_of(thing)]
        found = placed or list(filter(self._is_heading, unplaced)) or (unplaced if len(unplaced) == 1 else [])
        return names_of(found[0])[0] if found else ""

    def _named(self, title: str, things: Iterable[Json]) -> list[Json]:
        alike = [thing for thing in things if title and any(is_titled(name, title) for name in names_of(thing))]
        exact = [thing for thing in alike if any(same_name(name, title) for name in names_of(thing))]
        # A namesake, or a "Kettle - spare lid", gives itself away by an address of its own.
        here, also_here = (
            [each for each in some if self._is_here(each) or not address_of(each)] for some in (exact, alike)
        )
        return (here or also_here or exact)[:_MOST_MERGED]

    def _is_heading(self, thing: Json) -> bool:
        return any(is_titled(name, title) for name in names_of(thing) for title in self._titles)

    def _is_here(self, thing: Json) -> bool:
        return bool(address := address_of(thing)) and self._place(address) in self._places

    def _place(self, href: str) -> object:
        """Without the host, which a site behind a proxy often has wrong."""
        url = resolve(encodable(href), self._url)
        return identity(target_of(url)) if url else href


def _merged(things: list[Json]) -> Json:
    """The first word counts, but figures on which two descriptions of a thing differ are unknown."""
    merged: Json = {}
    for facts in map(facts_of, things):
        for name, value in facts.items():
            is_figure = isinstance(value, int | float) or name in ("price", "currency", "availability")
            if merged.setdefault(name, value) != value and is_figure:
                merged[name] = None
    return merged


def _entry(element: object) -> Json:
    """An element is the thing itself, or a ListItem with the thing or its URL inside."""
    if not isinstance(element, dict):
        return {"title": element} if isinstance(element, str) and not is_address(element) else {}
    item = element.get("item")
    inner = facts_of(item) if isinstance(item, dict) else {"url": item} if isinstance(item, str) else {}
    return facts_of(element) | inner
