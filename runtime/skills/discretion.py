"""A skill is made to be copied about, so that of a signed-in site has the names of things and none of their values."""

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.tool import Tool
from webmorph.projections.skill import Skill


def without_pages(skill: Skill) -> Skill:
    tools = {key: _bare(tool) for key, tool in skill.tools.items()}
    return skill._replace(title="", tools=tools, examples={}, summary=None)


def _bare(tool: Tool) -> Tool:
    """Even a description quotes the site. The server's own list of tools has all of it."""
    inputs, output = _shape(tool.input_schema), _shape(tool.output_schema)
    return replace(tool, description="", examples=(), input_schema=inputs, output_schema=output)


def _shape(schema: Json) -> Json:
    shape: Json = {key: schema[key] for key in ("type", "required", "additionalProperties") if key in schema}
    if "properties" in schema:
        shape["properties"] = {name: _shape(part) for name, part in schema["properties"].items()}
    if "items" in schema:
        shape["items"] = _shape(schema["items"])
    return shape
