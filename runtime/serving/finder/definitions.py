"""The tools of `serve --catalog`. Their wording and schemas are ours, and hold no text of any site."""

import mcp_types as types

from webmorph.events.base import Json

PAGE_SIZE, LARGEST_PAGE = 10, 50
_TEXT = {"type": "string"}
_OBJECT = {"type": "object"}
_NEXT_CURSOR = {"type": ["string", "null"], "description": "Pass it as `cursor` for more. Null at the end."}
_CURSOR = _TEXT | {"description": "The `next_cursor` of the last result. Give the other inputs again, unchanged."}
_NAME = _TEXT | {"description": "A tool's `name`, from search_tools."}
_FACTS = {
    "name": _TEXT,
    "site": _TEXT,
    "description": _TEXT,
    "call_with": _TEXT | {"description": "The tool that calls it."},
}
# A string, because some clients refuse an object whose properties are not listed, and some empty it.
_CALL = {
    "name": _NAME,
    "arguments": _TEXT
    | {
        "description": "The tool's inputs as a JSON object. Leave it out if there are none.",
        "examples": ['{"query": "boots"}'],
    },
}
_LOCAL = types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def _object(properties: Json, *required: str) -> Json:
    return {"type": "object", "properties": properties, "required": list(required)}


def _page_of(item: Json) -> Json:
    items = {"type": "array", "items": _object(item, *item)}
    properties = {"items": items, "total": {"type": "integer"}, "next_cursor": _NEXT_CURSOR}
    return _object(properties, *properties)


SEARCH_TOOLS = types.Tool(
    name="search_tools",
    description=(
        "Find the websites' tools, best match first. Start here. "
        "Pass an item's `name` to describe_tool for its schemas and examples, or to call_tool to call it."
    ),
    input_schema=_object(
        {
            "query": _TEXT
            | {
                "description": "Words for the kind of thing or the site, not the value to look up. None gives all.",
                "examples": ["search books", "issues example.com"],
            },
            "site": _TEXT | {"description": "Only this site's tools: its id, short name, host or URL."},
            "limit": {
                "type": "integer",
                "minimum": 1,
                "description": f"The most tools to return: {PAGE_SIZE} unless given, and never over {LARGEST_PAGE}.",
            },
            "cursor": _CURSOR,
        }
    ),
    output_schema=_page_of(_FACTS | {"inputs": _TEXT | {"description": "Their names. `?` marks an optional one."}}),
    annotations=_LOCAL,
)
LIST_SITES = types.Tool(
    name="list_sites",
    description="List the websites that have tools here. Pass an item's `site` to search_tools for its tools.",
    input_schema=_object({"cursor": _CURSOR}),
    output_schema=_page_of({"site": _TEXT, "tools": {"type": "integer"}}),
    annotations=_LOCAL,
)
DESCRIBE_TOOL = types.Tool(
    name="describe_tool",
    description="Get a tool's input and output schemas, arguments that work, and the address of its site's skill.",
    input_schema=_object({"name": _NAME, "cursor": _CURSOR}, "name"),
    output_schema=_object(
        _FACTS
        | {
            "effect": _TEXT | {"description": "read; or for an action write, sensitive or destructive."},
            "skill": _TEXT | {"description": "The resource that tells how the site's tools fit together."},
            "input_schema": _OBJECT,
            "examples": {"type": "array", "items": _OBJECT},
            "output_schema": _OBJECT,
            "content": _TEXT | {"description": "In place of the last three if they are large: their JSON, in parts."},
            "next_cursor": _NEXT_CURSOR,
        },
        *_FACTS,
    ),
    annotations=_LOCAL,
)
CALL_TOOL = types.Tool(
    name="call_tool",
    description="Call a tool that search_tools found, and get its result. It only reads, and never changes a site.",
    input_schema=_object(_CALL, "name"),
    annotations=types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=True),
)
CALL_ACTION = types.Tool(
    name="call_action",
    description="Call a tool that changes a site. The person is shown what will be sent, and must confirm it.",
    input_schema=_object(_CALL, "name"),
    annotations=types.ToolAnnotations(
        read_only_hint=False, idempotent_hint=False, destructive_hint=True, open_world_hint=True
    ),
)
