"""Everything that one page shows and offers."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webmorph.events.http import Page
from webmorph.events.outline import Form, Link, Listing, Outline, Place
from webmorph.events.urls import is_address
from webmorph.projections.page.addresses.risk import acts, is_button_label
from webmorph.projections.page.embedded.lists import embedded_listing
from webmorph.projections.page.forms.reading import read_forms
from webmorph.projections.page.lists.files import type_at, type_in
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.lists.records import find_listings, shows_list
from webmorph.projections.page.markup.dom import INLINE, Document, Node, leads_away
from webmorph.projections.page.markup.furniture import main_heading, read
from webmorph.projections.page.markup.selectors import names_of
from webmorph.projections.page.media import is_html
from webmorph.projections.page.pointers import pointers_in
from webmorph.projections.page.refusals.walls import wall_of
from webmorph.projections.page.scripts import scripts_may_add
from webmorph.projections.page.taking import records_on
from webmorph.projections.page.text.decoding import url_encoding
from webmorph.projections.page.text.words import shorten
from webmorph.projections.page.translations import is_language_switch, translations_of

_MOST_LINKS = 600
_MOST_FORMS = 30
_SKETCH_SIZE = 48
_PLACES: tuple[Place, ...] = ("item", "furniture", "main", "record")  # A link in several counts as the first.


def outline_of(page: Page) -> Outline:
    if not is_html(page):
        return Outline(page.response.url)
    document = read(page)
    translations = translations_of(document)
    listings = [each for each in find_listings(document) if not is_language_switch(each, translations)]
    embedded = _hidden_listing(document, listings)
    # A form on every record, such as "add to basket", is one form.
    forms = _one_of_each(read_forms(document))
    return Outline(
        url=document.url,
        title=shorten(document.title, 120),
        heading=shorten(main_heading(document), 120),
        links=tuple(_links(document, listings[0] if listings and not embedded else None, embedded)),
        forms=tuple(forms)[:_MOST_FORMS],
        listings=(embedded, *listings) if embedded else tuple(listings),
        next=next_page(document),
        shape=_sketch(document),
        wall=wall_of(document, page.response),
        text_length=document.body.shown_length,
        scripted=scripts_may_add(document, listings, forms),
        pointers=pointers_in(document, page.response),
        encoding=url_encoding(document.encoding),
        is_ascii=page.body.isascii(),
        language=document.language,
        translations=translations,
    )


def _hidden_listing(document: Document, listings: Sequence[Listing]) -> Listing | None:
    """The list that the page embeds, unless it shows one, or these very records."""
    embedded = None if shows_list(listings) else embedded_listing(document)
    if embedded and any({item.title for item in embedded.items} <= {i.title for i in each.items} for each in listings):
        return None
    return embedded


def _links(document: Document, listing: Listing | None, embedded: Listing | None) -> list[Link]:
    items = {item.url for item in listing.items} if listing else set()
    records = records_on(document, listing.records) if listing else []
    in_records = {node for record in records for part in record for node in part.walk()}
    buttons = _button_labels(in_records)
    hidden = (item for item in (embedded.items if embedded else ()) if item.url)
    links = {item.url: Link(item.url, shorten(item.title, 80), "item", acts(item.url, item.title)) for item in hidden}
    for node in document.select("a[href], area[href], frame[src], option[value], meta[http-equiv=refresh i]"):
        url = _target_of(node, document)
        # A file whose URL does not show that it is one would be crawled as a page.
        if url is None or (type_at(node, url) and not type_in(url)):
            continue
        place: Place = "furniture" if node.furniture else "main"
        if node in in_records:
            place = "item" if url in items else "record"
        is_button = node.is_button or (place == "record" and node.accessible_name in buttons)
        link = Link(url, shorten(node.accessible_name, 80), place, is_button or acts(url, node.accessible_name))
        if known := links.get(url):
            best = min(known.place, place, key=_PLACES.index)
            link = Link(url, known.text or link.text, best, known.acts or link.acts)
        links[url] = link
    return list(links.values())[:_MOST_LINKS]


def _button_labels(in_records: Iterable[Node]) -> set[str]:
    """The orders that several records give, each with a link of its own."""
    links = {(node.accessible_name, node.get("href")) for node in in_records if node.tag == "a"}
    return {
        label for label, count in Counter(label for label, _ in links).items() if count > 1 and is_button_label(label)
    }


def _target_of(node: Node, document: Document) -> str | None:
    if node.tag == "meta":
        refresh = re.search(r"url\s*=\s*['\"]?([^'\"]+)", node.get("content"), re.I)
        return document.resolve(refresh[1]) if refresh else None
    if node.tag == "option":  # Of a menu whose script goes where the choice says.
        return document.resolve(node.get("value")) if is_address(node.get("value")) else None
    if node.tag == "a" and not node.is_button:
        return document.link_of(node)
    target = node.get("src" if node.tag == "frame" else "href").strip()
    return document.resolve(target) if leads_away(target) else None


def _kind_of(node: Node) -> str:
    # The body's classes name the page, and not its template.
    return " ".join([node.tag, *names_of(node)[:1]]) if node.tag != "body" else node.tag


def _sketch(document: Document) -> tuple[int, ...]:
    """The smallest hashes of the parent-and-child pairs in the page's own markup."""
    pairs = {
        f"{_kind_of(node.parent)} {_kind_of(node)}"
        for node in document.body.shown()
        if node.parent and node.tag not in INLINE
    }
    return tuple(sorted(zlib.crc32(pair.encode()) % 100_000 for pair in pairs)[:_SKETCH_SIZE])


def _one_of_each(forms: list[Form]) -> list[Form]:
    alike: dict[object, list[Form]] = {}
    for form in forms:
        alike.setdefault((form.label, form.query or tuple(each.name for each in form.controls)), []).append(form)
    return [
        replace(group[-1], is_on_rows=len({(form.action, form.defaults) for form in group}) > 1)
        for group in alike.values()
    ]
