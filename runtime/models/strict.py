"""A tool's schema in the subset that both providers can enforce while a model writes."""

import json

from webmorph.events.base import Json

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
# What a provider would reject is said in words. Whoever runs the tool still checks the arguments.
_IN_WORDS = {
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "pattern": "Matches {}.",
    "default": "Give {} for the default.",
}


def strict_schema(schema: Json) -> Json:
    """Every property becomes required: OpenAI demands it, and Anthropic allows few optional or nullable ones."""
    strict: Json = {"type": schema.get("type") or _TYPES[type(schema["enum"][0])]}
    notes = [words.format(json.dumps(schema[key])) for key, words in _IN_WORDS.items() if key in schema]
    if description := " ".join([schema.get("description", ""), *notes]).strip():
        strict["description"] = description
    if "enum" in schema:
        strict["enum"] = list(schema["enum"])
    if strict["type"] == "array":
        strict["items"] = strict_schema(schema["items"])
    if strict["type"] == "object":
        if schema.get("additionalProperties"):
            raise ValueError("A strict object has no free keys. Offer an array of names and values.")
        properties = {name: strict_schema(part) for name, part in schema.get("properties", {}).items()}
        strict |= {"properties": properties, "required": list(properties), "additionalProperties": False}
    return strict
