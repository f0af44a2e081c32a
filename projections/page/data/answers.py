"""Reading the answers that a page's scripts get: JSON, and pieces of text or HTML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Records
from webmorph.events.http import Page, Request
from webmorph.events.urls import query_of
from webmorph.projections.page.data.json_pointers import ABSENT, at, leaves_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.text.decoding import encodable, text_of
from webmorph.projections.page.text.words import tidy, visible

_FRONT_MATTER = re.compile(r"---\s*\n.{0,5000}?\n---[ \r]*\n", re.S)
_NAMED = re.compile(r"^title: *(.+)", re.M)
_HEADING = re.compile(r"^#{1,2} +(.+)", re.M)
_MARKUP = re.compile(r"</[a-z]\w*>|<br ?/?>", re.I)


def json_of(page: Page) -> Any:
    """`ABSENT` if the body is no JSON."""
    try:
        return json.loads(text_of(page))
    except (ValueError, RecursionError):
        return ABSENT


def markdown_data(page: Page) -> Json:
    """The title, from front matter or else the first heading, and the text after both. No title if it has neither."""
    text = text_of(page).lstrip()
    matter = _FRONT_MATTER.match(text)
    text = text[matter.end() :] if matter else text
    named, heading = _NAMED.search(matter[0]) if matter else None, _HEADING.search(text[:2000])
    opens = heading and not text[: heading.start()].strip()
    title = named[1] if named else heading[1] if heading else ""
    return {"title": title.strip("\"' \r"), "content": text[heading.end() :] if heading and opens else text}


def elements_of(answer: Any, records: Records) -> list[Any] | None:
    """None if the answer lacks the list."""
    found, names = at(answer, records.selector), at(answer, records.header)
    if records.keyed and isinstance(found, dict):
        return [{"key": key} | value for key, value in found.items() if isinstance(value, dict)]
    if not isinstance(found, list) or (records.header and not isinstance(names, list)):
        return None
    if records.header:
        return [dict(zip(map(str, names), row, strict=False)) if isinstance(row, list) else row for row in found]
    return found


def _as_document(markup: str, page: Page) -> Document:
    response = replace(page.response, headers=(("content-type", "text/html; charset=utf-8"),))
    return Document(Page(response, markup.encode(errors="replace")))


def plain_text(value: object, page: Page) -> str:
    text = encodable(str(value))
    return _as_document(text, page).body.text if _MARKUP.search(text) else tidy(text)


def as_markdown(text: str, page: Page) -> str:
    """Text that is not HTML is taken to be Markdown already."""
    if not (_MARKUP.search(text) and text.lstrip().startswith("<")):
        return visible(encodable(text)).strip()
    document = _as_document(text, page)
    return to_markdown([document.body], (), document)


def values_in(request: Request) -> Iterator[tuple[str, str]]:
    """Everything that a request says, each under the key by which it can be set."""
    pairs = (*query_of(request.url), *request.form)
    yield from pairs
    for name, text in (*pairs, ("", request.body)):
        with suppress(ValueError, RecursionError):
            leaves = leaves_of(json.loads(text)) if text.startswith("{") else ()
            yield from ((f"{name}#{pointer}", str(value)) for pointer, value in leaves if "*" not in pointer)
