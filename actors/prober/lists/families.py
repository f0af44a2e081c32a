"""Families of lists: pages such as `/category/boots` and `/category/hats`, whose URLs differ in one value."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from webmorph.actors.prober.experiments.options import MOST_OPTIONS, distinct_labels
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.escaping import escape, unescape, unescape_plus
from webmorph.events.outline import Item, Listing, Option
from webmorph.events.urls import origin_of, path_of, query_of, segments_of
from webmorph.projections.page.addresses.parameters import routes, sizes_pages, turns_pages
from webmorph.projections.page.addresses.templates import affixes, generalise
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.text.words import identifier, script_noun, singular, vocabulary, without_count, words_of

_NUMBERED = re.compile(r"(?<=[^\W\d_])[-_]?\d{1,3}(?=(\.\w+|/)?$)")
_PAGER_WORDS = vocabulary("last next older page")
_ABBREVIATIONS = {"c": "category", "cat": "category", "cid": "category", "catid": "category", "ns": "namespace"}


class Family(NamedTuple):
    url: str  # With `{}` for the value.
    members: tuple[Option, ...]  # The page's own value is first.


def family_around(url: str, listing: Listing, site: CrawledSite) -> Family | None:
    labels = {each: "" for each in (*site.sitemap, *site.pages) if not site.editions.language_of(each)}
    for link in site.links():
        labels[link.url] = labels.get(link.url) or without_count(link.text)
    # Things and their sections may share one template.
    alike = {
        own: page.listing for own, page in site.pages.items() if page.listing and lists_alike(listing, page.listing)
    }
    things = {item.url for each in alike.values() for item in each.items} - alike.keys()
    strangers = things | later_pages(site)
    others = [other for other in labels if other not in strangers]
    for pattern, own in _openings(url):
        values = {value: other for other in others if (value := _value_in(pattern, other)) and value != own}
        crawled = {value: site.pages[other] for value, other in values.items() if other in site.pages}
        unlike = {value for value, page in crawled.items() if not (page.listing and lists_alike(listing, page.listing))}
        members = {own: url} | {value: values[value] for value in sorted(values.keys() - unlike)}
        named = {value: labels[other] for value, other in members.items()}
        if len(members) > 1:
            named |= {value: label for value, label in _parents(pattern, labels).items() if value not in unlike}
        is_one_label = len({label or value for value, label in named.items()}) == 1  # Such as "History".
        # An empty category looks unlike its siblings, but then it is the exception.
        if (
            not is_one_label
            and len(named) >= (2 if len(crawled) > len(unlike) else 3)
            and len(unlike) <= len(crawled) / 2
        ):
            options = (Option(value, label or value) for value, label in named.items())
            return Family(pattern, distinct_labels(list(options)[:MOST_OPTIONS]))
    return None


def later_pages(site: CrawledSite) -> set[str]:
    """Such as `/boots2.html` beside `/boots.html`, if only numbers, arrows and "Next" link to it."""
    names: dict[str, set[str]] = {}
    for link in site.links():
        if link.text:
            names.setdefault(link.url, set()).update(word for word in words_of(link.text) if word.isalpha())
    known = {*names, *site.pages}
    firsts = {url: _NUMBERED.sub("", url) for url in names}
    return {url for url, first in firsts.items() if first != url and first in known and names[url] <= _PAGER_WORDS}


def _parents(pattern: str, labels: Mapping[str, str]) -> dict[str, str]:
    """Where `/board/a/latest` has a sibling, every `/board/b/` has such a page too, and its link names it better."""
    above, _, below = pattern.partition("{}")
    if not below.strip("/") or not below.startswith("/"):
        return {}
    found = ((_value_in(f"{above}{{}}", url.rstrip("/")), label) for url, label in sorted(labels.items()))
    return {value: label for value, label in found if value and label}


def lists_alike(one: Listing, other: Listing) -> bool:
    """The same markup, columns and kind of link."""
    names, others = (frozenset(field.name for field in each.records.fields) for each in (one, other))
    is_kin = names <= others or others <= names or overlap(names, others) >= 0.6
    return one.records.selector == other.records.selector and is_kin and _link_depth(one) == _link_depth(other)


def _link_depth(listing: Listing) -> int:
    templates = generalise(item.url for item in listing.items if item.url).templates
    return len(segments_of(templates[0])) if templates else -1


def _openings(url: str) -> Iterator[tuple[str, str]]:
    """The URL with `{}` in place of one value, and that value: parameters first, then segments from the last."""
    address, _, query = url.partition("?")
    pairs = query.split("&") if query else []
    for index in reversed(range(len(pairs))):
        key, _, value = pairs[index].partition("=")
        namespace, stem, ending = affixes(unescape_plus(value))
        opened = [*pairs[:index], f"{key}={escape(namespace, ':')}{{}}{ending}", *pairs[index + 1 :]]
        if stem and not (stem.isdecimal() and (turns_pages(key) or sizes_pages(key))):
            yield f"{address}?{'&'.join(opened)}", stem
    segments = path_of(url).split("/")
    for index in reversed(range(len(segments))):
        namespace, stem, ending = affixes(unescape(segments[index]))
        opened = [*segments[:index], f"{escape(namespace, ':@#')}{{}}{ending}", *segments[index + 1 :]]
        if stem:
            yield origin_of(url) + "/".join(opened) + (f"?{query}" if query else ""), stem


def _value_in(pattern: str, url: str) -> str:
    before, _, after = pattern.partition("{}")
    if not (url.startswith(before) and url.endswith(after)):
        return ""
    raw = url[len(before) : len(url) - len(after)]
    value = unescape_plus(raw) if "?" in before else unescape(raw)
    return value if not re.search("[/?&]", raw) and affixes(value)[1] == value else ""


def family_name(pattern: str, members: Sequence[Option], items: Sequence[Item]) -> str:
    """What the words before the value call it. `items` are those of one member's list."""
    if all(option.label.endswith("/") for option in members):
        return "folder"
    before = pattern.partition("{}")[0]
    key, namespace = query_of(before)[-1] if "?" in before else ("", "")
    script = [script_noun(identifier(affixes(segment)[1])) for segment in segments_of(before)[-1:]]
    if "." in path_of(before) and any(item.url and path_of(item.url) == path_of(before) for item in items):
        script = []  # One that shows the things too is named for the site's software.
    routed = [identifier(value.rpartition("/")[2]) for own, value in query_of(before)[:-1] if routes(own)]
    for word in (identifier(namespace), re.sub(r"_?id$", "", identifier(key)), *routed, *script):
        if word in _ABBREVIATIONS or (len(word) > 2 and word not in ("idx", "index", "name", "path", "slug", "title")):
            return _ABBREVIATIONS.get(word) or singular(word)
    return "section"
