"""Naming a column that its markup leaves nameless, by its values and by the controls that filter its list."""

import re
from functools import cache

from webmorph.projections.page.lists.columns import Column
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.text.words import identifier, plain, vocabulary, words_of

_SUMS = ("price", "salary", "rent", "budget", "fee")
_PLACES = vocabulary("location city where country")
_FIRM = re.compile(r".+ (inc|ltd|llc|plc|corp|co|gmbh|ag|bv|sa|group|labs|studios?|technologies)\.?", re.I)


def name_of_sum(document: Document) -> str:
    """A list that can be filtered by salary, and not by price, shows salaries."""
    words = _control_words(document)
    return next((word for word in _SUMS if word in words), "price")


def hinted_name(column: Column) -> str:
    if column.field.type != "text":
        return ""
    texts = [node.text for node in column.slot.nodes if node.text]
    values, document = {plain(text) for text in texts}, column.documents[0]
    for select in document.select("select[name]"):
        if len(values) > 1 and values <= {plain(option.text) for option in select.find_all("option")}:
            return identifier(select.get("name")).removesuffix("_id")
    if column.repeats:
        is_shared = len(values) <= len(texts) / 2 and all(len(text) <= 25 for text in texts)
        are_chips = column.slot.tag in ("a", "li", "span") and not column.field.own_text and all(values)
        # Captions recur too, but some of them in every record.
        is_caption = any(texts.count(text) >= column.slot.size for text in set(texts))
        return "tags" if is_shared and are_chips and not is_caption else ""
    if sum(bool(_FIRM.fullmatch(text)) for text in texts) > len(texts) / 2:
        return "company"
    if _PLACES & _control_words(document):
        known = sum(plain(text.partition(",")[0]) in _places() for text in texts)
        return "location" if known >= len(texts) / 3 else ""
    return ""


def _control_words(document: Document) -> set[str]:
    controls = document.select("input:not([type=hidden]), select")
    return {word for node in controls for word in words_of(node.get("name"))}


@cache
def _places() -> frozenset[str]:
    """Countries, and the cities that time zones are named for."""
    from babel import Locale  # Slow to import.
    from babel.core import get_global

    cities = (zone.rpartition("/")[2] for zone in get_global("zone_territories"))
    return frozenset(map(plain, ["remote", *cities, *Locale("en").territories.values()]))
