"""Reading a description of any kind, which is told by its content and not by what pointed at it."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from webmorph.events.api import Operation
from webmorph.events.extractor import Turning
from webmorph.events.http import Page
from webmorph.events.outline import Pointer
from webmorph.events.urls import path_of, resolve
from webmorph.projections.page.api.documentation import Documentation
from webmorph.projections.page.api.indexes import operations_in_index, pointers_in_index
from webmorph.projections.page.api.inputs import prose
from webmorph.projections.page.api.openapi import Site, is_openapi, operations_in_openapi
from webmorph.projections.page.api.operations import name_from_path
from webmorph.projections.page.api.parsing import DescriptionError, parse
from webmorph.projections.page.api.references import Library, Part
from webmorph.projections.page.api.searches import is_opensearch, operations_in_opensearch
from webmorph.projections.page.api.uri_templates import endpoint_at
from webmorph.projections.page.data.feeds import feed_data
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.data.llms import llms_data
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.pointers import MOST_POINTERS, names_description, pointers_in
from webmorph.projections.page.text.decoding import text_of

_CLAIMS_OPENAPI = re.compile(r"""(^|["'])(openapi|swagger)["']?\s{0,3}:""", re.M)


class Findings(NamedTuple):
    operations: tuple[Operation, ...] = ()
    pointers: tuple[Pointer, ...] = ()  # To what it says is a description.
    guesses: tuple[str, ...] = ()  # The URLs of what may be one.
    wanted: tuple[str, ...] = ()  # Files with which it could be read more fully.
    entries: tuple[str, ...] = ()  # The URLs in a feed, by which it is known in another format.
    is_openapi: bool = False
    fault: str = ""  # Why it could not be read.


def read_description(page: Page, files: Mapping[str, Page], site: Site) -> Findings:
    """A page that is no description gives no findings."""
    text = text_of(page)
    if is_opensearch(text):
        return Findings(operations_in_opensearch(text, page.response.url))
    if (feed := feed_data(page)) is not ABSENT:
        return _in_feed(feed, page.response.url)
    try:
        if text.lstrip().startswith("<"):
            return _in_documentation(page, files, site)
        if path_of(page.response.url).endswith(".txt") and (guide := llms_data(page)) is not ABSENT:
            return _in_llms(guide, page.response.url)
        return _in_data(Library(page.response.url, parse(text), files), site)
    except DescriptionError as error:
        return Findings(is_openapi=bool(_CLAIMS_OPENAPI.search(text[:2000])), fault=str(error))


def _in_data(library: Library, site: Site) -> Findings:
    root = library.root
    if is_openapi(root):
        return Findings(operations_in_openapi(root, site), wanted=tuple(library.wanted), is_openapi=True)
    if "swaggerVersion" in root or "openapi" in root:
        raise DescriptionError("It is not of OpenAPI version 2 or 3.")
    if guesses := _configured(root):
        return Findings(guesses=guesses)
    return Findings(operations_in_index(root), tuple(islice(pointers_in_index(root), MOST_POINTERS)))


def _configured(root: Part) -> tuple[str, ...]:
    """A viewer's settings name the descriptions that it shows."""
    addresses = (each["url"].text for each in (root, *islice(root["urls"].elements(), MOST_POINTERS)))
    return tuple(url for address in addresses if names_description(address) and (url := resolve(address, root.url)))


def _in_documentation(page: Page, files: Mapping[str, Page], site: Site) -> Findings:
    documentation = Documentation(page, files)
    if inline := documentation.inline_description():
        return _in_data(Library(page.response.url, inline), site)._replace(wanted=())
    addresses = documentation.addresses()
    linked = (each for each in pointers_in(Document(page), page.response) if each.kind == "description")
    return Findings(
        pointers=(*(Pointer("description", url) for url in addresses if names_description(url)), *linked),
        guesses=tuple(addresses),
        wanted=() if files or any(map(names_description, addresses)) else tuple(documentation.setup_scripts()),
    )


def _in_feed(feed: Any, url: str) -> Findings:
    name = name_from_path(url) if re.search("feed|rss|atom", path_of(url)) else "feed"
    operation = Operation(name, "feed", endpoint_at(url), summary=prose(feed["title"]), syntax="feed")
    if feed["next"]:
        operation = replace(operation, turning=Turning("link", pointer="/next"))
    entries = tuple(item["url"] or item["title"] for item in feed["items"])
    return Findings((operation,) if entries else (), entries=entries)


def _in_llms(guide: Any, url: str) -> Findings:
    operation = Operation("llms", "llms", endpoint_at(url), summary=prose(guide["title"]), syntax="llms")
    described = (Pointer("description", item["url"]) for item in guide["items"] if names_description(item["url"]))
    return Findings((operation,), tuple(islice(described, MOST_POINTERS)))
