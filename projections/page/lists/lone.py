"""A search with one hit, which shows no run of records, or no list at all but the hit's own page."""

import re
from collections.abc import Mapping, Sequence

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Field, FirstHit, Records
from webmorph.events.http import Page
from webmorph.events.outline import Listing
from webmorph.events.program import UrlRule
from webmorph.events.urls import identity, path_of, query_of, resolve, without_keys
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.addresses.templates import fits
from webmorph.projections.page.extract import extract_records
from webmorph.projections.page.fields import value_of
from webmorph.projections.page.lists.records import item_of, refine
from webmorph.projections.page.markup.dom import INLINE, Document, Node
from webmorph.projections.page.markup.furniture import main_heading, read
from webmorph.projections.page.markup.selectors import css_for, names_of, path_to
from webmorph.projections.page.markup.tables import is_header_row
from webmorph.projections.page.refusals.nothing import says_nothing
from webmorph.projections.page.refusals.notices import complaint_in
from webmorph.projections.page.refusals.walls import refusal_in
from webmorph.projections.page.taking import read_rows
from webmorph.projections.page.text.words import identifier, plain, shorten, stem, words_of
from webmorph.projections.page.things.alone import read_alone
from webmorph.projections.page.things.belonging import own_labelled

_KINDS = {"text": str, "date": str, "url": str, "currency": str, "number": int | float, "money": int | float}


def lone_listing(pages: Mapping[str, Page], blank: Page) -> Listing | None:
    """The markup of a hit, from the pages of several words that have one each. They stand in for a run."""
    documents = {word: read(page) for word, page in pages.items()}
    empty = read(blank)
    usual = {identity(url) for url in _links_in(empty).values()}
    for word, document in documents.items():
        said = {node.own_text for other in documents.values() if other is not document for node in other.body.shown()}
        links = (node for node, url in _links_in(document).items() if identity(url) not in usual)
        link = next((node for node in links if _is_hit(node, word, document)), None)
        if link is None:
            continue
        record = _record_from(_head_above(link, document, empty), word, said)
        if listing := _listing_of(record, list(documents.values()), document):
            return listing
    return None


def _links_in(document: Document) -> dict[Node, str]:
    return {node: url for node in document.body.shown() if node.tag == "a" and (url := document.link_of(node))}


def _is_hit(link: Node, word: str, document: Document) -> bool:
    """Other links repeat the word too, to sort its hits or to seek it elsewhere."""
    url = document.link_of(link) or ""
    return word in link.text.lower() and not acts(url, link.text) and word not in dict(query_of(url)).values()


def _head_above(link: Node, document: Document, empty: Document) -> Node:
    """The element that repeats. Too small a one loses fields, but one that holds all the hits would lose hits."""
    blocks = [node for node in link.lineage() if node.tag not in INLINE][:4]
    repeaters = [node for node in blocks if node.tag in ("li", "tr", "article")]
    is_a_line = any(node.tag == "br" for node in link.following())
    for head in [*repeaters[:1], *([] if is_a_line else blocks[:1])]:
        # What is there without any hit is layout.
        if all(node.tag == "tr" and is_header_row(node) for node in empty.select(_selector_of(head, document))):
            return head
    return link


def _selector_of(head: Node, document: Document) -> str:
    if head.parent is None or head.tag == "body":
        return head.tag
    # A place among siblings would be true of the first hit alone.
    holder = re.sub(r":nth-of-type\(\d+\)", "", path_to(head.parent, document))
    return f"{holder} > {head.tag}{''.join(map(css_for, names_of(head)[:1]))}"


def _record_from(head: Node, word: str, said: set[str]) -> list[Node]:
    """The head, and its siblings as far as they are about the hit. `said` is what the other words' pages say."""
    own = [node for node in head.following() if any(_is_own(part, word, said) for part in node.shown())]
    return [head, *(node for node in head.following() if own and node.index <= own[-1].index)]


def _is_own(node: Node, word: str, said: set[str]) -> bool:
    return bool(node.own_text) and not node.furniture and node.own_text not in said and node.own_text.lower() != word


def _listing_of(record: Sequence[Node], documents: Sequence[Document], home: Document) -> Listing | None:
    records = refine(Records(_selector_of(record[0], home), (), len(record)), documents)
    rows = [row for each in documents for row in read_rows(records, each)] if records.fields else []
    if len({row.get("url") for row in rows} - {None}) < 2:
        return None
    return Listing(records, tuple(map(item_of, rows)), score=0, share=1, markup_words=tuple(record[0].markup_words))


def landed_on_thing(page: Page, things: UrlRule) -> bool:
    """Whether a request was sent on to a page like these. A redirect may add what to highlight there."""
    url = page.response.url
    return bool(page.response.redirects) and fits(url, UrlRule(things.templates, tuple(dict(query_of(url)))))


def only_hit(page: Page, records: Records, things: UrlRule, words: str) -> Json | None:
    """The item for the thing that a search redirected to. None if it led to no such page."""
    if not landed_on_thing(page, things):
        return None
    document = read(page)
    if refusal_in(document, page.response) or complaint_in(document) or says_nothing(document, records.nothing):
        return None
    stems = {stem(word) for word in words_of(words)}
    # Where any page of the site has such an address, only our words tell the hit from a notice.
    is_anywhere = any(re.fullmatch(r"(/\{\})*/?", path_of(template)) for template in things.templates)
    if is_anywhere and not any(own in plain(document.body.text) for own in stems):
        return None
    title = main_heading(document)
    if not title:
        return None
    pinned = {*things.keys, *_keys_of(things.templates)}
    url = resolve(without_keys(document.url, dict(query_of(document.url)).keys() - pinned))
    return _values_like(records.fields, document) | {"title": shorten(title, 400), "url": url}


def _values_like(fields: Sequence[Field], document: Document) -> Json:
    """What the page says under the names of a list's fields."""
    labelled = {identifier(label): found.text for label, found in own_labelled(document, []).items()}
    stated = read_alone(document.page)["fields"]
    values: Json = {}
    for field in fields:
        value = value_of(labelled[field.name], field, document) if field.name in labelled else stated.get(field.name)
        is_alike = field.type in _KINDS and isinstance(value, _KINDS[field.type]) and not isinstance(value, bool)
        values[field.name] = [] if field.many else value if is_alike else None
    return values


def first_hit(page: Page, wanted: FirstHit) -> str:
    """Its URL. Raises `CallError`."""
    if landed_on_thing(page, UrlRule(wanted.templates)):
        return without_keys(page.response.url, dict(query_of(page.response.url)).keys() - _keys_of(wanted.templates))
    items = extract_records(page, wanted.records).items
    if not items:
        raise CallError(ErrorCode.NOT_FOUND, "The site lists nothing for these inputs. Try others.")
    if not items[0].get("url"):
        raise CallError(ErrorCode.SITE_CHANGED, "The first hit has no link to open. The site has changed.")
    return str(items[0]["url"])


def _keys_of(templates: Sequence[str]) -> set[str]:
    return {key for template in templates for key, _ in query_of(template)}
