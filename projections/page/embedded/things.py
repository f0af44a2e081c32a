"""JSON-LD and microdata in one spelling, whichever of the many allowed ones a site chose."""

import re
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.base import Json
from webmorph.projections.page.embedded.json_ld import json_ld_of
from webmorph.projections.page.embedded.microdata import microdata_of

_DEEPEST = 7  # References may be circular.


def things_of(tree: LexborHTMLParser) -> list[Json]:
    """With references resolved, bare names for IRIs, a list for `@type`, and no array around a single value."""
    stated = [*json_ld_of(tree), *microdata_of(tree)]
    normaliser = _Normaliser(stated)
    return [thing for each in stated if isinstance(thing := normaliser.normal(each, _DEEPEST), dict)]


def by_type(things: list[Json]) -> dict[str, list[Json]]:
    found: dict[str, list[Json]] = {}
    for thing in things:
        for name in thing["@type"]:
            found.setdefault(name, []).append(thing)
    return found


def all_of(value: Any) -> list[Any]:
    """A property's values, be they none, one or several."""
    return value if isinstance(value, list) else [] if value is None else [value]


def objects_of(value: Any) -> list[Json]:
    return [each for each in all_of(value) if isinstance(each, dict)]


def bare_name(iri: str) -> str:
    """`Product` for `https://schema.org/Product` and `schema:Product`."""
    return re.split("[/#:]", iri.rstrip("/ "))[-1]


class _Normaliser:
    def __init__(self, stated: list[Json]) -> None:
        self._by_id: dict[str, Json] = {}
        self._done: dict[tuple[int, int], Any] = {}  # Shared, or objects that refer to each other would multiply.
        self._index(stated, _DEEPEST)

    def _index(self, value: Any, depth: int) -> None:
        for each in objects_of(value) if depth else ():
            if isinstance(name := each.get("@id"), str) and len(each) > len(self._by_id.get(name, ())):
                self._by_id[name] = each
            for part in each.values():
                self._index(part, depth - 1)

    def normal(self, value: Any, depth: int) -> Any:
        if isinstance(value, list):
            values = [self.normal(each, depth) for each in value if not isinstance(each, list)]
            return values[0] if len(values) == 1 else values
        if not isinstance(value, dict):
            return value
        if isinstance(name := value.get("@id"), str) and value.keys() <= {"@id", "@type"}:
            value = self._by_id.get(name, value)
        if (id(value), depth) not in self._done:
            self._done[id(value), depth] = self._object(value, depth - 1) if depth else None
        return self._done[id(value), depth]

    def _object(self, value: Json, depth: int) -> Any:
        for wrapper in ("@value", "@list", "@set"):
            if wrapper in value:
                return self.normal(value[wrapper], depth)
        properties = {bare_name(key): self.normal(part, depth) for key, part in value.items() if key != "@context"}
        types = [bare_name(name) for name in all_of(value.get("@type"))[:10] if isinstance(name, str)]
        return properties | {"@type": types}
