"""Applying an extractor to a page. An answer is given only if the page is what the extractor was made for."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Detail, Records
from webmorph.events.http import Page, Request
from webmorph.projections.page.data.extract import unreadable
from webmorph.projections.page.data.values import read_json_rows
from webmorph.projections.page.embedded.reading import embedded_content, is_vacant
from webmorph.projections.page.forms.postbacks import postback_to_next
from webmorph.projections.page.lists.headers import have_columns_moved
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.lists.turning import following, is_past_the_end
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import read, read_once
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.prices.sales import price_on_the_day
from webmorph.projections.page.refusals.nothing import denies, is_empty, says_gone, says_nothing
from webmorph.projections.page.refusals.notices import LONGEST_NOTICE, changed, complaint_in
from webmorph.projections.page.refusals.walls import refusal_in, wall_of
from webmorph.projections.page.taking import read_rows, read_values, records_on

_MOST_UNREAD = 100


class Rows(NamedTuple):
    items: list[Json]
    next: str | None
    postback: Request | None = None  # Where no link leads on.
    is_mute: bool = False  # There are none, and the page does not say so.
    unread: Sequence[str] = ()  # The links of whatever stands among the records and is not one.


def extract_records(page: Page, records: Records, place: str = "") -> Rows:
    """`place` is the value that asked for this page, where a cursor carries it."""
    if records.syntax != "html":
        items = [] if is_past_the_end(page, records, place) else read_json_rows(records, page)
        if items is None and records.syntax == "embedded" and page.response.ok:
            items = [] if says_nothing(read(page), records.nothing) else None
        if items is None:
            raise unreadable(page, "lacks the list that this tool reads")
        return Rows(items, following(page, records, len(items), place) if items else None)
    document = read_once(page)
    status = page.response.status
    if status == 404 and says_nothing(document, records.nothing):
        return Rows([], None)
    rows = read_rows(records, document) if page.response.ok else []
    if rows and not (records.nothing.recommends and says_nothing(document, records.nothing)):
        if have_columns_moved(records, document):
            raise changed(document, "has its table's columns in another order", records.nothing.usual)
        later = following(page, records, len(rows), place)
        return Rows(
            rows, later, None if later else postback_of(records, document), unread=_unread(records, rows, document)
        )
    # A sign-in box may stand on every page. The site's own words for no hits show that it was not in the way.
    is_plain = (
        page.response.ok and wall_of(document, page.response) == "login" and says_nothing(document, records.nothing)
    )
    if not is_plain and (refusal := refusal_in(document, page.response)):
        raise refusal
    is_spent = records.turning and not page.body.strip()  # A fragment past the end of its list.
    if is_spent or is_empty(document, records):
        return Rows([], None, is_mute=not denies(document, records.nothing))
    how = "has neither the list that this tool reads nor the site's words for an empty one"
    raise changed(document, how, records.nothing.usual)


def _unread(records: Records, rows: Sequence[Json], document: Document) -> list[str]:
    def links_in(nodes: Iterable[Node]) -> list[str]:
        anchors = (part for node in nodes for part in node.walk() if part.tag == "a")
        return list(islice(filter(None, map(document.link_of, anchors)), _MOST_UNREAD))

    found, urls = records_on(document, records), {row.get("url") for row in rows}
    read_as_items = found if len(found) == len(rows) else [each for each in found if urls.intersection(links_in(each))]
    parts = {part for record in read_as_items for part in record}
    holders = filter(None, dict.fromkeys(record[0].parent for record in found))
    beside = links_in(node for holder in holders for node in holder.elements if node not in parts)
    return [url for url in beside if url not in urls]


def postback_of(records: Records, document: Document) -> Request | None:
    if records.drawn or records.turning:
        return None
    found = records_on(document, records)
    return postback_to_next(document, [part for record in found for part in record])


def extract_detail(page: Page, detail: Detail) -> Json:
    document = read(page)
    values = read_values(detail.fields, document)
    if page.response.ok and _is_missing(document, detail, values):
        raise CallError(ErrorCode.NOT_FOUND, f"The site says that it has nothing at {document.url}. Check the URL.")
    read_content = _embedded_content if detail.embedded else _shown_content
    content = read_content(document, detail, values) if page.response.ok and values["title"] else None
    if content is None or _is_walled(document, detail, values):
        raise refusal_in(document, page.response) or changed(document, "is not laid out like the pages this tool reads")
    for field in detail.fields:
        if field.name == "price" and field.type == "money" and values["price"]:
            values["price"] = price_on_the_day(values["price"], field, detail.fields[0], document)
    result = {"title": values["title"], "url": document.url, **values, "content": content}
    later = next_page(document)
    return result | {"next_cursor": later} if later else result


def _has_fields(detail: Detail, values: Json) -> bool:
    return any(values[name] not in (None, []) for name in detail.expected)


def _is_walled(document: Document, detail: Detail, values: Json) -> bool:
    """A thing's own page may have a form to sign in on too, but then it has its fields."""
    wall = wall_of(document, document.page.response)
    if wall == "login":
        return not _has_fields(detail, values) and not document.select("form textarea")
    return wall in ("challenge", "consent")


def _is_missing(document: Document, detail: Detail, values: Json) -> bool:
    title = detail.fields[0]
    if title.embedded and (
        values["title"] in detail.nothing.phrases if values["title"] else is_vacant(title, document)
    ):
        return True
    return says_nothing(document, detail.nothing) or (says_gone(document) and not _has_fields(detail, values))


def _shown_content(document: Document, detail: Detail, values: Json) -> str | None:
    """None if the page is not laid out as it was."""
    content = document.select(detail.content)
    if not (content or document.first(detail.frame)) or _is_stand_in(document, detail, values, content):
        return None
    return to_markdown(content, omitted_from(detail, document), document)


def omitted_from(detail: Detail, document: Document) -> set[Node]:
    """What the content leaves out. The title is a field."""
    title = document.select(detail.fields[0].selector)[:1] if detail.fields[0].selector else []
    return {*title, *(node for selector in detail.omit for node in document.select(selector))}


def _embedded_content(document: Document, detail: Detail, values: Json) -> str | None:
    """None if too little is left of the data for it to be the thing."""
    content = embedded_content(detail.content, document, "" if detail.fields[0].embedded else values["title"])
    found = {name for name, value in values.items() if name != "title" and value not in (None, [])}
    is_recognised = len(found.intersection(detail.expected)) >= len(detail.expected) / 2
    return content if is_recognised and (content or found) else None


def _is_stand_in(document: Document, detail: Detail, values: Json, content: Sequence[Node]) -> bool:
    """Whether a notice stands where the thing should. The site's layout gives that a title and a frame too."""
    if _has_fields(detail, values):
        return False
    if sum(len(node.text) for node in content) > LONGEST_NOTICE:
        return False  # A page of another sort, such as one without a date among posts.
    return bool(detail.expected or complaint_in(document))
