"""Writing values into a request or an errand. Probes and served calls share this, so that they ask alike."""

import json
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from anyascii import anyascii
from msgspec.structs import replace

from webmorph.events.base import Pairs
from webmorph.events.browser import Action, Fill, Invoke, Select
from webmorph.events.http import Request
from webmorph.events.program import Spelling
from webmorph.events.urls import query_of, with_query


def spell(label: str, spelling: Spelling) -> str:
    match spelling:
        case "as_is":
            return label
        case "slug":
            return "-".join(re.findall(r"[a-z0-9]+", anyascii(label).lower()))
        case "underscores":
            return label.replace(" ", "_")


def fill(template: str, name: str, value: str) -> str:
    """Put a value in the place of `{name}`, escaped so that it stays one segment or one parameter."""
    return template.replace(f"{{{name}}}", quote(value, safe=":"))


def overlaid(constants: Pairs, values: Pairs) -> Pairs:
    """`values`, and those constants whose keys they leave alone."""
    keys = {key for key, _ in values}
    return (*(pair for pair in constants if pair[0] not in keys), *values)


def submission(blank: Request, pairs: Pairs) -> Request:
    """The request with these values.

    A key names a parameter. `#/a/b` is a place in the JSON body, and `variables#/a` one in a parameter's JSON.
    """
    plain = tuple(pair for pair in pairs if "#/" not in pair[0])
    url, body = blank.url, blank.body
    for key, value in pairs:
        name, mark, pointer = key.partition("#/")
        if mark and name:
            url = with_query(url, ((name, _with_value(dict(query_of(url))[name], pointer, value)),))
        elif mark:
            body = _with_value(body, pointer, value)
    if blank.method == "GET":
        return replace(blank, url=with_query(url, plain))
    return replace(
        blank, url=with_query(url, plain) if body else url, form=() if body else plain, body=body, purpose="search"
    )


def _with_value(text: str, pointer: str, value: str) -> str:
    document = holder = json.loads(text)
    *path, last = steps_of(f"/{pointer}")
    for step in path:
        holder = holder[int(step) if isinstance(holder, list) else step]
    place: Any = int(last) if isinstance(holder, list) else last
    holder[place] = int(value) if type(holder[place]) is int and value.isdecimal() else value
    return json.dumps(document, separators=(",", ":"))


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def acted(actions: Sequence[Action], values: dict[str, str]) -> tuple[Action, ...]:
    """The actions with their inputs' values, less those whose input is not given."""
    done: list[Action] = []
    for action in actions:
        if isinstance(action, Invoke):
            done.append(replace(action, arguments={key: values[name] for key, name in action.arguments.items()}))
        elif not isinstance(action, Fill | Select):
            done.append(action)
        elif action.input in values:
            done.append(replace(action, value=values[action.input]))
    return tuple(done)
