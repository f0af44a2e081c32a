"""A page in few words, with enough of its markup to write a selector."""

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.http import Page
from webmorph.events.outline import Form, Link, Listing, Outline
from webmorph.events.urls import origin_of
from webmorph.projections.page.addresses.templates import kind_of
from webmorph.projections.page.data.answers import json_of
from webmorph.projections.page.data.json_pointers import ABSENT, at
from webmorph.projections.page.guided.extractors import proposed_records
from webmorph.projections.page.guided.selecting import amiss, some_matches_of
from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Document, Node
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.media import is_html
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.sets import group_by
from webmorph.projections.page.taking import read_rows
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.words import shorten, tidy

_FEW = 3
_MOST_LINKS = 50
_MOST_OPTIONS = 15
_MOST_PASSAGES = 6
_AROUND = 250  # Characters on each side of what was found.
_LONGEST_TEXT = 1200
_LONGEST_MARKUP = 2000
_LONGEST_VALUE = 120
_UNTELLING = re.compile(r"style|srcset|sizes|width|height|tabindex|loading|target")


def digest_of(page: Page, selector: str = "", find: str = "") -> Json:
    """What is on the page; or just what a selector matches; or the passages of its source that hold some words."""
    head = {"url": page.response.url, "status": page.response.status}
    if find:
        return head | {"passages": list(islice(_passages(text_of(page), find), _MOST_PASSAGES))}
    if (answer := json_of(page)) is not ABSENT:
        return head | {"json": abridged(_part_of(answer, selector))}
    if not is_html(page):
        return head | {"type": page.response.header("content-type"), "text": text_of(page)[: 3 * _LONGEST_TEXT]}
    return head | (_selection(page, selector) if selector else _whole(page))


def _passages(source: str, words: str) -> Iterator[str]:
    end = 0
    for match in re.finditer(re.escape(words), source, re.I):
        if match.start() >= end:
            end = match.end() + _AROUND
            yield tidy(source[max(0, match.start() - _AROUND) : end])


def _part_of(answer: Any, pointer: str) -> Any:
    if (part := at(answer, pointer)) is ABSENT or pointer[:1] not in ("", "/"):
        raise amiss(f"The answer is JSON, and has nothing at the pointer {pointer!r}.")
    return part


def abridged(value: Any, depth: int = 6) -> Any:
    if isinstance(value, dict | list) and not depth:
        return "…"
    if isinstance(value, dict):
        return {key: abridged(part, depth - 1) for key, part in islice(value.items(), _MOST_LINKS)}
    if isinstance(value, list):
        most = _FEW if value and isinstance(value[0], dict | list) else _MOST_OPTIONS
        rest = [f"… {len(value)} in all"] if len(value) > most else []
        return [*(abridged(part, depth - 1) for part in value[:most]), *rest]
    return shorten(value, _LONGEST_VALUE) if isinstance(value, str) else value


def _selection(page: Page, selector: str) -> Json:
    document = read(page)
    found = some_matches_of(selector, document)
    markup = [shorten(_markup(node), _LONGEST_MARKUP * (1 if found[1:] else _FEW)) for node in found[:2]]
    try:
        rows = read_rows(proposed_records(page, selector, (), {}), document) if found[1:] else []
    except CallError:
        rows = []
    return {"matches": len(found), "markup": markup, "read_as_rows": abridged(rows)}


def _markup(node: Node) -> str:
    """Without scripts and styles, and with only the first few of a run of like elements."""
    kept = ((name, value or "") for name, value in node.attributes.items() if not _UNTELLING.fullmatch(name))
    attributes = "".join(f' {name}="{html.escape(shorten(value, _LONGEST_VALUE))}"' for name, value in kept)
    runs = group_by(node.elements, lambda child: (child.tag, *child.classes))
    skipped = {child for run in runs if run[0].tag not in ("td", "th") for child in run[_FEW + 1 :]}
    inner = "".join(
        html.escape(shorten(tidy(child), _LONGEST_VALUE), quote=False) if isinstance(child, str) else _markup(child)
        for child in node.children
        if child not in skipped
    )
    return f"<{node.tag}{attributes}>{inner}{'…' * bool(skipped)}</{node.tag}>"


def _whole(page: Page) -> Json:
    outline, document = outline_of(page), read(page)
    sources = (document.resolve(node.get("src")) for node in document.select_everywhere("script[src]"))
    parts = {
        "title": outline.title,
        "wall": outline.wall,
        "text": shorten("\n".join(filter(None, map(tidy, _own_text(document.body).split("\0")))), _LONGEST_TEXT),
        "lists": [_listing(each, document) for each in outline.listings],
        "next_page": outline.next,
        "forms": [_form(each) for each in outline.forms],
        "links": _links(outline),
        "for_programs": [each.url for each in outline.pointers],
        "scripts": [url for url in sources if url][:_MOST_PASSAGES],
    }
    return {name: part for name, part in parts.items() if part}


def _own_text(node: Node) -> str:
    """Without furniture, and with a NUL around each block."""
    shown = (each for each in node.children if isinstance(each, str) or not (each.hidden or each.furniture))
    text = "".join(each if isinstance(each, str) else _own_text(each) for each in shown)
    return "" if node.tag in CONTROLS else text if node.tag in INLINE else f"\0{text}\0"


def _listing(listing: Listing, document: Document) -> Json:
    records = listing.records
    if records.syntax != "html":
        return {"embedded_titles": [item.title for item in listing.items[:_FEW]]}
    return {
        "selector": records.selector,
        "count": len(listing.items),
        "first": abridged(read_rows(records, document)[:2]),
    }


def _form(form: Form) -> Json:
    if form.risk != "read":
        return {"label": form.label, "forbidden": "It may change the site."}
    fields = {
        control.name: [option.value for option in control.options[:_MOST_OPTIONS]] or control.default or control.type
        for control in form.controls
        if not control.secret
    }
    return {"label": form.label, "method": form.method, "action": form.action, "fields": fields}


def _links(outline: Outline) -> list[str]:
    """A few of each kind, so that a long list does not crowd out the menu."""
    origin = origin_of(outline.url)
    own = (link for link in outline.links if not link.acts and origin_of(link.url) == origin)

    def kind(link: Link) -> str:
        return link.url if link.place == "furniture" else kind_of([link.url])

    some = (link for alike in group_by(own, kind) for link in alike[:_FEW])
    return [f"{link.url.removeprefix(origin)} {link.text[:40]}".strip() for link in islice(some, _MOST_LINKS)]
