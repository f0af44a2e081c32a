"""The exact time behind "3 days ago".

Where the markup has none, the words stay: they are rounded, in the site's time zone, and as old as its cache.
"""

import re
from itertools import chain, islice

from webmorph.projections.page.languages.conventions import month_named
from webmorph.projections.page.languages.phrases import is_relative_time
from webmorph.projections.page.markup.dom import Node
from webmorph.projections.page.text.dates import read_date, since_epoch

_HOLDS_TIME = re.compile(r"datetime|title|content|aria-label|data-.*(time|date|stamp|utc|ts|title|tooltip|since).*")
_AGE = re.compile(r"(\d{1,3} ?(min|hour|day|week|month|year)(ute)?s?\.?,? ?){1,2}")
_WITHOUT_CENTURY = re.compile(r"(?:\d\d?\.? ([^\W\d]{3,9})\.?|([^\W\d]{3,9})\.? \d\d?)(?:,? ['’]?\d\d)?")
_MOST_PARTS = 4


def exact_text(node: Node, text: str) -> str:
    """`text` is the node's. If it is a relative time or a short date, an attribute with the whole stands for it."""
    if not (is_relative_time(text) or _AGE.fullmatch(text) or _is_short_date(text)):
        return text
    wrappers = (above for above in islice(node.lineage(), 1, 3) if above.text == node.text)
    for holder in chain(islice(node.walk(), _MOST_PARTS), wrappers):
        names = sorted(filter(_HOLDS_TIME.fullmatch, holder.attributes), key=lambda name: name != "datetime")
        for value in map(holder.get, names):
            if re.fullmatch(r"1\d{9}(\d{3})?", value):
                return since_epoch(int(value)) or text
            if _is_date(value):
                return value
    return text


def _is_short_date(text: str) -> bool:
    """Such as "3 May" or "May 3 '24"."""
    found = _WITHOUT_CENTURY.fullmatch(text)
    return bool(found and month_named((found[1] or found[2]).lower(), ""))


def _is_date(value: str) -> bool:
    """In any order of day and month, which the whole column will settle."""
    return any(read_date(value, notation, "") for notation in ("day_first", "month_first"))
