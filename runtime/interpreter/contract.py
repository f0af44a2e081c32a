"""Holding a call's arguments and its result to the tool's schemas."""

import difflib
import json
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import jsonschema_rs
import msgspec

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Tool
from webmorph.projections.page.text.words import shorten

_MOST_VALUES_NAMED = 40
_LONGEST_NAMING = 1500


def checked_arguments(tool: Tool, arguments: Json) -> Json:
    return checked_inputs(tool.input_schema, arguments)


def checked_inputs(schema: Json, arguments: Json) -> Json:
    """Models send null or "" for an input that they mean to leave out, and are careless of case and quotes."""
    properties = schema["properties"]
    if unknown := sorted(arguments.keys() - properties.keys()):
        raise _invalid(f"There is no input {shorten(unknown[0], 60)!a}. The inputs are: {', '.join(properties)}.")
    given = {name: checked_value(name, value, properties[name]) for name, value in arguments.items()}
    given = {name: value for name, value in given.items() if value is not None}
    for name in schema["required"]:
        if name not in given:
            raise _invalid(f"`{name}` is required. {_advice(properties[name])}")
    return given


def checked_value(name: str, value: Any, schema: Json) -> Any:
    """None for one that is left out."""
    if (value := _coerced(value, schema)) is None or value == "":
        return None
    parts = value if isinstance(value, list) else [value]
    is_broken = any(isinstance(part, str) and re.search("[\ud800-\udfff\0]", part) for part in parts)
    if is_broken or not _validator(msgspec.json.encode(schema)).is_valid(value):
        raise _invalid(f"`{name}` cannot be {shorten(ascii(value), 80)}. {_advice(schema, value)}")
    return value


def _coerced(value: Any, schema: Json) -> Any:
    if schema["type"] == "array" and value not in (None, ""):
        return [_coerced(each, schema["items"]) for each in _several(value, schema["items"])] or None
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    if schema["type"] == "string" and isinstance(value, int | float) and not isinstance(value, bool):
        value = str(value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if schema["type"] != "string" and re.fullmatch(r"true|false|-?(0|[1-9]\d{0,14})(\.\d{1,15})?", text, re.ASCII):
        return json.loads(text)
    return next((option for option in schema.get("enum", ()) if option.casefold() == text.casefold()), text)


def _several(value: Any, schema: Json) -> list[Any]:
    """One value will do for an array, and so will choices with commas between them."""
    if isinstance(value, list):
        return value
    options = {option.casefold() for option in schema.get("enum", ())}
    is_joined = isinstance(value, str) and options and value.strip().casefold() not in options
    return value.split(",") if is_joined else [value]


def _advice(schema: Json, given: Any = "") -> str:
    if schema["type"] == "array":
        options = schema["items"].get("enum", ())
        wrong = next((each for each in given if each not in options), "") if isinstance(given, list) else ""
        size = f" of at most {schema['maxItems']} values" if "maxItems" in schema else ""
        return f"Give an array{size}. For each of its values: {_advice(schema['items'], wrong)}"
    if "enum" in schema:
        return _choices(schema["enum"], str(given))
    if "minimum" in schema:
        return f"Give a whole number, {schema['minimum']} or more."
    limit = f" of at most {schema['maxLength']} characters" if "maxLength" in schema else ""
    example = f", such as {json.dumps(schema['examples'][0], ensure_ascii=False)}" if schema.get("examples") else ""
    return "Give true or false." if schema["type"] == "boolean" else f"Give a {schema['type']}{limit}{example}."


def _choices(options: Sequence[str], given: str) -> str:
    """All of them, or where they are many, those that are most like what was given."""
    if len(options) <= _MOST_VALUES_NAMED and sum(map(len, options)) <= _LONGEST_NAMING:
        return f"Give one of {json.dumps(options, ensure_ascii=False)}."
    wanted = given.casefold()[:100]

    def likeness(option: str) -> tuple[bool, float]:
        return wanted in option.casefold(), difflib.SequenceMatcher(None, option.casefold(), wanted).ratio()

    nearest = sorted(options, key=likeness, reverse=True)[: _MOST_VALUES_NAMED // 2]
    while len(nearest) > 1 and sum(map(len, nearest)) > _LONGEST_NAMING:
        nearest.pop()
    which = "The nearest are" if wanted else "The first are"
    return f"Give one of the {len(options)} values in its schema. {which} {json.dumps(nearest, ensure_ascii=False)}."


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
