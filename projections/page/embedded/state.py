"""The state that a page hands to its scripts: in JSON scripts, in assignments and in data attributes."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from webmorph.events.base import Json
from webmorph.projections.page.embedded.literals import read_literal

_MOST_VALUES = 300  # In one script, and in all attributes.
_OPENING = re.compile(r"\s*+(?:<!--\s*+)?(?=[{\[])")
# Strings and comments are matched only to be passed over. They need not close, so no failed match rereads the text.
_ASSIGNMENT = re.compile(
    r"""//[^\n]*+ | /\*.*?(?:\*/|\Z) | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
      | (?P<name>[\w$.]++) (?:\[["'](?P<member>[\w$.-]{1,80})["']\])?
        (?P<assigns>\s*+=\s*+(?: (?=[{\[]) | (?P<parsed>JSON\.parse\(\s*+)(?=["'`]) ))?
    """,
    re.S | re.X,
)
_GLOBAL = re.compile(r"^(window|self|globalThis)\.")
_GOES_ON = re.compile(r"\s*+\.|[ \t]*+\[")  # As in `[…].filter(…)`, whose value is not the literal.


def state_of(tree: LexborHTMLParser, names: Set[str] | None) -> Json:
    """With `names`, scripts that cannot hold one of them are not read."""
    state: Json = {}
    anonymous: list[tuple[str, Any]] = []
    for script in tree.css("script:not([src])"):
        kind, own_id = (script.attributes.get("type") or "").lower(), script.attributes.get("id")
        if kind.endswith("/json") and not own_id:
            anonymous += [(_name_by_content("script", value), value) for value in _value_in(script.text())]
        elif kind.endswith("/json") and own_id and (names is None or own_id in names):
            state.update((own_id, value) for value in _value_in(script.text()))
        elif kind in ("", "module") or kind.endswith("script"):
            text = script.text()
            if names is None or any(name.rpartition(".")[2] in text for name in names):
                for name, value in _assignments_in(text):
                    state[name] = value or state.get(name, value)  # A variable may be declared empty, or reset.
    if names is None or not names <= state.keys():
        anonymous += islice(_in_attributes(tree), _MOST_VALUES)
    # Of two under one name, either could be the wrong one.
    counts = Counter(name for name, _ in anonymous)
    return {name: value for name, value in anonymous if counts[name] == 1} | state


def _value_in(text: str) -> list[Any]:
    """The object or array that the text is, if it is one."""
    if opening := _OPENING.match(text):
        with suppress(ValueError):
            return [read_literal(text, opening.end())[0]]
    return []


def _name_by_content(place: str, value: Any) -> str:
    """What has no id goes by its first member, which tells it from its neighbours better than its position does."""
    return f"{place} {next(iter(value), '')}" if isinstance(value, dict) else place


def _in_attributes(tree: LexborHTMLParser) -> Iterator[tuple[str, Any]]:
    for node in tree.css("*"):
        attributes = node.attributes
        for name, text in attributes.items():
            for value in _value_in(text) if text and name.startswith("data-") else ():
                own_id = attributes.get("id")
                yield f"{name} #{own_id}" if own_id else _name_by_content(name, value), value


def _assignments_in(script: str) -> Iterator[tuple[str, Any]]:
    position = 0
    for _ in range(_MOST_VALUES):
        found = next((match for match in _ASSIGNMENT.finditer(script, position) if match["assigns"]), None)
        if found is None:
            return
        try:
            value, position = read_literal(script, found.end())
        except ValueError:
            return  # There is no telling where the script goes on.
        if found["parsed"]:
            values = _value_in(value) if value and script.startswith(")", position) else []
            position += 1
        else:
            values = [value]
        if values and not _GOES_ON.match(script, position):
            yield _GLOBAL.sub("", ".".join(filter(None, (found["name"], found["member"])))), values[0]
