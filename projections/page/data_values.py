"""Reading fields and records out of data, whatever syntax it came in."""

import math
import re
from typing import Any

from webmorph.events.base import Json
from webmorph.events.extractor import Field, Records, Syntax
from webmorph.events.http import Page
from webmorph.events.urls import resolve
from webmorph.events.wire import fill
from webmorph.projections.page.data import at, json_of, plain_text
from webmorph.projections.page.dates import read_date
from webmorph.projections.page.fields import LONGEST_TEASER, LONGEST_VALUE, MOST_VALUES
from webmorph.projections.page.words import shorten


def data_of(page: Page, syntax: Syntax) -> Any:
    """`ABSENT` if the body is not in that syntax."""
    return json_of(page)


def json_value(holder: Any, field: Field, page: Page, longest: int = LONGEST_VALUE) -> Any:
    """None if it is not there, or not of the field's type."""
    raw = at(holder, field.selector)
    if field.many:
        values = raw[:MOST_VALUES] if isinstance(raw, list) else []
        return [shorten(plain_text(value, page), 100) for value in values if isinstance(value, str)]
    if not isinstance(raw, str | int | float) or raw == "":
        return None
    match field.type:
        case "boolean":
            return raw if isinstance(raw, bool) else None
        case "number" | "money":
            number = float(raw) if isinstance(raw, str) and re.fullmatch(r"-?\d{1,15}(\.\d+)?", raw) else raw
            return number if type(number) in (int, float) and math.isfinite(float(number)) else None
        case "date":
            return read_date(str(raw), field.notation, "")
        case "url":
            text = plain_text(raw, page)
            return resolve(fill(field.template, "", text) if field.template else text, page.response.url)
        case _:
            return shorten(plain_text(raw, page), longest) or None


def read_json_rows(records: Records, page: Page) -> list[Json] | None:
    """None if the answer lacks the list, or its elements lack the fields."""
    answer = data_of(page, records.syntax)
    found = at(answer, records.selector)
    if found == [] or (found is None and records.nothing.vacant):
        reports_error = isinstance(answer, dict) and (answer.get("error") or answer.get("errors"))
        return None if reports_error else []
    if not isinstance(found, list):
        return None
    linked = any(field.name == "url" for field in records.fields)
    longest = LONGEST_TEASER if linked else LONGEST_VALUE
    rows = ({field.name: json_value(each, field, page, longest) for field in records.fields} for each in found)
    return [row for row in rows if row["title"] and (row.get("url") or not linked)] or None
