"""A site's editions in other languages. One language is crawled and studied, and the others are found from it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webmorph.events.base import Pairs
from webmorph.events.outline import Outline
from webmorph.events.urls import identity, origin_of, path_of, query_of, with_query, without_query
from webmorph.projections.page.addresses.parameters import changes_view
from webmorph.projections.page.languages.conventions import names_of_language
from webmorph.projections.page.languages.detection import is_language_code, language_tag, primary
from webmorph.projections.page.lists.records import MAIN_SHARE


class Edition(NamedTuple):
    """How its URLs differ from those of the studied language: in how they start, or by a parameter."""

    language: str
    ours: str = ""
    theirs: str = ""
    query: Pairs = ()

    def has(self, url: str) -> bool:
        if self.query:
            return set(self.query) <= set(query_of(url))
        address = f"{without_query(url)}/"
        is_ours = address.startswith(self.ours) and len(self.ours) >= len(self.theirs)
        return address.startswith(self.theirs) and not is_ours

    def counterpart(self, url: str) -> str:
        """Where the page would be, if the rest of its URL is not translated."""
        if self.ours == self.theirs or not f"{without_query(url)}/".startswith(self.ours):
            return with_query(url, self.query)
        return self.theirs[:-1] + url[len(self.ours) - 1 :]


class Editions:
    def __init__(self, outlines: Sequence[Outline]) -> None:
        """The start is first. It may be a bare choice of languages, so the first page with a list decides."""
        lists = list(filter(_has_list, outlines))
        self._is_settled = bool(lists)
        first = next((each for each in (*lists, *outlines) if each.translations), Outline(""))
        self.home = _own_language(first)
        own = [each for each in outlines if primary(_own_language(each)) == primary(self.home)]
        self._offers = [(each.url, *offer) for each in own for offer in each.translations if offer[0] != self.home]
        self._editions = list(dict.fromkeys(_edition_at(*offer) for offer in self._offers))
        self._pages = {identity(url): language for _, language, url in self._offers}

    @property
    def others(self) -> list[str]:
        """English is first, as the one that most callers read."""
        return sorted({edition.language for edition in self._editions}, key=lambda tag: (primary(tag) != "en", tag))

    def language_of(self, url: str) -> str:
        """Nothing for a page of the studied language."""
        marked = (edition.language for edition in self._editions if edition.has(url))
        return (self._pages.get(identity(url)) or next(marked, "")) if self._editions else ""

    def worth_crawling(self, urls: Iterable[str]) -> set[str]:
        """Another language is tried only once the start's own has led nowhere."""
        languages = {url: self.language_of(url) for url in urls}
        wanted = "" if self._is_settled or "" in languages.values() else next(iter(self.others), "")
        return {url for url, language in languages.items() if language == wanted}

    def edition_for(self, page: str, language: str) -> Edition:
        offers = sorted((offer for offer in self._offers if offer[1] == language), key=lambda offer: offer[0] != page)
        return _edition_at(*offers[0])

    def counterparts(self, page: str, language: str) -> list[str]:
        """The likeliest first. A switch that leads to the same place from other pages leads to a home page."""
        offered = [(source, url) for source, other, url in self._offers if other == language]
        shared = {url for source, url in offered if identity(source)[0] != identity(page)[0]}
        own = [url for source, url in offered if source == page]
        guess = self.edition_for(page, language).counterpart(page)
        return [url for url in dict.fromkeys([*(url for url in own if url not in shared), guess]) if url != page]


def _has_list(outline: Outline) -> bool:
    return any(listing.share >= MAIN_SHARE for listing in outline.listings)


def _own_language(outline: Outline) -> str:
    """As its switch spells it."""
    same = [language for language, url in outline.translations if identity(url) == identity(outline.url)]
    offered = [language for language, _ in outline.translations]
    kin = [language for language in offered if language in (outline.language, primary(outline.language))]
    return next(iter([*same, *kin]), outline.language or "en")


def _edition_at(page: str, language: str, url: str) -> Edition:
    for key, value in sorted(set(query_of(url)) - set(query_of(page))):
        if primary(language_tag(value)) == primary(language) or (changes_view(key) and key.lower().startswith("l")):
            return Edition(language, query=((key, value),))
    if origin_of(url) != origin_of(page):
        return Edition(language, f"{origin_of(page)}/", f"{origin_of(url)}/")
    ours, theirs = ([*filter(None, path_of(each).split("/")), ""] for each in (page, url))
    depth = next((index for index, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]), None)
    if depth is None:
        return Edition(language)
    root = "/".join([origin_of(url), *ours[:depth], ""])
    is_ours_marked = _marks(ours, depth, theirs, "en")
    is_theirs_marked = _marks(theirs, depth, ours, language)
    return Edition(language, root + f"{ours[depth]}/" * is_ours_marked, root + f"{theirs[depth]}/" * is_theirs_marked)


def _marks(segments: Sequence[str], depth: int, others: Sequence[str], language: str) -> bool:
    """Whether the segment names a language, and is not just the next one of the other URL."""
    segment = segments[depth]
    is_shifted = segment in others[depth + 1 : depth + 2]
    return not is_shifted and (is_language_code(segment) or segment.lower() in names_of_language(language))
