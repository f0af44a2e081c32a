"""Writing values into a request or an errand. Probes and served calls share this, so that they ask alike."""

import json
import re
from collections.abc import Sequence
from typing import Any

from anyascii import anyascii
from msgspec.structs import replace

from webmorph.events.base import Pairs
from webmorph.events.browser import Action, Commit, Fill, Invoke, Select
from webmorph.events.escaping import escape, transcoded
from webmorph.events.http import Request
from webmorph.events.program import Spelling
from webmorph.events.urls import query_of, with_query

LITERAL = "|literal"  # Ends the key of a number or a boolean in JSON.
ARRAY = "|array"  # Ends, after that, the key of what is an array even if it has one value.
SEVERAL = "\0"  # Parts the values of one input. No input can hold it.
_LITERAL_VALUE = re.compile(r"true|false|-?(0|[1-9]\d{0,19})(\.\d{1,20})?(e[+-]\d\d)?", re.ASCII)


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
    return template.replace(f"{{{name}}}", escape(value, safe=":"))


def overlaid(constants: Pairs, values: Pairs) -> Pairs:
    """`values`, and those constants whose keys they leave alone."""
    keys = {key for key, _ in values}
    return (*(pair for pair in constants if pair[0] not in keys), *values)


def spread(key: str, value: str, delimiter: str | None) -> Pairs:
    """An input that may hold several values, as its description says to write them."""
    if delimiter == "" and "#/" not in key and not is_place(key):
        return tuple((key, each) for each in value.split(SEVERAL))
    return ((key, value.replace(SEVERAL, delimiter) if delimiter else value),)


def is_place(key: str) -> bool:
    return key.startswith("{") and key.endswith("}")


def submission(blank: Request, pairs: Pairs, encodings: Pairs = ()) -> Request:
    """The request with these values. `encodings` has the keys that are not sent in UTF-8.

    A key names a parameter, or as `{id}` a place in the URL. `#/a/b` is a place in the JSON body, and `variables#/a`
    one in a parameter's JSON. There a value is a string, unless the key ends in `LITERAL` or a number was in its place.
    """
    plain = tuple(_encoded(*pair, encodings) for pair in pairs if "#/" not in pair[0] and not is_place(pair[0]))
    url, body = blank.url, blank.body
    for key, value in pairs:
        name, mark, pointer = key.partition("#/")
        if is_place(key):
            url = fill(url, key[1:-1], value)
        elif mark and name:
            url = with_query(url, ((name, _with_value(dict(query_of(url)).get(name, "{}"), pointer, value)),))
        elif mark:
            body = _with_value(body, pointer, value)
    if blank.method == "GET":
        return replace(blank, url=with_query(url, plain))
    return replace(
        blank, url=with_query(url, plain) if body else url, form=() if body else plain, body=body, purpose="search"
    )


def _encoded(key: str, value: str, encodings: Pairs) -> tuple[str, str]:
    encoding = dict(encodings).get(key)
    return (transcoded(key, encoding), transcoded(value, encoding)) if encoding else (key, value)


def _with_value(text: str, pointer: str, value: str) -> str:
    document = holder = json.loads(text)
    *path, last = steps_of(f"/{pointer.removesuffix(ARRAY).removesuffix(LITERAL)}")
    for step in path:
        if isinstance(holder, dict) and holder.get(step) is None:
            holder[step] = {}
        holder = holder[int(step) if isinstance(holder, list) else step]
    place: Any = int(last) if isinstance(holder, list) else last
    before = holder[place] if isinstance(holder, list) else holder.get(place)
    values = [typed(each, LITERAL in pointer or type(before) is int) for each in value.split(SEVERAL)]
    holder[place] = values if len(values) > 1 or pointer.endswith(ARRAY) else values[0]
    return json.dumps(document, separators=(",", ":"))


def typed(value: str, is_literal: bool) -> Any:
    return json.loads(value) if is_literal and _LITERAL_VALUE.fullmatch(value) else value


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def acted(actions: Sequence[Action], values: dict[str, str]) -> tuple[Action, ...]:
    """The actions with their inputs' values, less those whose input is not given."""
    done: list[Action] = []
    for action in actions:
        if isinstance(action, Invoke):
            arguments = "{}"
            for pointer, name in action.arguments.items():
                arguments = _with_value(arguments, pointer, values[name]) if name in values else arguments
            done.append(replace(action, arguments=json.loads(arguments)))
        elif isinstance(action, Commit):
            fields = (replace(f, input="", value=values[f.input]) if f.input in values else f for f in action.fields)
            done.append(replace(action, fields=tuple(fields)))
        elif not (isinstance(action, Fill | Select) and action.input):
            done.append(action)
        elif action.input in values:
            done.append(replace(action, value=values[action.input]))
    return tuple(done)
