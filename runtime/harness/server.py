"""The desk's tools and the harness's, over MCP."""

import json
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from webmorph import __version__
from webmorph.actors.common.consulting import DATA_RULE, offer_of
from webmorph.actors.modeller.harness.acts import HARNESS_ACTS
from webmorph.events.dialogue import Call
from webmorph.runtime.harness.desk import DESK_ACTS, Desk

_INSTRUCTIONS = (
    "WebMorph turns a website into read-only tools. With these you improve what its heuristics found: begin with "
    f"start_run, and end with finish. You propose, code verifies, and the operator publishes. {DATA_RULE}"
)


def build_server(desk: Desk) -> Server[Any]:
    # They write to WebMorph's own log, and never to the site.
    annotations = types.ToolAnnotations(destructive_hint=False, open_world_hint=True)
    tools = [
        types.Tool(name=each.name, description=each.description, input_schema=each.schema, annotations=annotations)
        for each in map(offer_of, (*DESK_ACTS, *HARNESS_ACTS))
    ]

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        result = await desk.answer(Call("", call.name, json.dumps(call.arguments or {})))
        return types.CallToolResult(content=[types.TextContent(text=result.text)], is_error=result.is_error)

    return Server(
        "webmorph-harness",
        version=__version__,
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
