"""Reading a thing's fields from embedded data. Metadata goes stale, so what the page shows has the last word."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.projections.page.data.answers import as_markdown
from webmorph.projections.page.data.json_pointers import ABSENT
from webmorph.projections.page.data.values import json_value
from webmorph.projections.page.embedded.addresses import located
from webmorph.projections.page.embedded.sections import embedded_data
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.markup.furniture import main_lines
from webmorph.projections.page.prices.current import is_former_price
from webmorph.projections.page.text.values import money_in, numerals_in, read_number

_IN_STOCK = re.compile(r"(\w+: )?in stock\b.{0,30}", re.I)
_OUT_OF_STOCK = re.compile(r"(\w+: )?(currently |temporarily )?(out of stock|sold out|unavailable)\W*", re.I)
_LONGEST_PRICE = 60


def embedded_values(fields: Sequence[Field], document: Document, title: str) -> Json:
    """`title` is the one that the page shows, if it shows one."""
    if not fields:
        return {}
    data = embedded_data(document.page, *(field.selector for field in fields), title=title)
    return values_in(data, fields, document, is_shown=bool(title))


def values_in(data: Json, fields: Sequence[Field], document: Document, *, is_shown: bool) -> Json:
    values = {
        field.name: json_value(located(data, field.selector, document.url), replace(field, selector=""), document.page)
        for field in fields
    }
    if not is_shown:
        return values
    belied = ["price", "currency"] if _belies_price(document, values.get("price")) else []
    belied += ["availability"] if _belies_availability(document, values.get("availability")) else []
    return values | {name: None for name in belied if name in values}


def embedded_content(pointer: str, document: Document, title: str) -> str | None:
    """None if the page's state no longer has the place for it. Standard metadata may leave any property out."""
    if not pointer:
        return ""
    found = located(embedded_data(document.page, pointer, title=title), pointer, document.url)
    if isinstance(found, str):
        return as_markdown(found, document.page)
    return "" if found is None or (found is ABSENT and pointer.startswith("/own/")) else None


def is_vacant(title: Field, document: Document) -> bool:
    """Whether the page's state has the place for a thing, and says that there is none."""
    holder = title.selector.rpartition("/")[0]
    data = embedded_data(document.page, holder)
    store, is_named, _ = holder.partition("{")
    if is_named:
        is_stocked = isinstance(located(data, store.rpartition("/")[0], document.url), dict | list)
        return is_stocked and located(data, holder, document.url) is ABSENT
    return located(data, holder, document.url) is None


def _belies_price(document: Document, price: Any) -> bool:
    """Whether the page shows sums of money, and this is none of those that still hold."""
    if not isinstance(price, int | float):
        return False
    figures = (node for node in document.body.shown() if numerals_in(node.own_text[:_LONGEST_PRICE]))
    sums = [node for node in figures if _is_sum(node)]
    numerals = (numeral for node in sums if not is_former_price(node) for numeral in numerals_in(node.own_text))
    readings = {read_number(numeral, notation) for numeral in numerals for notation in ("standard", "decimal_comma")}
    return bool(sums) and price not in readings


def _is_sum(node: Node) -> bool:
    """The currency's sign may have an element of its own."""
    texts = (node.own_text, node.text, (node.parent or node).text)
    return any(len(text) <= _LONGEST_PRICE and money_in(text) for text in texts)


def _belies_availability(document: Document, state: Any) -> bool:
    if state not in ("in stock", "out of stock"):
        return False
    lines = main_lines(document)
    is_in, is_out = (any(map(pattern.fullmatch, lines)) for pattern in (_IN_STOCK, _OUT_OF_STOCK))
    return is_in != is_out and is_in != (state == "in stock")
