"""JSON-LD as sites write it, which is often not JSON."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.base import Json
from webmorph.projections.page.embedded.literals import read_literal
from webmorph.projections.page.markup.parsing import tree_of
from webmorph.projections.page.text.entities import without_entities

MOST_THINGS = 500
_DEEPEST = 30
_WRAPPER_OR_START = re.compile(r"<!\[CDATA\[|(?P<start>[{\[])")
# Only whole entities: a browser's leniency would turn the `&copy=1` of a URL into a sign.
_ENTITY = re.compile(r"&#?\w{1,30};")


def json_ld_in(html: str) -> list[Json]:
    """Every object that the page's JSON-LD states, out of its arrays and graphs."""
    return json_ld_of(tree_of(html))


def json_ld_of(tree: LexborHTMLParser) -> list[Json]:
    scripts = (script.text() for script in tree.css('script[type*="ld+json" i]'))
    values = islice((value for script in scripts for value in _values_in(script)), MOST_THINGS)
    objects = (each for value in values for each in _objects_in(value, _DEEPEST))
    return [_unescaped(each, _DEEPEST) for each in islice(objects, MOST_THINGS)]


def _values_in(script: str) -> Iterator[Any]:
    """Whatever stands between the values is ignored: comment marks, semicolons and commas."""
    text = script if '"' in script else without_entities(script)  # A template escaped the quotes too.
    position = 0
    while found := _WRAPPER_OR_START.search(text, position):
        position = found.end()
        if found["start"]:
            try:
                value, position = read_literal(text, found.start())
            except ValueError:
                return  # What follows are the parts of a broken object, which would pass for things of their own.
            yield value


def _objects_in(value: Any, depth: int) -> Iterator[Json]:
    if isinstance(value, list) and depth:
        for element in value:
            yield from _objects_in(element, depth - 1)
    elif isinstance(value, dict) and depth:
        if value.keys() - {"@context", "@graph", "@id"}:
            yield {key: part for key, part in value.items() if key != "@graph"}
        yield from _objects_in(value.get("@graph"), depth - 1)


def _unescaped(value: Any, depth: int) -> Any:
    if isinstance(value, str):
        # The entities in a piece of HTML are that markup's own.
        return value if "</" in value else _ENTITY.sub(lambda entity: without_entities(entity[0]), value)
    if isinstance(value, dict):
        return {key: _unescaped(part, depth - 1) for key, part in value.items()} if depth else None
    if isinstance(value, list):
        return [_unescaped(part, depth - 1) for part in value] if depth else None
    return value
