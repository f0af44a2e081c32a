"""Reading a page of no known kind, all of it, as Markdown."""

import json
import re
from urllib.parse import unquote

from webmorph.events.base import Json, fingerprint
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import AnyPage
from webmorph.events.http import Page
from webmorph.events.urls import identity, path_of, query_of, segments_of
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.data.answers import json_of, markdown_data
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.media import is_document, is_html
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import is_about_nothing
from webmorph.projections.page.refusals.notices import complaint_in, is_only_a_notice
from webmorph.projections.page.refusals.walls import refusal_in, wall_of
from webmorph.projections.page.scripts import is_loading, is_shell
from webmorph.projections.page.text.decoding import encodable, text_of
from webmorph.projections.page.text.words import shorten, visible

_AROUND = "# Around the page\n"
_LONGEST_SURROUNDINGS = 2000
_LONGEST_TITLE = 300
_TEXT_TYPE = re.compile(r"^$|^text/|[/+](json|xml|yaml)\b|ndjson")
_STRING_OR_GAP = re.compile(r'("(?:[^"\\]|\\.)*+")|(?<=[}\]],) ')
_FRONT = re.compile(r"(/(index|home|default|start|main)(\.\w+)?)?/?$", re.I)


def needs_drawing(page: Page) -> bool:
    """Whether what the server sent is only a place for scripts to fill."""
    if not (page.response.ok and is_html(page)):
        return False
    document = read(page)
    if not (is_shell(document) or wall_of(document, page.response)):  # An outline takes much longer.
        return False
    outline = outline_of(page)
    return outline.wall == "script" or (outline.wall is None and outline.scripted == "content")


def extract_any_page(page: Page, reader: AnyPage) -> Json:
    is_markup = is_html(page) or is_document(page)
    if not is_markup and page.response.ok:
        return _file(page)
    document = read(page)
    complaint = complaint_in(document) if is_only_a_notice(document) else None
    if error := refusal_in(document, page.response) or complaint:
        raise error
    for link in document.select("a[href]"):
        if (url := document.link_of(link)) and acts(url, link.accessible_name):
            del link.attributes["href"]
    heading = next((node for node in document.body.shown() if node.tag == "h1" and node.text), None)
    own = to_markdown([document.body], [heading] if heading and not heading.find_all("a") else [], document)
    title = shorten(heading.text if heading else document.title, _LONGEST_TITLE)
    found = {"title": title, "url": document.url, "content": _with_surroundings(own, document)}
    if _is_missing(document, reader, found | {"content": own}):
        raise CallError(ErrorCode.NOT_FOUND, f"The site has no page at {_asked_for(page)}. Check the URL.")
    if not found["content"] or is_loading(document):
        raise _blank(page)
    return found


def abridged(content: str) -> str:
    """With no more than the start of long menus."""
    own, heading, around = content.rpartition(_AROUND)
    if not heading or len(around) <= _LONGEST_SURROUNDINGS:
        return content
    start = around[:_LONGEST_SURROUNDINGS]
    end = max(start.rfind("\n"), start.rfind(") ") + 1)  # Not within a link.
    return f"{own}{heading}{start[:end].rstrip()}\n\n[…] `find` searches the rest too."


def likeness_of(found: Json) -> str:
    """Equal for the pages that a site shows for any two unknown addresses, though each may repeat its own."""
    own = found["content"].partition(_AROUND)[0].strip()
    said = re.sub(r"\]\(\S*\)", "]", f"{found['title']} {own}")
    path = path_of(found["url"])
    for echo in (path, unquote(path), path.strip("/"), *segments_of(found["url"])[-1:]):
        said = re.sub(rf"(?<!\w){re.escape(echo)}(?!\w)", "", said, flags=re.I) if echo.strip("/") else said
    return fingerprint(said.split())


def _with_surroundings(own: str, document: Document) -> str:
    """Menus and footers come last. They are how a reader goes on, and seldom what was asked for."""
    around = to_markdown(_furniture_in(document.body), (), document).replace("\n\n---\n\n", "\n\n")
    frames = filter(None, (document.resolve(frame.get("src")) for frame in document.select("frame[src]")))
    onward = [*(f"Frame: <{url}>" for url in frames), *(f"Next page: <{url}>" for url in [next_page(document)] if url)]
    rest = "\n\n".join(filter(None, [*onward, around]))
    return "\n\n".join(filter(None, [own, rest and f"{_AROUND}\n{rest}"]))


def _furniture_in(node: Node) -> list[Node]:
    shown = (child for child in node.elements if not child.hidden)
    return [part for child in shown for part in ([child] if child.furniture else _furniture_in(child))]


def _asked_for(page: Page) -> str:
    return (*page.response.redirects, page.response.url)[0]


def _is_missing(document: Document, reader: AnyPage, found: Json) -> bool:
    """Many a site answers for an unknown address with a notice under status 200, or with its front page."""
    asked = _asked_for(document.page)
    if _address(asked) in map(_address, reader.fronts):
        return False
    was_sent_home = _address(document.url) in map(_address, reader.fronts) and not query_of(document.url)
    return was_sent_home or likeness_of(found) == reader.missing or is_about_nothing(document, reader.nothing)


def _address(url: str) -> str:
    """Without a scheme or `www.`, in which a site's redirect may differ and still lead to what was asked for."""
    return _FRONT.sub("", identity(url)[0].partition("://")[2].removeprefix("www."), count=1)


def _file(page: Page) -> Json:
    url, kind = page.response.url, page.response.content_type.partition(";")[0].strip()
    text = text_of(page)
    if "\0" in text or not (page.body or _TEXT_TYPE.search(kind)):
        what = f"is a file of the type {json.dumps(kind)}" if kind else "is a binary file"
        raise CallError(ErrorCode.INPUT_INVALID, f"{url} {what}. Only pages and text can be read; download it instead.")
    if not text.strip():
        raise _blank(page)
    name = "".join(segments_of(url)[-1:])
    title = markdown_data(page)["title"] if "markdown" in kind or name.endswith(".md") else ""
    content = _one_object_a_line(page) if "json" in kind and "\n" not in text.strip() else text
    return {"title": shorten(visible(title or name), _LONGEST_TITLE), "url": url, "content": visible(content).strip()}


def _one_object_a_line(page: Page) -> str:
    """So that `find` has something smaller than all of it to give."""
    if (data := json_of(page)) is ABSENT:
        return text_of(page)
    return encodable(_STRING_OR_GAP.sub(lambda part: part[1] or "\n", json.dumps(data, ensure_ascii=False)))


def _blank(page: Page) -> CallError:
    message = f"{page.response.url} shows no text. Try again later, or open it in a browser."
    return CallError(ErrorCode.RUNTIME_ERROR, message)
