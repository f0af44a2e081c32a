"""Sums and dates that JSON holds as strings, written for people. No language is known, so the column alone decides."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.extractor import Field, Notation
from webmorph.projections.page.text.dates import date_notation, read_date
from webmorph.projections.page.text.values import (
    has_three_decimals,
    money_in,
    money_notation,
    numerals_in,
    read_money,
    read_number,
    without_money,
)

_LONGEST = 40
_PLAIN_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")


def with_notation(field: Field, values: Sequence[Any], may_be_date: bool) -> Field:
    """The field as money, a number or a date, if all its values are strings that read so in one notation."""
    if field.many or field.type != "text" or not all(isinstance(v, str) and len(v) <= _LONGEST for v in values):
        return field
    sums = [found[0] for text in values if (found := money_in(text)) and not without_money(text).strip()]
    if len(sums) == len(values) and (notation := money_notation(sums, "")):
        return replace(field, type="money", notation=notation)
    are_prices = "price" in field.name.split("_") and all(numerals_in(text) == [text] for text in values)
    # Without cents or a currency, nothing says what the comma of "1,234" is.
    if are_prices and any(re.search(r"[.,]\d\d?$", text) for text in values):
        return replace(field, type="number", notation=own) if (own := money_notation(values, "")) else field
    order = date_notation(values, "")
    is_date = may_be_date and all(read_date(text, order, "") for text in values)
    return replace(field, type="date", notation=order) if is_date else field


def number_in(text: str, notation: Notation) -> float | None:
    if notation == "standard" and _PLAIN_NUMBER.fullmatch(text):
        return float(text)
    if found := money_in(text):
        return None if has_three_decimals(found[0], notation) else read_money(text, notation)
    return read_number(text, notation) if numerals_in(text) == [text] and re.search(r"^\d+$|[.,]\d\d?$", text) else None
