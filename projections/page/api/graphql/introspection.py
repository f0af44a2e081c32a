"""Asking a GraphQL server for its schema, and making an operation of each field that gives things."""

import json
from collections.abc import Iterator
from itertools import islice

import msgspec

from webmorph.events.api import Operation
from webmorph.events.http import Page, Request
from webmorph.events.model import Endpoint
from webmorph.projections.page.api.graphql.arguments import arguments_of, description_of
from webmorph.projections.page.api.graphql.schema import Description, Member, Schema
from webmorph.projections.page.api.graphql.selections import Selector
from webmorph.projections.page.text.decoding import text_of
from webmorph.projections.page.text.words import free_name, identifier

_JSON_HEADERS = (("accept", "application/json"), ("content-type", "application/json"))
_MOST_OPERATIONS = 300
_MOST_TRIED = 2 * _MOST_OPERATIONS
_LONGEST_DOCUMENT = 20_000  # Well within what the policy parses.
# Only what is used, and only what the oldest servers know. What is deprecated is left out unless asked for.
_INTROSPECTION = """query IntrospectionQuery { __schema { queryType { name } types {
kind name possibleTypes { name } enumValues { name } inputFields { ...Input }
fields { name description args { ...Input } type { ...Reference } } } } }
fragment Input on __InputValue { name description defaultValue type { ...Reference } }
fragment Reference on __Type { kind name
ofType { kind name ofType { kind name ofType { kind name ofType { kind name ofType { kind name } } } } } }"""


class _Data(msgspec.Struct):
    schema: Description = msgspec.field(name="__schema")


class _Answer(msgspec.Struct):
    data: _Data


def introspection_request(url: str) -> Request:
    return Request(
        url, "POST", purpose="description", headers=_JSON_HEADERS, body=json.dumps({"query": _INTROSPECTION})
    )


def operations_in_schema(page: Page, url: str) -> list[Operation]:
    """In the schema's order. Empty if introspection is closed, or the answer is broken."""
    try:
        schema = Schema(msgspec.json.decode(text_of(page), type=_Answer).data.schema)
        return list(islice(_operations_in(schema, url), _MOST_OPERATIONS))
    except (msgspec.DecodeError, RecursionError):
        return []


def _operations_in(schema: Schema, url: str) -> Iterator[Operation]:
    selector, names = Selector(schema), set[str]()
    for path in islice(_paths_in(schema, selector), _MOST_TRIED):
        own, whole = _snake(path[-1].name), _snake(" ".join(step.name for step in path))
        name = free_name(whole if own in names else own, names)
        if operation := _operation_at(path, name, url, schema, selector):
            names.add(name)
            yield operation


def _paths_in(schema: Schema, selector: Selector) -> Iterator[tuple[Member, ...]]:
    """The root's own fields come first, so that they get the plain names."""

    def giving_objects(fields: tuple[Member, ...]) -> list[Member]:
        # Some schemas offer their root again, as a field.
        return [each for each in fields if (given := schema.type_of(each)).is_composite and given is not schema.root]

    namespaces = []
    for field in giving_objects(schema.root.members):
        if selector.is_namespace(field):
            namespaces.append(field)
        else:
            yield (field,)
    for namespace in namespaces:
        yield from ((namespace, field) for field in giving_objects(schema.type_of(namespace).members))


def _operation_at(
    path: tuple[Member, ...], name: str, url: str, schema: Schema, selector: Selector
) -> Operation | None:
    field, answer = path[-1], "/data/" + "/".join(step.name for step in path)
    selection = selector.select(field)
    arguments = arguments_of(field, selection, answer, schema) if selection.text else None
    if arguments is None:
        return None
    document = _document(path, arguments.declared, selection.text)
    if len(document) > _LONGEST_DOCUMENT:
        return None
    body = json.dumps({"query": document, "variables": arguments.variables}, separators=(",", ":"))
    return Operation(
        name,
        "graphql",
        Endpoint(url, "POST", headers=_JSON_HEADERS, body=body),
        arguments.parameters,
        summary=description_of(field),
        noun=_snake(selection.item),
        answer=answer,
        turning=arguments.turning,
    )


def _document(path: tuple[Member, ...], arguments: tuple[Member, ...], selection: str) -> str:
    # A variable that is left out lets the argument's default stand, but only a nullable one may be left out.
    types = (str(each.type) if each.is_required else str(each.type).removesuffix("!") for each in arguments)
    declared = ", ".join(f"${each.name}: {kind}" for each, kind in zip(arguments, types, strict=True))
    passed = ", ".join(f"{each.name}: ${each.name}" for each in arguments)
    text = f"{{ {path[-1].name}{passed and f'({passed})'} {selection} }}"
    for namespace in reversed(path[:-1]):
        text = f"{{ {namespace.name} {text} }}"
    return f"query{declared and f'({declared})'} {text}"


def _snake(name: str) -> str:
    return identifier(name, most_words=6, longest=40) or "item"
