"""Applying an extractor to an answer that was made for programs."""

import json
import re
from typing import Any

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Data, Field
from webmorph.events.http import Page
from webmorph.events.urls import segments_of
from webmorph.projections.page.data.answers import as_markdown, json_of, markdown_data, plain_text
from webmorph.projections.page.data.json_pointers import ABSENT, at
from webmorph.projections.page.data.values import has_most_of, json_value, lost_to_error, message_in, reports_error
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.media import is_document, is_plain_text
from webmorph.projections.page.refusals.notices import changed
from webmorph.projections.page.refusals.walls import refusal_in
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.words import visible

_MISSING = re.compile(r"not ?found|no such|unknown|(does not|doesn't) exist|no \w+ (found|matches|with)", re.I)
TEXT_FILE = Data((Field("title", of_file=True),), content="", is_json=False)


def extract_data(page: Page, data: Data) -> Json:
    if data == TEXT_FILE:
        return _text_file(page)
    found = markdown_data(page) if data.markdown else json_of(page) if data.is_json else text_of(page)
    if page.response.ok and (failure := _failure_in(found, data)):
        raise failure
    values = {field.name: json_value(found, field, page) for field in data.fields}
    content = None if data.content is None else at(found, data.content)
    if not page.response.ok or is_document(page) or content is ABSENT or not _is_thing(found, data, values):
        raise unreadable(page, "lacks the data that this tool reads")
    values = {name: value for name, value in values.items() if value or name not in ("title", "url")}
    return values if data.content is None else values | {"content": _as_content(content, page)}


def _text_file(page: Page) -> Json:
    """Under the name that its address gives it."""
    if page.response.ok and is_plain_text(page):
        name = "".join(segments_of(page.response.url)[-1:])
        return {"title": plain_text(name, page), "content": visible(text_of(page)).strip()}
    if page.response.ok and "html" not in page.response.content_type and not is_document(page):
        raise CallError(ErrorCode.INPUT_INVALID, "That file is not plain text, which is all that this tool reads.")
    raise unreadable(page, "is not the text file that this tool reads")


def _is_thing(answer: Any, data: Data, values: Json) -> bool:
    """One thing may lack its title, if it has the rest."""
    is_bare = all(value in (None, []) for value in values.values())
    return not values or bool(values.get("title")) or (not is_bare and has_most_of(answer, data.fields))


def _failure_in(answer: Any, data: Data) -> CallError | None:
    """What an answer with a good status says went wrong. A thing may have a field that is called `error`."""
    is_void = data.root is not None and (at(answer, data.root) in (None, {}, []) or answer in (None, []))
    present = sum(at(answer, field.selector) is not ABSENT for field in data.fields)
    if reports_error(answer) and (is_void or present <= len(data.fields) / 2 or lost_to_error(answer, data.fields)):
        return _complaint(answer)
    return _not_found(answer) if is_void else None


def _complaint(answer: Any) -> CallError:
    if _MISSING.search(message_in(answer)):
        return _not_found(answer)
    return CallError(
        ErrorCode.RUNTIME_ERROR, f"The site reports an error. Check the inputs, or try later.{_quotation(answer)}"
    )


def _not_found(answer: Any) -> CallError:
    return CallError(ErrorCode.NOT_FOUND, f"The site has no such thing. Check what you gave.{_quotation(answer)}")


def _as_content(value: Any, page: Page) -> str:
    if isinstance(value, dict | list):
        return as_markdown(f"```json\n{json.dumps(value, ensure_ascii=False)}\n```", page)
    return as_markdown("" if value is None else str(value), page)


def unreadable(page: Page, how: str) -> CallError:
    """Why an answer cannot be read, in the site's own words where it has any."""
    document, status, answer = read(page), page.response.status, json_of(page)
    if status in (400, 422) and answer is not ABSENT:
        return CallError(ErrorCode.INPUT_INVALID, f"The site refused the inputs. Check them.{_quotation(answer)}")
    # A query that no longer fits its schema fails as a whole, with no data.
    if page.response.ok and reports_error(answer) and ("data" in answer or "errors" not in answer):
        return _complaint(answer)
    return refusal_in(document, page.response) or changed(document, how)


def _quotation(answer: Any) -> str:
    message = message_in(answer)
    return f" It says: {json.dumps(message, ensure_ascii=False)}" if message else ""
