"""Finding the records in an answer that was made for programs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Records, Syntax
from webmorph.events.http import Page
from webmorph.events.urls import is_address, resolve
from webmorph.projections.page.addresses.templates import with_opening
from webmorph.projections.page.data.answers import elements_of, plain_text
from webmorph.projections.page.data.columns import (
    NAME_KEYS,
    TEXT_KEYS,
    Columns,
    columns_in,
    fields_of,
    is_filled,
    last_key,
    scalars,
    wrapper_of,
)
from webmorph.projections.page.data.json_pointers import at, containers
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import plain, vocabulary, words_of

MOST_LIST_FIELDS = 14
MOST_STUDIED = 60
PROSE = 25  # Words.
_PAGE_KEYS = ("html_url", "web_url", "permalink", "canonical_url", "link", "url", "href", "uri", "self")
_NO_RECORDS = vocabulary("columns errors facets included warnings")
_IS_NO_NAME = re.compile(r"https?://|/|\d{4}-\d\d-\d\d([T ]\d|$)")
_NO_LINKS: Mapping[str, str] = MappingProxyType({})


def shape_records(
    page: Page, syntax: Syntax = "json", links: Mapping[str, str] = _NO_LINKS, within: str = ""
) -> Records | None:
    """The chief list under the pointer `within`. `links` are titles that the site shows, with their pages' URLs."""
    answer, known = data_of(page, syntax), {plain(title): url for title, url in links.items()}
    best: tuple[float, Records, Columns, str] | None = None
    for records in lists_in(answer, within):
        elements = elements_of(answer, records) or []
        columns = columns_in(elements[:MOST_STUDIED])
        if (title := title_among(columns, known)) is None:
            continue
        is_shown = any(plain(str(value)) in known for value in columns[title])
        promise = min(len(elements), MOST_STUDIED) * min(len(columns), 12) * (1 + 2 * is_shown)
        if best is None or promise > best[0]:
            best = (promise, records, columns, title)
    if best is None:
        return None
    _, records, columns, title = best
    return replace(records, fields=record_fields(columns, title, known, f" {' '.join(known)}", page), syntax=syntax)


def lists_in(answer: Any, within: str = "") -> Iterator[Records]:
    """Without fields yet: arrays, objects that are keyed by id, and tables whose rows are arrays."""
    for pointer, value in containers(at(answer, within), within):
        if not value or _NO_RECORDS.intersection(words_of(pointer.removeprefix(within))):
            continue
        if _are_links(value, pointer):
            continue
        if isinstance(value, dict):
            yield from [Records(pointer, (), keyed=True)] if _is_keyed(value) else []
        elif isinstance(value[0], list):
            beside = containers(at(answer, pointer.rpartition("/")[0]), pointer.rpartition("/")[0], depth=1)
            headers = (own for own, names in beside if _are_names(names) and len(names) == len(value[0]))
            yield from (Records(pointer, (), header=header) for header in headers if header != pointer)
        else:
            yield Records(pointer, ())


def _are_links(value: Any, pointer: str) -> bool:
    """Those of the API to itself, and not a site's bookmarks."""
    is_hypermedia = isinstance(value, dict) or not isinstance(value[0], dict) or "rel" in value[0]
    return "links" in words_of(pointer) and is_hypermedia


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_keyed(value: Json) -> bool:
    """Its values are objects of one shape."""
    members = list(value.values())[:MOST_STUDIED]
    if not all(isinstance(member, dict) and member for member in members):
        return False
    if len(members) == 1:
        return next(iter(value)) in map(str, members[0].values())
    return all(len(member.keys() & members[0].keys()) >= 0.6 * len(member) for member in members)


def title_among(columns: Columns, known: Mapping[str, str] = _NO_LINKS) -> str | None:
    """What the site shows as titles; else what is called a title or a name; else what tells the records apart."""

    def promise(pointer: str) -> float:
        values, key = scalars(columns[pointer]), last_key(pointer)
        texts = [value for value in values if isinstance(value, str) and not _IS_NO_NAME.match(value)]
        spread = len(set(values)) / len(columns[pointer])
        own = pointer.removeprefix(wrapper_of(pointer, columns))
        if key in TEXT_KEYS and last_key(pointer.rpartition("/")[0]) in NAME_KEYS:
            own = own.rpartition("/")[0]
            key = last_key(own)
        naming = 3 - NAME_KEYS.index(key) / 6 if key in NAME_KEYS else 1.5 * key.endswith(("title", "name", "text"))
        naming += 0.5 * (key in ("id", "number"))
        is_shown = sum(plain(text) in known for text in texts) > min(1, len(values) - 1)
        is_short = bool(texts) and sum(map(len, texts)) / len(texts) < 150
        return naming + spread * (3 + 2 * is_shown) + 2 * is_short - 3 * own.count("/")

    usable = (
        pointer
        for pointer, values in columns.items()
        if "*" not in pointer and len(scalars(values)) > len(values) / 2 and not isinstance(scalars(values)[0], bool)
    )
    return max(usable, key=promise, default=None)


def record_fields(columns: Columns, title: str, known: Mapping[str, str], shown: str, page: Page) -> tuple[Field, ...]:
    """`known` has URLs by plain title, and `shown` is plain text that the site displays."""
    urls = [known.get(plain(plain_text(value, page)), "") for value in columns[title]]
    link = _link_field(columns, title, urls, page)
    others = {key: values for key, values in columns.items() if not link or link.template or key != link.selector}
    # A record that leads to its own page needs one teaser.
    prose = sorted(
        (key for key in others if key != title and words_in(others[key]) >= PROSE),
        key=lambda key: words_in(others[key]),
    )
    others = {key: values for key, values in others.items() if not link or key not in prose[1:]}
    return Field("title", title), *([link] if link else []), *fields_of(others, title, shown, MOST_LIST_FIELDS)


def words_in(values: Sequence[Any]) -> float:
    return sum(len(value.split()) for value in values if isinstance(value, str)) / len(values)


def _link_field(columns: Columns, title: str, urls: Sequence[str], page: Page) -> Field | None:
    """The value that gives each record's link as the site's pages have it; else the one that is called its link."""
    given = given_link(columns, title)
    # Ids of two sorts may agree in all that we see. The one that a site shows is seldom called `id`.
    for pointer in sorted(columns, key=lambda pointer: (pointer != given, last_key(pointer) == "id")):
        values = zip(columns[pointer], urls, strict=True)
        pairs = [(str(value), url) for value, url in values if url and type(value) in (str, int)]
        if not pairs or not all(is_encodable(value) for value, _ in pairs):
            continue
        if sum(resolve(value, page.response.url) == url for value, url in pairs) > len(pairs) / 2:
            return Field("url", pointer, type="url")
        templates = {with_opening(url, value) for value, url in pairs}
        is_own = is_filled(columns[pointer]) and len(set(scalars(columns[pointer]))) >= 0.9 * len(urls)
        if len(templates) == 1 and (template := templates.pop()) and is_own and len(pairs) >= min(2, len(urls)):
            return Field("url", pointer, type="url", template=template)
    return Field("url", given, type="url") if given else None


def given_link(columns: Columns, title: str) -> str | None:
    holders = {"", wrapper_of(title, columns), "/links", "/_links/self"}
    own = {
        last_key(pointer): pointer
        for pointer, values in columns.items()
        if pointer.rpartition("/")[0] in holders and len(set(scalars(values))) > len(values) / 2
        if all(isinstance(value, str) and is_address(value) for value in scalars(values))
    }
    return next((own[key] for key in _PAGE_KEYS if key in own), None)
