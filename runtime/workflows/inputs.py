"""A workflow's own inputs. What the file does not say of one is taken from the tool that it is passed to."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from webmorph.actors.generator.schemas import MAX_INPUT_LENGTH
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.runtime.documents.parts import Part, choices
from webmorph.runtime.interpreter.contract import checked_value

_KEYS = ("description", "example", "default", "required", "type", "enum")
_TYPES = ("string", "number", "integer", "boolean", "array")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")
_TEXT = {"type": "string", "maxLength": MAX_INPUT_LENGTH}
_MOST_VALUES = 50
_LONGEST_DESCRIPTION = 500


class Input(NamedTuple):
    part: Part
    schema: Json
    is_required: bool
    default: Any = None
    example: Any = None  # What validation calls it with.

    @property
    def may_be_absent(self) -> bool:
        return not self.is_required and self.default is None


def read_inputs(part: Part | None, takers: Mapping[str, Json]) -> dict[str, Input]:
    """`takers` has the schema of the first tool input that each is passed to as it is."""
    if part is None:
        return {}
    if isinstance(part.value, list):  # Of names alone.
        declared = {each.text(): each._replace(value=None) for each in part.value}
    else:
        declared = part.members("query: {example: kettle}")
    for name, each in declared.items():
        if not _NAME.fullmatch(name) or name == "cursor":
            raise each.misnamed("An input's name is a letter, then up to 63 letters, digits or _, and is not `cursor`.")
    return {name: _input(name, each, takers.get(name, _TEXT)) for name, each in declared.items()}


def fitted(name: str, value: Any, schema: Json, part: Part, whose: str = "") -> Any:
    """The value as a call would take it."""
    try:
        checked = checked_value(name, value, schema)
    except CallError as error:
        raise part.mistake(f"{whose}{error.failure.message}") from error
    if checked is None:
        raise part.mistake(f"{part.key} is empty. Give it a value, or leave it out.")
    return checked


def _input(name: str, part: Part, taker: Json) -> Input:
    said = part.members(f"{name}: {{example: kettle}}", _KEYS)
    schema = _schema(said, taker)
    default, example = (
        fitted(name, said[key].plain(), schema, said[key]) if key in said else None for key in ("default", "example")
    )
    is_required = said["required"].value if "required" in said else default is None
    if not isinstance(is_required, bool) or (is_required and default is not None):
        raise said["required"].mistake("`required` is true or false, and an input with a `default` is not required.")
    if default is not None:
        schema["description"] += f" Without it, {json.dumps(default, ensure_ascii=False)} is taken."
    schema["description"] = schema["description"].strip()
    known = [example] if example is not None else schema.pop("examples", None) or schema.get("enum", ())
    if is_required and example is None:
        example = next(iter(known), None)
    return Input(part, schema | ({"examples": list(known[:1])} if known else {}), is_required, default, example)


def _schema(said: Mapping[str, Part], taker: Json) -> Json:
    schema = {"description": ""} | taker
    if "type" in said and (kind := said["type"].text()) != schema["type"]:
        if kind not in _TYPES:
            raise said["type"].mistake(f"That is no type. {choices(kind, _TYPES)}")
        by_type: Json = {"string": _TEXT, "array": array_of(_TEXT)}
        schema = {"description": ""} | by_type.get(kind, {"type": kind})
    if "enum" in said:
        if schema["type"] != "string" or not (options := said["enum"].elements("[small, large]")):
            raise said["enum"].mistake("`enum` is for an input of type `string`, and lists at least one value.")
        schema["enum"] = [fitted("enum", each.scalar(), schema, each) for each in options]
        schema.pop("examples", None)
    if "description" in said:
        schema["description"] = said["description"].text()
        if len(schema["description"]) > _LONGEST_DESCRIPTION:
            raise said["description"].mistake(f"Shorten it to {_LONGEST_DESCRIPTION} characters.")
    return schema


def array_of(schema: Json = _TEXT) -> Json:
    return {"type": "array", "items": schema, "maxItems": _MOST_VALUES}
