"""JSON Schemas that every client accepts: flat objects, with no references, unions of schemas or formats."""

import json
from collections.abc import Sequence
from typing import Any

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.model import Parameter

MAX_INPUT_LENGTH = 500
MAX_URL_INPUT_LENGTH = 4100
_MOST_VALUES_NAMED = 20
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
CURSOR_IN = {
    "type": "string",
    "maxLength": MAX_URL_INPUT_LENGTH,
    "description": "The `next_cursor` of the call before, with the other inputs unchanged.",
}


def inputs(properties: Json, required: Sequence[str]) -> Json:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def argument(parameter: Parameter, label: str) -> Any:
    """A label as the JSON value that a caller gives."""
    return json.loads(label) if parameter.type in ("number", "boolean") else label


def input_for(parameter: Parameter, subject: str) -> Json:
    name = parameter.name.replace("_", " ")
    examples = [argument(parameter, label) for label in dict.fromkeys(parameter.examples)][:2]
    if parameter.role == "search":
        text = {"type": "string", "minLength": 1, "maxLength": MAX_INPUT_LENGTH}
        return text | {"description": "Words to search for.", "examples": examples}
    if parameter.type == "boolean":
        return {"type": "boolean", "description": f'Turns on the site\'s "{name}" option.'}
    purpose = f"The order of the {subject}." if parameter.role == "sort" else f"Only {subject} with this {name}."
    if parameter.default:
        purpose += f" Without it, the site takes {json.dumps(parameter.default, ensure_ascii=False)}."
    labels = sorted((option.label for option in parameter.options), key=str.casefold)
    if parameter.type != "string":
        form = " As YYYY-MM-DD." if parameter.type == "date" else ""
        kind = "number" if parameter.type == "number" else "string"
        return {"type": kind, "description": f'The site\'s "{name}" filter.{form}', "examples": examples}
    if parameter.spelling is None:
        return {"type": "string", "enum": labels, "description": purpose, "examples": examples}
    # Quoted as JSON, so that the site's words read as data.
    known = f" Known values: {json.dumps(labels[:_MOST_VALUES_NAMED], ensure_ascii=False)}." if labels else ""
    text = {"type": "string", "minLength": 1, "maxLength": MAX_INPUT_LENGTH}
    return text | {"description": purpose + known, "examples": examples}


def list_output(fields: Sequence[Field]) -> Json:
    properties = {"items": {"type": "array", "items": _record(fields, {})}, "next_cursor": _CURSOR_OUT}
    return {"type": "object", "properties": properties, "required": ["items", "next_cursor"]}


def detail_output(fields: Sequence[Field]) -> Json:
    content = {"type": "string", "description": "The page's own text, as Markdown."}
    return _record([fields[0], Field("url", type="url"), *fields[1:]], {"content": content, "next_cursor": _CURSOR_OUT})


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
