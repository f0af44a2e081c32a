"""Holding a call's arguments and its result to the tool's schemas."""

import json
import math
import re
from functools import lru_cache
from typing import Any

import jsonschema_rs
import msgspec

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Tool
from webmorph.projections.page.text.words import shorten

_MOST_VALUES_NAMED = 40


def checked_arguments(tool: Tool, arguments: Json) -> Json:
    """Models send null or "" for an input that they mean to leave out, and are careless of case and quotes."""
    properties = tool.input_schema["properties"]
    if unknown := sorted(arguments.keys() - properties.keys()):
        raise _invalid(f"There is no input {shorten(unknown[0], 60)!a}. The inputs are: {', '.join(properties)}.")
    given = {name: _coerced(value, properties[name]) for name, value in arguments.items()}
    given = {name: value for name, value in given.items() if value is not None and value != ""}
    for name in tool.input_schema["required"]:
        if name not in given:
            raise _invalid(f"`{name}` is required. {_advice(properties[name])}")
    for name, value in given.items():
        parts = value if isinstance(value, list) else [value]
        is_broken = any(isinstance(part, str) and re.search("[\ud800-\udfff\0]", part) for part in parts)
        if is_broken or not _validator(msgspec.json.encode(properties[name])).is_valid(value):
            raise _invalid(f"`{name}` cannot be {shorten(ascii(value), 80)}. {_advice(properties[name])}")
    return given


def _coerced(value: Any, schema: Json) -> Any:
    if schema["type"] == "array" and value not in (None, ""):
        return [_coerced(each, schema["items"]) for each in (value if isinstance(value, list) else [value])] or None
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if schema["type"] == "string" and isinstance(value, int | float) and not isinstance(value, bool):
        value = str(value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if schema["type"] != "string" and re.fullmatch(r"true|false|-?(0|[1-9]\d{0,14})(\.\d{1,15})?", text):
        return json.loads(text)
    return next((option for option in schema.get("enum", ()) if option.casefold() == text.casefold()), text)


def _advice(schema: Json) -> str:
    if schema["type"] == "array":
        return f"Give an array. For each of its values: {_advice(schema['items'])}"
    if "enum" in schema:
        return f"Give one of {json.dumps(schema['enum'][:_MOST_VALUES_NAMED], ensure_ascii=False)}."
    limit = f" of at most {schema['maxLength']} characters" if "maxLength" in schema else ""
    example = f", such as {json.dumps(schema['examples'][0], ensure_ascii=False)}" if schema.get("examples") else ""
    return f"Give a {schema['type']}{limit}{example}."


def _invalid(message: str) -> CallError:
    return CallError(ErrorCode.INPUT_INVALID, message)


def check_result(tool: Tool, result: Json) -> None:
    for error in _validator(msgspec.json.encode(tool.output_schema)).iter_errors(result):
        place = "/".join(map(str, error.instance_path))
        raise CallError(
            ErrorCode.OUTPUT_INVALID,
            f"The answer breaks the tool's schema at /{place}: {shorten(error.message, 200)}.",
        )


@lru_cache(maxsize=1024)
def _validator(schema: bytes) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(msgspec.json.decode(schema))
