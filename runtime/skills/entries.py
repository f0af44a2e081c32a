"""What SKILL.md says of each tool."""

import re
from collections.abc import Iterator
from itertools import islice

from webmorph.events.base import Json
from webmorph.events.tool import OWN_INPUTS, Tool
from webmorph.projections.page.text.words import shorten
from webmorph.projections.skill import Skill
from webmorph.runtime.skills import vetting
from webmorph.runtime.skills.quoting import code, listed, prose
from webmorph.runtime.workflows.trimming import NOTE

_LONGEST_CHOICES = 200
_MOST_VALUES_SHOWN = 5
_LONGEST_VALUE = 50
_LONGEST_INTENT = 300
# What the generator's descriptions say, and an entry says in its own way.
_SENTENCES_REPEATED = re.compile(
    r"Each item has |Returns (?:\w+, )+(?:and its )?content\b|Pass an item's `|`\w+` chooses among "
)
_FILTERS = re.compile(r", (?:optionally )?filtered by [^.]*(?=\.$)")


def entries(skill: Skill) -> Iterator[str]:
    """Lists that have the same filters or fields show them once."""
    first_to_take: dict[tuple[str, ...], str] = {}
    first_to_give: dict[tuple[str, ...], str] = {}
    for key, tool in skill.tools.items():
        intent, required = _intent(tool, skill), tool.input_schema["required"]
        yield f"- `{tool.name}`: {prose(intent)}".rstrip(": ")
        if not all(f"`{name}`" in intent for name in required):
            yield f"  - Required: {', '.join(_input(tool, name, skill) for name in required)}"
        optional = [name for name in tool.input_schema["properties"] if name not in (*required, *OWN_INPUTS)]
        if inputs := tuple(_input(tool, name, skill) for name in optional):
            twin = first_to_take.setdefault(inputs, tool.name)
            yield f"  - Optional: {', '.join(inputs) if twin == tool.name else f'{listed(optional)}, as in `{twin}`'}"
        arguments, fields = example_arguments(skill, key), _fields(tool)
        twin = first_to_give.setdefault(fields, tool.name) if _is_list(tool) and len(fields) > 2 else tool.name
        result = _result(skill, key) if twin == tool.name else f"items like those of `{twin}`"
        yield f"  - {code(arguments)} gives {result}" if arguments else f"  - Gives {result}"


def _intent(tool: Tool, skill: Skill) -> str:
    said = [each for each in vetting.sentences(tool.description, skill) if not _SENTENCES_REPEATED.match(each)]
    hosts = "|".join(re.escape(host) for host, _ in sorted(skill.scope.authorities))
    short = (re.sub(rf" on (?:{hosts})(?=[ ,]|\.$)", "", _FILTERS.sub("", each)) for each in said)
    return shorten(
        " ".join(each for each in short if vetting.names_only_the_real(each, skill, [tool])), _LONGEST_INTENT
    )


def _input(tool: Tool, name: str, skill: Skill) -> str:
    schema = tool.input_schema["properties"][name]
    value, is_array = schema.get("items", schema), "items" in schema
    examples = [each for each in schema.get("examples", ()) if vetting.is_showable(each, skill)]
    if choices := value.get("enum"):
        is_shown = len(code(choices)) <= _LONGEST_CHOICES and vetting.is_showable(choices, skill)
        note = f"{'an array' if is_array else 'one'} of {code(choices) if is_shown else 'the values in tools.json'}"
    elif value["type"] == "boolean":
        note = "boolean"
    elif examples and name not in tool.input_schema["required"]:
        note = f"such as {code(examples[0])}"
    else:
        return f"`{name}`"
    return f"`{name}` ({note})"


def example_arguments(skill: Skill, key: str) -> Json | None:
    """Of a call that passed validation, unless its values may not be shown."""
    known = [skill.examples[key].arguments] if key in skill.examples else skill.tools[key].examples
    return next((each for each in known if vetting.is_showable(each, skill)), None)


def _is_list(tool: Tool) -> bool:
    """A workflow's result may be neither a list nor a thing."""
    return not tool.reads_one and "properties" in tool.output_schema["properties"].get("items", {}).get("items", {})


def _fields(tool: Tool) -> tuple[str, ...]:
    names = tool.record_fields if _is_list(tool) else tool.output_schema["properties"]
    return tuple(name for name in names if name not in ("next_cursor", NOTE))


def _result(skill: Skill, key: str) -> str:
    """A few values of one record, and the names of its other fields."""
    tool, example = skill.tools[key], skill.examples.get(key)
    records = example.records if example else ()
    record = next((each for each in records if vetting.is_showable(each.get("title"), skill)), {})
    # A URL is long, and says little that its name does not.
    telling = (name for name, value in record.items() if "://" not in str(value) and vetting.is_showable(value, skill))
    shown = {name: _cut(record[name]) for name in islice((n for n in telling if n != "content"), _MOST_VALUES_SHOWN)}
    others = listed([name for name in _fields(tool) if name not in shown])
    if not shown:
        return f"items with {others}" if _is_list(tool) else others
    return f"{'items like ' * _is_list(tool)}{code(shown)}" + (f", also {others}" if others else "")


def _cut(value: object) -> object:
    return shorten(value, _LONGEST_VALUE) if isinstance(value, str) else value
