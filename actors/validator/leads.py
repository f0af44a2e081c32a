"""Which values of one tool's records may be meant for another's input.

Names must say so. A call alone proves too little: one kind's id 2 is another kind's id too.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from webmorph.events.base import Json
from webmorph.events.program import CallerUrl, Http
from webmorph.events.skill import Call
from webmorph.events.tool import BROWSER_SUFFIX, OWN_INPUTS, Tool
from webmorph.projections.page.addresses.templates import fits
from webmorph.projections.page.text.words import singular, words_of

_IDENTIFIERS = ("title", "name", "slug", "id", "number", "key", "code")
_CALLERS_OWN = (*OWN_INPUTS, "query", "sort", "title")
_SHORTEST_ABBREVIATION = 3


class Sampled(NamedTuple):
    tool: Tool
    calls: Sequence[Call]
    is_new: bool


class Lead(NamedTuple):
    giver: Sampled
    call: Call
    record: Json
    field: str
    value: Any


def open_inputs(tool: Tool) -> list[str]:
    """Those whose values a caller would have to find somewhere."""
    return [
        name
        for name, schema in tool.input_schema["properties"].items()
        if name not in (*_CALLERS_OWN, tool.program.language_input) and schema["type"] != "boolean"
    ]


def value_schema(tool: Tool, name: str) -> Json:
    schema: Json = tool.input_schema["properties"][name]
    return dict(schema.get("items", schema))


def leads_to(taker: Tool, name: str, tools: Sequence[Sampled]) -> Iterator[Lead]:
    """Likeliest first: from a list of the very things that the input names, then other lists, then details."""

    def distance(giver: Sampled) -> tuple[bool, bool, bool]:
        return giver.tool.reads_one, not _is_of_kind(name, giver.tool), not is_about(taker, giver.tool)

    for giver in sorted((each for each in tools if each.tool is not taker), key=distance):
        for field in _fields_for(taker, name, giver.tool):
            for call in giver.calls:
                for record in (each for each in call.records if field in each):
                    values = record[field] if isinstance(record[field], list) else [record[field]]
                    yield from (Lead(giver, call, record, field, each) for each in values if _suits(each, taker, name))


def _fields_for(taker: Tool, name: str, giver: Tool) -> list[str]:
    if name == "url" or name in _IDENTIFIERS:
        is_kin = name == "url" or is_about(taker, giver)
        return [name, *["title"] * (name == "name")] if is_kin and not giver.reads_one else []
    fields = giver.record_fields
    dates = {field for field, schema in fields.items() if "ISO 8601" in schema.get("description", "")}
    alike = [field for field in fields if singular(field) == singular(name) and field not in dates]
    return [*alike, *_IDENTIFIERS] if _is_of_kind(name, giver) else alike


def _nouns(tool: Tool) -> list[str]:
    return [singular(word) for word in words_of(tool.name.removesuffix(BROWSER_SUFFIX))] or [tool.name]


def is_about(taker: Tool, giver: Tool) -> bool:
    return _nouns(giver)[-1] in _nouns(taker)


def _is_of_kind(name: str, giver: Tool) -> bool:
    """Whether an input such as `tag`, `tag_id`, `searchtags` or `repo` is named for what the tool gives."""
    words = [word for word in map(singular, words_of(name)) if word not in _IDENTIFIERS]
    noun = _nouns(giver)[-1]
    return any(word.endswith(noun) or (len(word) >= _SHORTEST_ABBREVIATION and noun.startswith(word)) for word in words)


def _suits(value: Any, taker: Tool, name: str) -> bool:
    """Whether it is like the values that the input is known to take."""
    text, schema = str(value), value_schema(taker, name)
    if isinstance(value, bool) or text.endswith("…"):
        return False
    if "enum" in schema:
        return text.casefold() in {label.casefold() for label in schema["enum"]}
    if rules := [url.accepts for url in _caller_urls(taker) if url.input == name]:
        return any(fits(text, rule) for rule in rules)
    examples = taker.input_schema["properties"][name].get("examples", ())
    known = [each for example in examples for each in (example if isinstance(example, list) else [example])]
    return any(str(each).isdecimal() == text.isdecimal() for each in known)


def _caller_urls(tool: Tool) -> Iterator[CallerUrl]:
    steps = (step for route in tool.program.routes for step in route.steps)
    return (step.url for step in steps if isinstance(step, Http) and isinstance(step.url, CallerUrl))
