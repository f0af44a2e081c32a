"""The read-only tools that a page declares through WebMCP, as operations."""

from collections.abc import Iterator

from msgspec.structs import replace

from webmorph.events.api import Operation
from webmorph.events.browser import Invoke, Widget
from webmorph.events.model import Endpoint, Parameter
from webmorph.events.wire import ARRAY, LITERAL
from webmorph.projections.page.api.inputs import parameter_of, prose
from webmorph.projections.page.api.operations import MOST_PARAMETERS, name_of
from webmorph.projections.page.api.references import Library, Part
from webmorph.projections.page.api.shapes import Shape
from webmorph.projections.page.data.json_pointers import escaped


def declared_operation(widget: Widget, url: str) -> Operation:
    """`url` is a page that declares it."""
    found = list(_parameters(Library(url, widget.schema).root, "", is_required=True))[:MOST_PARAMETERS]
    arguments = {each.key.removeprefix("@") + _mark(each): each.key for each in found}
    endpoint = Endpoint(url, drawn=True, actions=(Invoke(widget.name, arguments),))
    return Operation(name_of(widget.name) or "tool", "webmcp", endpoint, tuple(found), prose(widget.description))


def _parameters(schema: Part, path: str, is_required: bool) -> Iterator[Parameter]:
    shape = Shape(schema)
    for name, part in shape.properties.items():
        is_needed = is_required and name in shape["required"].texts
        if Shape(part).type != "object":
            yield replace(parameter_of(part, name, "", is_needed), key=f"@{path}{escaped(name)}")
        elif not path:
            yield from _parameters(part, f"{escaped(name)}/", is_needed)


def _mark(parameter: Parameter) -> str:
    return LITERAL * (parameter.type in ("number", "boolean")) + ARRAY * (parameter.delimiter is not None)
