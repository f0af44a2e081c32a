"""RSS, Atom and JSON Feed, all in one shape."""

import io
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.projections.page.data.answers import json_of, plain_text
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.text.decoding import encodable, text_of
from webmorph.projections.page.text.entities import without_entities

_MOST_ITEMS = 500
_MOST_TAGS = 20_000
_ROOT = re.compile(r"<(rss|(?:\w{1,20}:)?feed|rdf:RDF)[\s>]")
_HTML = re.compile(r"<(!doctype html|html)", re.I)
_TAG = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|$)|(?P<entry_end></(?:\w{1,20}:)?(?:item|entry)>)|<", re.S)


def feed_data(page: Page) -> Any:
    """`{"title", "items", "next"}`, or `ABSENT` if the page is no feed. An item's `content` may be HTML."""
    text = text_of(page)
    if text.lstrip().startswith("{"):
        return _json_feed(json_of(page), page) if "jsonfeed.org" in text else ABSENT
    root = _ROOT.search(text, 0, 5000)
    if not root or not text.lstrip().startswith("<") or _HTML.search(text, 0, root.start()):
        return ABSENT
    # Only what comes before the root can declare entities.
    return _xml_feed(text[root.start() :], page)


def _xml_feed(text: str, page: Page) -> Any:
    import feedparser

    try:
        # Given a string or bytes, it would open them as a URL or a file.
        parsed = feedparser.parse(
            io.BytesIO(_affordable(text).encode(errors="replace")),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except (ValueError, OverflowError):  # A character reference that names no character.
        return ABSENT
    if not parsed.get("version"):
        return ABSENT
    later = next((link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "next"), None)
    items = [_xml_item(entry, page) for entry in parsed.entries[:_MOST_ITEMS]]
    return {"title": _line(parsed.feed.get("title"), page), "items": items, "next": _url(later, page)}


def _affordable(text: str) -> str:
    """All of it, or as many whole entries as can be parsed in a moment."""
    end = 0
    for count, tag in enumerate(_TAG.finditer(text)):
        if count == _MOST_TAGS:
            return text[:end]
        end = tag.end() if tag["entry_end"] else end
    return text


def _xml_item(entry: Any, page: Page) -> Json:
    # Through `get`, a missing date would be answered with another one and a warning.
    moment = dict(entry).get("published_parsed") or dict(entry).get("updated_parsed")
    date = None
    with suppress(ValueError):
        date = datetime(*moment[:6]).replace(tzinfo=UTC).isoformat() if moment else None  # noqa: DTZ001
    return {
        "title": _line(entry.get("title"), page),
        "url": _url(entry.get("link"), page) if "links" in entry or "//" in entry.get("link", "") else None,
        "date": date,
        "author": _line(entry.get("author_detail", {}).get("name") or entry.get("author"), page),
        "tags": [name for tag in entry.get("tags", ()) if (name := _line(tag.get("label") or tag.get("term"), page))],
        "summary": _line(entry.get("summary"), page),
        "content": next((content.get("value", "") for content in entry.get("content", ())), ""),
    }


def _json_feed(feed: Any, page: Page) -> Any:
    if not (isinstance(feed, dict) and "jsonfeed.org" in str(feed.get("version")) and "items" in feed):
        return ABSENT
    items = [_json_item(item, page) for item in _listed(feed["items"])[:_MOST_ITEMS] if isinstance(item, dict)]
    return {"title": _line(feed.get("title"), page), "items": items, "next": _url(feed.get("next_url"), page)}


def _json_item(item: Json, page: Page) -> Json:
    date = None
    with suppress(ValueError):
        date = datetime.fromisoformat(_text(item.get("date_published") or item.get("date_modified"))).isoformat()
    authors = (each for each in (*_listed(item.get("authors")), item.get("author")) if isinstance(each, dict))
    return {
        "title": _line(item.get("title"), page),
        "url": _url(item.get("url") or item.get("external_url"), page),
        "date": date,
        "author": _line(next(authors, {}).get("name"), page),
        "tags": [name for tag in _listed(item.get("tags")) if (name := _line(tag, page))],
        "summary": _line(item.get("summary"), page),
        "content": _text(item.get("content_html") or item.get("content_text")),
    }


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(value: object) -> str:
    return encodable(value) if isinstance(value, str) else ""


def _line(value: object, page: Page) -> str:
    return without_entities(plain_text(_text(value), page))


def _url(value: object, page: Page) -> str | None:
    return resolve(address, page.response.url) if (address := _text(value).strip()) else None
