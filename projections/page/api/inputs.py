"""A described parameter as ours: its type, its values, and how several of them are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from webmorph.events.http import REDACTED
from webmorph.events.model import Parameter, ParameterType
from webmorph.events.outline import Option
from webmorph.projections.page.api.references import Part
from webmorph.projections.page.api.shapes import Shape
from webmorph.projections.page.text.entities import without_entities
from webmorph.projections.page.text.instructions import without_role_blocks
from webmorph.projections.page.text.words import identifier, shorten, tidy

_MOST_OPTIONS = 300
_MOST_EXAMPLES = 5
_LONGEST_VALUE = 200
_LONGEST_PROSE = 200
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"</?(a|b|br|code|div|em|h\d|i|li|ol|p|pre|span|strong|ul)\b[^<>]*>|\*\*|`+|^#+ ", re.I | re.M)
_DELIMITERS = {"ssv": " ", "spaceDelimited": " ", "pipes": "|", "pipeDelimited": "|", "tsv": "\t", "multi": ""}


@lru_cache(maxsize=1024)  # A shared parameter is on hundreds of operations.
def prose(text: str) -> str:
    """Markdown or HTML as one short line of plain text."""
    words = _MARKUP.sub(" ", _MARKDOWN_LINK.sub(r"\1", without_role_blocks(text)))
    return shorten(tidy(without_entities(words)), _LONGEST_PROSE)


def _schema_of(declared: Part) -> Shape:
    """Before OpenAPI 3, a parameter is its own schema."""
    return Shape(declared["schema"] or declared)


def query_parameters(declared: Part, key: str) -> Iterator[Parameter]:
    """One, or for an object one for each property that can be written on its own."""
    shape, is_required = _schema_of(declared), declared["required"].value is True
    style = declared["style"].text or declared["collectionFormat"].text or "form"
    explodes = declared["explode"].value if "explode" in declared else "schema" in declared and style == "form"
    if shape.type != "object":
        delimiter = "" if explodes else _DELIMITERS.get(style, ",")
        yield parameter_of(declared, key, delimiter, is_required)
    elif style == "deepObject" or explodes:
        required = shape["required"].texts if is_required else []
        for name, part in shape.properties.items():
            if Shape(part).type != "object":
                yield parameter_of(part, f"{key}[{name}]" if style == "deepObject" else name, "", name in required)
    elif is_required:
        yield parameter_of(declared, key, "", is_required)


def parameter_of(declared: Part, key: str, delimiter: str, is_required: bool) -> Parameter:
    """`delimiter` counts if it turns out to take several values."""
    shape = _schema_of(declared)
    takes_several = shape.type == "array"
    one = Shape(shape["items"]) if takes_several else shape
    choices = _usable(one.choices)
    options = choices if len(choices) <= _MOST_OPTIONS and one.type != "boolean" else []
    examples = [*_examples(declared, shape, "" if options else delimiter), *one["example"].texts]
    if not options and one.type != "boolean":
        examples += choices
    defaults = _usable(shape["default"].texts or one["default"].texts)
    description = prose(declared["description"].text or shape["description"].text)
    if one["format"].text == "date-time":
        description = f"{description} Written as 2024-01-31T09:00:00Z.".lstrip()
    return Parameter(
        name=identifier(key) or "value",
        key=key,
        type=_type_of(one),
        options=tuple(Option(value, value) for value in options),
        spelling=None if options else "as_is",
        examples=tuple(value for value in _usable(examples) if not options or value in options)[:_MOST_EXAMPLES],
        default=defaults[0] if len(defaults) == 1 else "",
        description=description,
        required=is_required,
        delimiter=delimiter if takes_several else None,
    )


def _type_of(shape: Shape) -> ParameterType:
    match shape.type:
        case "integer" | "number":
            return "number"
        case "boolean":
            return "boolean"
    return "date" if shape["format"].text == "date" else "string"


def _examples(declared: Part, shape: Shape, delimiter: str) -> Iterator[str]:
    """An example of several values, such as the corners of a box, stays whole if a delimiter can hold it together."""
    named = (example["value"] for _, example in islice(declared["examples"].entries(), _MOST_EXAMPLES))
    listed = islice(shape["examples"].elements(), _MOST_EXAMPLES)
    for example in (declared["example"], declared["x-example"], *named, shape["example"], *listed):
        yield from [delimiter.join(example.texts)] if delimiter else example.texts


def _usable(values: list[str]) -> list[str]:
    return [value for value in dict.fromkeys(values) if 0 < len(value) <= _LONGEST_VALUE and REDACTED not in value]
