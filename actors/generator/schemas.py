"""JSON Schemas that every client accepts: flat objects, with no references, unions of schemas or formats."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.model import Parameter
from webmorph.events.tool import OWN_INPUTS
from webmorph.events.wire import typed
from webmorph.projections.page.text.words import free_name

MAX_INPUT_LENGTH = 500
MAX_URL_INPUT_LENGTH = 4100
_MOST_VALUES_NAMED = 20
_MOST_VALUES_GIVEN = 50
_JSON_TYPES = {
    "text": "string",
    "number": "number",
    "money": "number",
    "currency": "string",
    "date": "string",
    "url": "string",
    "boolean": "boolean",
}
_CURSOR_OUT = {"type": ["string", "null"], "description": "Pass it as `cursor` for more. Null at the end."}
_TOTAL = {"type": ["integer", "null"], "description": "How many items all pages have, if the site says."}
_CURSOR_IN = {
    "type": "string",
    "maxLength": MAX_URL_INPUT_LENGTH,
    "description": "The `next_cursor` of the call before, with the other inputs unchanged.",
}
_LIMIT = {"type": "integer", "minimum": 1, "description": "At most this many items."}
_FIND = {"type": "string", "maxLength": 200, "description": "Give only the sections that have these words."}
DETAIL_INPUTS = {"find": _FIND, "cursor": _CURSOR_IN}


def list_inputs(output: Json) -> Json:
    """Ours, for a list with this output schema."""
    names = {"type": "string", "enum": list(output["properties"]["items"]["items"]["properties"])}
    fields = {"type": "array", "items": names, "description": "Only these, besides what identifies an item."}
    return {"limit": _LIMIT, "fields": fields, "cursor": _CURSOR_IN}


def input_name(wanted: str, taken: Collection[str]) -> str:
    """For an input of the site's, which gives way to ours."""
    return free_name(f"site_{wanted}" if wanted in OWN_INPUTS else wanted, taken)


def inputs(properties: Json, required: Sequence[str]) -> Json:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def url_input(description: str, examples: Sequence[str]) -> Json:
    return {"type": "string", "maxLength": MAX_URL_INPUT_LENGTH, "description": description, "examples": list(examples)}


def argument(parameter: Parameter, label: str) -> Any:
    """A label as the JSON value that a caller gives."""
    labels = label.split(parameter.delimiter) if parameter.delimiter and not parameter.options else [label]
    values = [typed(each, parameter.type in ("number", "boolean")) for each in labels]
    return values[0] if parameter.delimiter is None else values


def input_for(parameter: Parameter, subject: str) -> Json:
    schema, description = _value_schema(parameter), _description(parameter, subject)
    examples = [argument(parameter, label) for label in dict.fromkeys(parameter.examples)][:2]
    if parameter.delimiter is not None:
        schema = {"type": "array", "items": schema, "maxItems": _MOST_VALUES_GIVEN}
    is_plain = parameter.type == "boolean" and not parameter.required
    return schema | {"description": description} | ({} if is_plain else {"examples": examples})


def _value_schema(parameter: Parameter) -> Json:
    if parameter.type in ("number", "boolean"):
        return {"type": parameter.type}
    if parameter.options and parameter.spelling is None:
        return {"type": "string", "enum": sorted((option.label for option in parameter.options), key=str.casefold)}
    return {"type": "string", "minLength": 1, "maxLength": MAX_INPUT_LENGTH}


def _description(parameter: Parameter, subject: str) -> str:
    sentences = [_purpose(parameter, subject), *filter(None, [parameter.hint])]
    if parameter.description:
        sentences.append(f"The site says: {quoted(parameter.description)}")
    if parameter.default and not parameter.required:
        sentences.append(f"Without it, the site takes {quoted(parameter.default)}.")
    if parameter.options and "enum" not in _value_schema(parameter) and parameter.type != "boolean":
        labels = sorted((option.label for option in parameter.options), key=str.casefold)
        sentences.append(f"Known values: {quoted(labels[:_MOST_VALUES_NAMED])}.")
    return " ".join(sentences)


def _purpose(parameter: Parameter, subject: str) -> str:
    name = parameter.name.replace("_", " ")
    if parameter.role in ("search", "sort"):
        return "Words to search for." if parameter.role == "search" else f"The order of the {subject}."
    if parameter.required:
        return f"Which {name}."
    if parameter.type == "boolean":
        return f'Turns on the site\'s "{name}" option.'
    if parameter.type == "date":
        is_day = all(len(example) == len("YYYY-MM-DD") for example in parameter.examples)
        return f'The site\'s "{name}" filter. ' + ("As YYYY-MM-DD." if is_day else "A date with a time.")
    return f'The site\'s "{name}" filter.' if parameter.type == "number" else f"Only {subject} with this {name}."


def quoted(value: object) -> str:
    """As JSON, so that the site's words read as data and cannot pass for ours."""
    return json.dumps(value, ensure_ascii=False)


def list_output(fields: Sequence[Field]) -> Json:
    properties = {"items": {"type": "array", "items": _record(fields, {})}, "total": _TOTAL, "next_cursor": _CURSOR_OUT}
    return {"type": "object", "properties": properties, "required": ["items", "next_cursor"]}


def detail_output(fields: Sequence[Field]) -> Json:
    content = {"type": "string", "description": "Its own text, as Markdown."}
    return _record(fields, {"content": content, "next_cursor": _CURSOR_OUT})


def _record(fields: Sequence[Field], others: Json) -> Json:
    """Fields of one name from several routes share a property."""
    properties: Json = {}
    for name in dict.fromkeys(field.name for field in fields):
        alike = [field for field in fields if field.name == name]
        types = list(dict.fromkeys("array" if field.many else _JSON_TYPES[field.type] for field in alike))
        types += [] if name in ("title", "url") else ["null"]
        properties[name] = {"type": types[0] if len(types) == 1 else types}
        if "array" in types:
            properties[name]["items"] = {"type": "string"}
        if alike[0].type == "date":
            properties[name]["description"] = "ISO 8601."
    return {"type": "object", "properties": properties | others, "required": ["title", *others]}
