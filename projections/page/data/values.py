"""Reading fields and records out of data, whatever syntax it came in."""

import math
import re
from collections.abc import Sequence
from typing import Any

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Nothing, Records, Syntax
from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.events.wire import fill
from webmorph.projections.page.data.answers import elements_of, json_of, plain_text
from webmorph.projections.page.data.feeds import feed_data
from webmorph.projections.page.data.json_pointers import ABSENT, at, leaves_of
from webmorph.projections.page.data.llms import llms_data
from webmorph.projections.page.data.strings import number_in
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.fields import LONGEST_TEASER, LONGEST_UNLINKED, LONGEST_VALUE, MOST_VALUES
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.dates import read_date, since_epoch
from webmorph.projections.page.text.decoding import encodable
from webmorph.projections.page.text.values import money_in
from webmorph.projections.page.text.words import shorten, tidy, words_of

_NO_HITS = re.compile(rf"\b(no|nothing)\b(?! (route|such|handler))|{NONSENSE}", re.I)
_MESSAGE_KEYS = ("message", "msg", "detail", "description", "error", "errors", "title")


def data_of(page: Page, syntax: Syntax, within: str = "") -> Any:
    """`ABSENT` if the body is not in that syntax."""
    if syntax == "embedded":
        return at(embedded_data(page, within), within)
    return {"feed": feed_data, "llms": llms_data}.get(syntax, json_of)(page)


def json_value(holder: Any, field: Field, page: Page, longest: int = LONGEST_VALUE) -> Any:
    """None if it is not there, or not of the field's type."""
    raw = at(holder, field.selector)
    if field.many:
        values = raw[:MOST_VALUES] if isinstance(raw, list) else []
        return [shorten(plain_text(value, page), 100) for value in values if type(value) in (str, int, float)]
    if not isinstance(raw, str | int | float) or raw == "":
        return None
    match field.type:
        case "boolean":
            return raw if isinstance(raw, bool) else None
        case "number" | "money":
            return _number(raw, field)
        case "currency":
            return found[1] if (found := money_in(str(raw))) else None
        case "date":
            return since_epoch(raw) if type(raw) is int else read_date(str(raw), field.notation, "")
        case "url":
            text = plain_text(raw, page)
            return resolve(fill(field.template, "", text) if field.template else text, page.response.url)
        case _:
            return shorten(plain_text(raw, page), longest) or None


def _number(raw: str | float, field: Field) -> float | None:
    if isinstance(raw, str):
        return number_in(raw, field.notation)
    return raw if type(raw) is int or (type(raw) is float and math.isfinite(raw)) else None


def read_json_rows(records: Records, page: Page) -> list[Json] | None:
    """None if the answer lacks the list, or its elements lack the fields."""
    taken = take_json_rows(records, data_of(page, records.syntax, records.within), page)
    return None if taken is None else [row for row, _ in taken]


def take_json_rows(records: Records, answer: Any, page: Page) -> list[tuple[Json, Any]] | None:
    """Each row with the element of the answer that gave it."""
    if _is_blank(page, answer, records.nothing):
        return []
    elements = elements_of(answer, records) if page.response.ok else None
    if not elements:
        is_null = page.response.ok and records.nothing.vacant and at(answer, records.selector) is None
        return [] if (elements == [] or is_null) and not reports_error(answer) else None
    if lost_to_error(answer, records.fields):
        return None
    linked = any(field.name == "url" for field in records.fields)
    longest = LONGEST_TEASER if linked else LONGEST_UNLINKED
    rows = []
    for element in elements:
        row = {field.name: json_value(element, field, page, longest) for field in records.fields}
        # A record may lack its title or its link. What lacks most of the fields is something else, such as an advert.
        if row["title"] or has_most_of(element, records.fields):
            kept = {name: value for name, value in row.items() if value or name != "url"}
            rows.append((kept | {"title": row["title"] or ""}, element))
    has_links = not linked or any("url" in row for row, _ in rows)
    has_titles = any(at(each, records.fields[0].selector) is not ABSENT for each in elements)
    return rows if has_links and has_titles and rows else None


def has_most_of(holder: Any, fields: Sequence[Field]) -> bool:
    return sum(at(holder, field.selector) is not ABSENT for field in fields) >= len(fields) / 2


def learn_blank(records: Records, empty: Sequence[Page]) -> Nothing:
    """How answers say that there are no records, where they do not say it by an empty array."""
    answers = [(page.response, data_of(page, records.syntax, records.within)) for page in empty]
    for response, answer in answers:
        if not isinstance(answer, dict) or at(answer, records.selector) is not ABSENT:
            continue
        message = message_in(answer)
        is_quiet = response.ok and not reports_error(answer)
        # A path that has gone is "not found" too.
        if is_quiet or (response.status == 404 and _NO_HITS.search(message)):
            return Nothing(tuple(filter(None, message.split(NONSENSE))), status=response.status, keys=_keys_of(answer))
    return Nothing(vacant=any(at(answer, records.selector) is None for _, answer in answers))


def _is_blank(page: Page, answer: Any, nothing: Nothing) -> bool:
    if page.response.status != nothing.status or not isinstance(answer, dict):
        return False
    return _keys_of(answer) == nothing.keys and all(phrase in message_in(answer) for phrase in nothing.phrases)


def _keys_of(answer: Json) -> tuple[str, ...]:
    """Two levels of them. Any new key may be the list under another name."""
    keys = (f"{key}/{inner}" for key, part in answer.items() for inner in (part if isinstance(part, dict) else [""]))
    return tuple(sorted(filter(str.isprintable, keys)))


def reports_error(answer: Any) -> bool:
    if not isinstance(answer, dict):
        return False
    is_unsuccessful = any(answer.get(key) is False for key in ("ok", "success"))
    return (
        is_unsuccessful
        or bool(answer.get("error") or answer.get("errors"))
        or answer.get("status") in ("error", "fail")
    )


def lost_to_error(answer: Any, fields: Sequence[Field]) -> bool:
    """GraphQL gives null for a field that failed, and says so only among its errors."""
    paths = at(answer, "/errors/*/path")
    failed = {str(path[-1]) for path in paths if isinstance(path, list) and path} if isinstance(paths, list) else set()
    return any(failed.intersection(field.selector.split("/")) for field in fields)


def message_in(answer: Any) -> str:
    """What an answer says went wrong."""
    texts = ((words_of(pointer)[-1:], value) for pointer, value in leaves_of(answer) if isinstance(value, str))
    said = {words[0]: value for words, value in reversed(list(texts)) if words}
    message = next((said[key] for key in _MESSAGE_KEYS if key in said), "")
    return shorten(tidy(encodable(message)), 200)
