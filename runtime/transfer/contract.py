"""Holding a file's tools to what agents, their clients and the interpreter rely on."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.extractor import Records, Tokens
from webmorph.events.program import FIRST_HIT, Browse, CallerUrl, Extract, FromStep, Http, Route, UrlRule
from webmorph.events.tool import BROWSER_SUFFIX, Tool
from webmorph.events.transfer import Portable
from webmorph.events.walking import parts_of
from webmorph.runtime.interpreter.contract import checked_arguments
from webmorph.runtime.operator.operations import NAME_RULE, TOOL_NAME
from webmorph.runtime.transfer.file import Fault, fault_of
from webmorph.runtime.transfer.schemas import Description, Input, Inputs, Output

_NAME = re.compile(f"{TOOL_NAME.pattern}({BROWSER_SUFFIX})?")
_LONGEST_TIMEOUT = 120
_MOST_EXAMPLES = 5
_MOST_STEPS = 12
_MOST_ACTIONS = 30


def contract_faults(tools: Sequence[Portable]) -> Iterator[Fault]:
    taken: set[str] = set()
    for index, each in enumerate(tools):
        place, names = f".tools[{index}]", {each.tool.name, each.id}
        if not all(map(_NAME.fullmatch, names)):
            yield Fault(place, NAME_RULE)
        elif names & taken:
            yield Fault(place, f"Two tools have the name {min(names & taken)}.")
        taken |= names
        malformed = list(_schema_faults(each.tool, f"{place}.tool"))
        yield from malformed or _tool_faults(each.tool, f"{place}.tool")


def _misfit(value: object, shape: object, place: str) -> list[Fault]:
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        return [fault_of(error, place)]
    return []


def _schema_faults(tool: Tool, place: str) -> Iterator[Fault]:
    yield from _misfit(tool.description, Description, f"{place}.description")
    yield from _output_faults(tool.output_schema, f"{place}.output_schema")
    if faults := _misfit(tool.input_schema, Inputs, f"{place}.input_schema"):
        yield from faults
        return
    for name, schema in tool.input_schema["properties"].items():
        own = f"{place}.input_schema.properties.{name}"
        if faults := _misfit(schema, Input, own):
            yield from faults
        elif name in tool.input_schema["required"] and not schema.get("examples"):
            yield Fault(own, "A required input has `examples`.")


def _output_faults(schema: Json, place: str) -> Iterator[Fault]:
    if faults := _misfit(schema, Output, place):
        yield from faults
        return
    for name, part in schema.get("properties", {}).items():
        yield from _output_faults(part, f"{place}.properties.{name}")
    if "items" in schema:
        yield from _output_faults(schema["items"], f"{place}.items")


def _tool_faults(tool: Tool, place: str) -> Iterator[Fault]:
    if not 0 < tool.timeout <= _LONGEST_TIMEOUT:
        yield Fault(f"{place}.timeout", f"A timeout is above 0 and at most {_LONGEST_TIMEOUT} s.")
    if not 0 < len(tool.examples) <= _MOST_EXAMPLES:
        yield Fault(f"{place}.examples", f"A tool has from 1 to {_MOST_EXAMPLES} examples.")
    for index, example in enumerate(tool.examples):
        try:
            checked_arguments(tool, example)
        except CallError as error:
            yield Fault(f"{place}.examples[{index}]", error.failure.message)
    results = tool.output_schema.get("properties", {})
    is_paged = "cursor" in tool.input_schema["properties"] and "next_cursor" in results
    if tool.output_schema["type"] != "object" or not is_paged or not {"items", "content"} & results.keys():
        yield Fault(place, "A tool takes `cursor`, and gives an object with `items` or `content`, and `next_cursor`.")
    yield from _program_faults(tool, f"{place}.program")


def _program_faults(tool: Tool, program: str) -> Iterator[Fault]:
    if tool.program.workflow:
        yield Fault(program, "A workflow is not imported. Give its own file to `webmorph workflow validate`.")
    if not tool.program.routes or not all(each.routes for each in tool.program.translations):
        yield Fault(program, "A program has a route, in each of its languages.")
    for place, part in parts_of(tool.program, program):
        match part:
            case Route():
                yield from _route_faults(part, tool, place)
            case UrlRule(templates=()):
                yield Fault(place, "A rule for URLs has a template.")
            case CallerUrl(input=name) if name not in (*tool.input_schema["required"], FIRST_HIT):
                yield Fault(place, "The caller's URL is a required input.")
            case Browse() if tool.transport != "browser":
                yield Fault(place, 'A tool that opens a browser has the `transport` "browser".')
            case Browse(actions=actions) if len(actions) > _MOST_ACTIONS:
                yield Fault(place, f"A step has at most {_MOST_ACTIONS} actions.")


def _route_faults(route: Route, tool: Tool, place: str) -> Iterator[Fault]:
    last = route.steps[-1] if route.steps else None
    if not isinstance(last, Extract) or isinstance(last.extractor, Tokens) or len(route.steps) > _MOST_STEPS:
        yield Fault(f"{place}.steps", f"A route has at most {_MOST_STEPS} steps, and the last extracts the answer.")
    elif isinstance(last.extractor, Records) == tool.reads_one:
        yield Fault(f"{place}.steps", "A list's route ends by extracting records, and no other does.")
    if not tool.input_schema["properties"].keys() >= {each.input for each in route.bindings}:
        yield Fault(f"{place}.bindings", "A binding names an input that the tool does not have.")
    pages, tokens = set[str](), set[str]()
    for index, step in enumerate(route.steps):
        if isinstance(step, Http):
            is_met = tokens >= {each.step for each in step.parameters if isinstance(each, FromStep)}
            pages.add(step.name)
        else:
            is_met = step.page in pages
            tokens |= {step.name} if isinstance(step.extractor, Tokens) else set()
        if not is_met:
            yield Fault(f"{place}.steps[{index}]", "A step uses only an earlier page, or tokens extracted from one.")
