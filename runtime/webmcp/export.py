"""A site's WebMCP definitions, and the script that registers them."""

import json
import re
from collections.abc import Collection, Iterable
from typing import Literal

import msgspec
from msgspec.structs import replace

from webmorph import __version__
from webmorph.events.base import Json
from webmorph.events.extractor import Detail
from webmorph.events.program import Extract, Program, Route, Step
from webmorph.events.tool import Tool
from webmorph.events.urls import origin_of
from webmorph.projections.registry import HANDOVER
from webmorph.runtime.browser.scripts import bundle
from webmorph.runtime.webmcp.coverage import obstacle_to

# What a page's own encoding could garble, and what would end or derail a `<script>` element that holds the text.
_UNSAFE = re.compile(r"[^\0-\x7f]|<(?=/?(?i:script)|!--)")


class Definition(msgspec.Struct, frozen=True, rename="camel"):
    name: str
    description: str
    input_schema: Json
    output_schema: Json
    program: Program


class LeftOut(msgspec.Struct, frozen=True):
    name: str
    reason: str


class Definitions(msgspec.Struct, frozen=True):
    format: Literal["webmorph-webmcp"]
    version: Literal[1]
    webmorph: str  # The release that wrote it.
    url: str
    tools: tuple[Definition, ...]
    left_out: tuple[LeftOut, ...]


def definitions_of(url: str, tools: Iterable[Tool], languages: Collection[str] = ()) -> Definitions:
    """`url` is where discovery started, on the origin of the pages that get the tools.

    `languages` are those of the site's pages.
    """
    covered, left_out = [], []
    for whole in tools:
        tool, dropped = _without_embedded_fields(whole)
        if reason := obstacle_to(tool, origin_of(url), languages):
            left_out.append(LeftOut(tool.name, reason))
            continue
        covered.append(Definition(tool.name, tool.description, tool.input_schema, tool.output_schema, tool.program))
        left_out += [LeftOut(f"{tool.name}.{name}", "it is in the data that a page embeds") for name in dropped]
    offered = tuple(_without_dead_ends(each, {other.name for other in covered}) for each in covered)
    return Definitions("webmorph-webmcp", 1, __version__, url, offered, tuple(left_out))


def script_of(definitions: Definitions) -> str:
    """All in ASCII. The definitions are one string in it, so nothing that a site wrote is ever read as code."""
    data = json.dumps(msgspec.json.encode(definitions).decode())
    code = f"{bundle('site.js', 'webmcp/page')}.offer(JSON.parse({data}));\n"
    head = f"// WebMCP tools, written by WebMorph {__version__}. To change them, export the site again.\n;"
    return head + _UNSAFE.sub(lambda sign: r"\x3c" if sign[0] == "<" else json.dumps(sign[0])[1:-1], code)


def _without_dead_ends(tool: Definition, offered: Collection[str]) -> Definition:
    """Less any advice to go on with a tool that the page does not have."""
    return replace(tool, description=HANDOVER.sub(lambda said: said[0] if said[1] in offered else "", tool.description))


def _without_embedded_fields(tool: Tool) -> tuple[Tool, list[str]]:
    """A thing that its page shows is worth reading, though a field or two come from the page's metadata."""
    dropped: dict[str, None] = {}

    def shown(step: Step) -> Step:
        if not (isinstance(step, Extract) and isinstance(detail := step.extractor, Detail)):
            return step
        names = [field.name for field in detail.fields[1:] if field.embedded]
        expected = tuple(name for name in detail.expected if name not in names)
        if detail.expected and not expected:  # Nothing would be left to tell the thing from a notice.
            return step
        dropped.update(dict.fromkeys(names))
        fields = tuple(field for field in detail.fields if field.name not in names)
        return replace(step, extractor=replace(detail, fields=fields, expected=expected))

    def of(routes: Iterable[Route]) -> tuple[Route, ...]:
        return tuple(replace(route, steps=tuple(map(shown, route.steps))) for route in routes)

    translations = tuple(replace(each, routes=of(each.routes)) for each in tool.program.translations)
    program = replace(tool.program, routes=of(tool.program.routes), translations=translations)
    if not dropped:
        return tool, []
    properties = {name: part for name, part in tool.output_schema["properties"].items() if name not in dropped}
    description = f"{tool.description} Here it gives no {', '.join(dropped)}."
    schema = tool.output_schema | {"properties": properties}
    return replace(tool, description=description, output_schema=schema, program=program), list(dropped)
