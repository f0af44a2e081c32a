"""What a page points at that is meant for programs: descriptions, searches, feeds and twins of itself."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from webmorph.events.http import Response
from webmorph.events.outline import Pointer
from webmorph.events.urls import path_of, resolve, target_of
from webmorph.projections.page.addresses.link_header import TypedLink, links_in_header
from webmorph.projections.page.embedded.json_ld import json_ld_in
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import shorten, tidy, words_of

MOST_POINTERS = 20
_DESCRIPTION_FILE = re.compile(
    r"(openapi|swagger|api-?docs?)([^?#]{0,60}\.(json|ya?ml)($|[?#])|/?\?(.*&)?\w+=(json|ya?ml)\b)|/v\d/api-docs\b",
    re.I,
)
_DOCUMENTATION_PATH = re.compile(
    r"/(api|openapi|swagger(-?ui)?|graphi?ql|api[-_/]?(docs?|reference|explorer))(/index)?(\.html?)?/?$", re.I
)
_DOCUMENTATION_LABEL = re.compile(
    r"((our|public|rest|json|web|http|developer) )*(api|open ?api|swagger|graphi?ql)"
    r"( (api|ui|docs?|documentation|reference|explorer|playground|spec|specification|document))*",
    re.I,
)
_API_ROOT = re.compile(r"(api|json|/v\d+)/?$", re.I)
_FEED_TYPE = re.compile(r"(rss|atom|rdf)\+xml|feed\+json")
_FEED_LABEL = re.compile(r"(rss|atom)( feed)?|json feed", re.I)
_VARIABLE = re.compile(r"\{[\w-]*\}|%7B[\w-]*%7D", re.I)
_WORDS_GO_HERE = "webmorphsearchterms"  # Braces would not come through the resolving of a URL.


def pointers_in(document: Document, response: Response) -> tuple[Pointer, ...]:
    declared = filter(None, map(pointer_in, [*links_in_header(response), *_typed_links(document)]))
    found: dict[tuple[str, str], Pointer] = {}
    for pointer in (*declared, *_search_actions(document), *_anchors(document)):
        found.setdefault((pointer.kind, pointer.url), pointer)
    return tuple(islice(found.values(), MOST_POINTERS))


def names_description(address: str) -> bool:
    return bool(_DESCRIPTION_FILE.search(address[:500]))


def pointer_in(link: TypedLink) -> Pointer | None:
    relations, media_type, title = link.relations, link.media_type, shorten(tidy(link.title), 80)
    if "service-doc" in relations:
        return Pointer("documentation", link.url, title)
    if "search" in relations and "opensearch" in media_type:
        return Pointer("opensearch", link.url, title)
    if _leads_to_description(link):
        return Pointer("description", link.url, title)
    if relations.isdisjoint({"alternate", "feed"}) or "oembed" in media_type:
        return None
    if _FEED_TYPE.search(media_type) or ("json" in media_type and "feed" in words_of(f"{title} {link.url[-12:]}")):
        return Pointer("feed", link.url, title)
    if "markdown" in media_type:
        return Pointer("markdown", link.url, title)
    return Pointer("json", link.url, title) if "json" in media_type else None


def _leads_to_description(link: TypedLink) -> bool:
    if not link.relations.isdisjoint({"service-desc", "api-catalog", "openapi", "swagger"}):
        return True
    is_data = bool(re.search("json|yaml", link.media_type))
    if "describedby" in link.relations:
        return names_description(link.url) or (is_data and not re.search(r"schema|ld\+", link.media_type))
    # An extension relation is a URI, whose meaning only its words hint at.
    extensions = [relation for relation in link.relations if ":" in relation or relation == "api"]
    says_api = any("api" in words_of(relation) for relation in extensions) and (is_data or not link.media_type)
    is_root = bool(extensions) and is_data and bool(_API_ROOT.search(path_of(link.url)))
    return says_api or is_root or "openapi" in link.media_type or names_description(link.url)


def _typed_links(document: Document) -> Iterator[TypedLink]:
    for node in document.select("link[href][rel], a[href][rel][type], a[href][rel*=service-], a[href][rel*=api-]"):
        if url := document.resolve(node.get("href").strip()):
            relations = frozenset(node.get("rel").lower().split())
            yield TypedLink(url, relations, node.get("type").lower(), node.get("title"))


def _anchors(document: Document) -> Iterator[Pointer]:
    for node in document.select("a[href]"):
        if url := document.link_of(node):
            label = shorten(node.accessible_name, 80)
            if names_description(url):
                yield Pointer("description", url, label)
            elif _DOCUMENTATION_LABEL.fullmatch(label) or _DOCUMENTATION_PATH.search(path_of(url)):
                yield Pointer("documentation", url, label)
            elif _FEED_LABEL.fullmatch(label):
                yield Pointer("feed", url, label)


def _search_actions(document: Document) -> Iterator[Pointer]:
    if "SearchAction" not in document.html:
        return
    marked = document.select("[itemtype$=SearchAction] :is([itemprop=target], [itemprop=urlTemplate])")
    templates = [*_targets(json_ld_in(document.html)), *(node.get("content") or node.get("href") for node in marked)]
    for template in filter(is_encodable, templates[:MOST_POINTERS]):
        template = re.sub(r"\{\?(\w+)\}$", r"?\1={}", template.strip())
        url = resolve(_VARIABLE.sub(_WORDS_GO_HERE, template), document.url)
        if url and url.count(_WORDS_GO_HERE) == target_of(url).count(_WORDS_GO_HERE) == 1:
            yield Pointer("search_action", url.replace(_WORDS_GO_HERE, "{}"))


def _targets(value: Any, is_target: bool = False, depth: int = 8) -> Iterator[str]:
    """The URL templates of the SearchActions in JSON-LD: each a string, an EntryPoint, or a list of either."""
    if isinstance(value, str) and is_target:
        yield value
    elif isinstance(value, list) and depth:
        for element in value:
            yield from _targets(element, is_target, depth - 1)
    elif isinstance(value, dict) and depth and value.get("httpMethod", "GET") == "GET":
        is_search = "SearchAction" in str(value.get("@type"))
        for key, part in value.items():
            leads_on = (is_search and key == "target") or (is_target and key == "urlTemplate")
            yield from _targets(part, leads_on, depth - 1)
