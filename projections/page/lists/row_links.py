"""A rule for the URLs of records that are no links, from where a few of them led when they were clicked."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec.structs import replace

from webmorph.events.extractor import Field, Records
from webmorph.events.http import Page
from webmorph.events.outline import Listing
from webmorph.projections.page.addresses.templates import with_opening
from webmorph.projections.page.lists.records import MOST_ITEMS, item_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.taking import read_rows

_MOST_PLACES = 40
_MOST_PIECES = 20
_PLAIN_NAME = re.compile(r"[a-z][a-z0-9_-]*")
# A row's place in the list may equal its thing's number on the first page, and on no other.
_NO_IDENTITY = re.compile(r"index|posinset|position|rank|order|^(class|style|role)$")
_PIECES = (re.compile(r"[^'\"`(),;]+"), re.compile(r"\d+"), re.compile(r"(?<=[-_:])[^'\"`(),;]+"))


def with_row_links(listing: Listing, page: Page, clicked: Mapping[str, str]) -> Listing:
    """`clicked` has URLs by title. If the markup gives no rule, only those items get one: it may be in lifted data."""
    document, records = read(page), listing.records
    count = len(read_rows(records, document))
    for link in _candidates(records, document, *next(iter(clicked.items()))):
        linked = replace(records, fields=(records.fields[0], link, *records.fields[1:]))
        items = [item_of(row) for row in read_rows(linked, document)]
        if len(items) == count and clicked.items() <= {(item.title, item.url) for item in items}:
            return replace(listing, records=linked, items=tuple(items[:MOST_ITEMS]))
    return replace(listing, items=tuple(replace(item, url=clicked.get(item.title, "")) for item in listing.items))


def _candidates(records: Records, document: Document, title: str, url: str) -> Iterator[Field]:
    """The fields that would give one record its URL."""
    for place in islice(_places(records, document), _MOST_PLACES):
        rows = read_rows(replace(records, fields=(*records.fields, replace(place, name="@text"))), document)
        text = next((row["@text"] for row in rows if item_of(row).title == title), None) or ""
        pieces = [(match.start(), match[0]) for pattern in _PIECES for match in pattern.finditer(text)]
        for start, value in [(0, text), *pieces[:_MOST_PIECES]] if text else ():
            link = replace(place, type="url", prefix=text[:start])
            if document.resolve(value) == url:
                yield link
            elif template := with_opening(url, value):
                yield replace(link, template=template)


def _places(records: Records, document: Document) -> Iterator[Field]:
    """Where a record may keep its thing's name: in an attribute, or else in a value that it shows."""
    heads = document.select(records.selector)[:2]  # The first may be a header.
    attributes = ((name, node is head) for head in heads for node in head.walk() for name in node.attributes)
    for name, is_own in dict.fromkeys(attributes):
        if _PLAIN_NAME.fullmatch(name) and not _NO_IDENTITY.search(name):
            yield Field("url", "" if is_own else f"[{name}]", attribute=name)
    for field in records.fields:
        if not _NO_IDENTITY.search(field.name):
            yield Field("url", field.selector, field.label, own_text=field.own_text)
