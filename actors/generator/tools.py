"""What every tool is made of: a contract, a program, a description, and the calls that will test it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.events.base import Json
from webmorph.events.errors import ErrorCode
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Parameter
from webmorph.events.program import Http, Program, Route
from webmorph.events.tool import BROWSER_SUFFIX, Tool, Trials

TIMEOUT = 30.0
HTTP_ERRORS = tuple(code for code in ErrorCode if code != ErrorCode.LOCATOR_MISSING)  # Only a browser's steps locate.
NEEDS_BROWSER = ("Chromium, Chrome or Edge is installed.",)

Made = tuple[Tool, Trials]


def _in_browser(tool: Tool) -> Tool:
    return replace(tool, transport="browser", errors=tuple(ErrorCode), preconditions=NEEDS_BROWSER)


def fallback_of(tool: Tool, route: Route) -> Tool:
    """The same contract, kept by a browser."""
    program = Program((route,), identifiers=tool.program.identifiers)
    return _in_browser(replace(tool, name=tool.name + BROWSER_SUFFIX, program=program))


def tool_of(
    capability: Capability,
    description: str,
    inputs: Json,
    output: Json,
    routes: Sequence[Route],
    examples: Sequence[Json],
) -> Tool:
    quotation = f" The site says: {schemas.quoted(capability.summary)}" if capability.summary else ""
    credentials = {step.credential for route in routes for step in route.steps if isinstance(step, Http)} - {""}
    tool = Tool(
        name=capability.name,
        description=description + quotation,
        transport="http",
        effect="read",
        input_schema=inputs,
        output_schema=output,
        program=Program(tuple(routes)),
        timeout=TIMEOUT,
        errors=HTTP_ERRORS,
        examples=tuple(examples),
        rank=capability.rank,
        preconditions=tuple(f"The credential {name} is set." for name in sorted(credentials)),
        evidence=capability.evidence,
    )
    return _in_browser(tool) if capability.needs_browser else tool


def names_of(fields: Sequence[Field]) -> str:
    return ", ".join(dict.fromkeys(field.name for field in fields))


def calls_with(needed: Sequence[Parameter]) -> list[Json]:
    """The examples of required inputs are in step. Search words go with the first of the others."""
    words = next((each for each in needed if each.role == "search"), None)
    count = len(words.examples) if words else min((len(each.examples) for each in needed), default=1)
    calls = (
        {
            each.name: schemas.argument(each, each.examples[0 if words and each is not words else index])
            for each in needed
        }
        for index in range(count)
    )
    return list({str(call): call for call in calls}.values())


def untried(parameter: Parameter, most: int = 1) -> list[str]:
    return [option.label for option in reversed(parameter.options) if option.label not in parameter.tried][:most]


def variations_of(optional: Sequence[Parameter]) -> dict[str, tuple[Any, ...]]:
    return {
        each.name: tuple(schemas.argument(each, label) for label in dict.fromkeys([*untried(each), *each.examples]))
        for each in optional
    }
