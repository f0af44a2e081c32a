"""Microdata items, as the objects that JSON-LD would make of them."""

from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webmorph.events.base import Json
from webmorph.projections.page.embedded.json_ld import MOST_THINGS
from webmorph.projections.page.text.words import tidy

_MOST_PROPERTIES = 5000
_DEEPEST = 40  # Elements between a property and its item.
_MOST_TEXT = 2_000_000  # Properties can nest, and each would hold all the text of the next.
_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "img": "src", "time": "datetime", "data": "value", "meter": "value"}


def microdata_of(tree: LexborHTMLParser) -> list[Json]:
    """The items that are no other's property."""
    scopes = tree.css("[itemscope]")[:_MOST_PROPERTIES]
    items: dict[int, Json] = {
        node.mem_id: {"@type": (node.attributes.get("itemtype") or "").split()} for node in scopes
    }
    owned: set[int] = set()
    room = _MOST_TEXT
    for node in tree.css("[itemscope] [itemprop]")[:_MOST_PROPERTIES]:
        owner = next((items[above.mem_id] for above in islice(_above(node), _DEEPEST) if above.mem_id in items), None)
        if owner is None or room < 0:
            continue
        owned.add(node.mem_id)
        for name in (node.attributes.get("itemprop") or "").split()[:3]:
            value = items.get(node.mem_id) or _value_of(node, name)
            room -= len(value)
            owner.setdefault(name, []).append(value)
    return [item for key, item in items.items() if key not in owned][:MOST_THINGS]


def _above(node: LexborNode) -> Iterator[LexborNode]:
    while parent := node.parent:
        yield (node := parent)


def _value_of(node: LexborNode, name: str) -> str:
    attributes = node.attributes
    # By the standard a link's value is its address, but a site that marks one as a name means its words.
    attribute = "" if name in ("name", "headline", "author", "brand") else _VALUE_ATTRIBUTES.get(node.tag or "", "")
    return attributes.get("content") or attributes.get(attribute) or tidy(node.text())
