"""Applying an extractor to an answer that was made for programs."""

import json
from typing import Any

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.extractor import Data
from webmorph.events.http import Page
from webmorph.projections.page.data import ABSENT, as_markdown, at, is_document, json_of, markdown_data
from webmorph.projections.page.data_values import json_value, message_in
from webmorph.projections.page.decoding import text_of
from webmorph.projections.page.furniture import read
from webmorph.projections.page.notices import changed
from webmorph.projections.page.walls import refusal_in


def extract_data(page: Page, data: Data) -> Json:
    found = markdown_data(page) if data.markdown else json_of(page) if data.is_json else text_of(page)
    if page.response.ok and data.root is not None and _is_void(found, data.root):
        raise CallError(ErrorCode.NOT_FOUND, f"The site has no such thing. Check what you gave.{_quotation(found)}")
    values = {field.name: json_value(found, field, page) for field in data.fields}
    content = None if data.content is None else at(found, data.content)
    is_bare = bool(values) and all(value in (None, []) for value in values.values())
    if not page.response.ok or content is ABSENT or not values.get("title", True) or is_bare or is_document(page):
        raise unreadable(page, "lacks the data that this tool reads")
    values = {name: value for name, value in values.items() if value or name != "url"}
    return values if data.content is None else values | {"content": _as_content(content, page)}


def _is_void(answer: Any, root: str) -> bool:
    return at(answer, root) in (None, {}, []) or answer in (None, [])


def _as_content(value: Any, page: Page) -> str:
    if isinstance(value, dict | list):
        return as_markdown(f"```json\n{json.dumps(value, ensure_ascii=False)}\n```", page)
    return as_markdown("" if value is None else str(value), page)


def unreadable(page: Page, how: str) -> CallError:
    """Why an answer cannot be read, in the site's own words where it has any."""
    document, status, answer = read(page), page.response.status, json_of(page)
    if status in (400, 422) and answer is not ABSENT:
        return CallError(ErrorCode.INPUT_INVALID, f"The site refused the inputs. Check them.{_quotation(answer)}")
    return refusal_in(document, page.response) or changed(document, how)


def _quotation(answer: Any) -> str:
    message = message_in(answer)
    return f" It says: {json.dumps(message, ensure_ascii=False)}" if message else ""
