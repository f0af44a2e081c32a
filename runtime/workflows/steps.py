"""One step of a workflow's file, held to the schemas of the tool that it calls."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.program import CallerUrl, Http
from webmorph.events.tool import Tool
from webmorph.events.workflow import INPUTS, ITEM, Given, Loop, Reference, Several, Term, Use, references_in
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import CALLABLE
from webmorph.runtime.documents.parts import Part, choices, named
from webmorph.runtime.interpreter.requests import caller_url
from webmorph.runtime.workflows.inputs import Input, fitted
from webmorph.runtime.workflows.terms import Scope, object_schema, types_of

MOST_TURNS = 20
_USUAL_TURNS = 5
_KEYS = ("id", "tool", "with", "for_each", "limit", "keep")
_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")
_CURSOR = {"type": ["string", "null"], "description": "Pass it as `cursor` for more. Null at the end."}


class Written(NamedTuple):
    """A step whose tool is known, and whose values are yet to be checked."""

    part: Part
    said: dict[str, Part]
    name: str
    listed: Listed
    tool: Tool  # As served.
    given: dict[str, Part]


def read_step(part: Part, registry: Registry, actions: frozenset[str]) -> Written:
    """`actions` are those that discovery found."""
    said = part.members("- tool: search_products", _KEYS)
    if "tool" not in said:
        raise part.mistake("This step has no `tool`. Name the one that it calls.")
    listed = _callable(said["tool"], registry, actions)
    name, tool = said.get("id", said["tool"]).text(), registry.as_served(listed)
    if not _ID.fullmatch(name) or name in (INPUTS, ITEM):
        raise said.get("id", part).mistake(
            "An `id` is a letter, then letters, digits or _, and not `inputs` or `item`."
        )
    given = said["with"].members("with: {query: kettle}") if "with" in said else {}
    for key in (key for key in given if key not in tool.input_schema["properties"]):
        way_out = choices(key, tool.input_schema["properties"])
        raise given[key].misnamed(f"{tool.name} has no input {named(key)}. {way_out}")
    for key in (key for key in tool.input_schema["required"] if key not in given):
        raise said.get("with", said["tool"]).misnamed(f"{tool.name} requires `{key}`. Give it under `with`.")
    return Written(part, said, name, listed, tool, given)


def _callable(part: Part, registry: Registry, actions: frozenset[str]) -> Listed:
    name = part.text()
    listed = registry.find(name)
    if (listed.current.tool.effect != "read" and not listed.published) if listed else name in actions:
        raise part.mistake(
            f"{name} writes to the site, and is not approved. That takes `webmorph approve SITE {name}`."
        )
    if listed is None:
        if renamed := registry.by_id(name):
            raise part.mistake(f"{name} has been renamed. Write `{renamed.name}`.")
        names = [each.name for each in registry.tools if each.status in CALLABLE and not each.is_workflow]
        raise part.mistake(f"The site has no tool {named(name)}. {choices(name, names)}")
    if listed.is_workflow:
        raise part.mistake(f"{name} is a workflow, and one cannot call another. Write out its steps here.")
    if listed.status not in CALLABLE:
        raise part.mistake(f"{name} is {listed.status}. See `webmorph tools SITE {name}`, and publish it by name.")
    return listed


def bound(step: Written, scope: Scope, inputs: Mapping[str, Input]) -> tuple[Use, Json]:
    """With the schema of its result."""
    version, result, loop = step.listed.current.tool.version, step.tool.output_schema, None
    if "for_each" in step.said:
        loop, item, result = _loop(step, scope, inputs)
        scope = scope.including(ITEM, item)
    elif stray := step.said.get("limit") or step.said.get("keep"):
        raise stray.misnamed(f"{stray.key} belongs to `for_each`. An input of the tool goes under `with`.")
    arguments = tuple((name, _argument(step.tool, name, part, scope, inputs)) for name, part in step.given.items())
    if loop and not any(each.source == ITEM for _, term in arguments for each in references_in(term)):
        raise step.said["for_each"].mistake("Every call would be the same. Use `$item` under `with`.")
    program = "" if step.tool.effect == "read" else version.program
    return Use(step.name, version.tool, version.contract, program, arguments, loop), result


def _loop(step: Written, scope: Scope, inputs: Mapping[str, Input]) -> tuple[Loop, Json, Json]:
    """With the schemas of `$item` and of the step's result."""
    part = step.said["for_each"]
    if step.tool.effect != "read":
        raise part.misnamed(
            f"{step.tool.name} writes, so it cannot be repeated. Call the workflow once for each thing."
        )
    over = scope.term(part)
    schema = scope.schema(over, part)
    if not isinstance(over, Reference | Several) or types_of(schema) != {"array"}:
        example = f"{over}.items" if "items" in schema.get("properties", {}) else "$found.items"
        raise part.mistake(f"`for_each` takes a list, as in `{example}`.")
    check_present(over, part, inputs)
    limit = step.said["limit"].value if "limit" in step.said else _USUAL_TURNS
    if type(limit) is not int or not 0 < limit <= MOST_TURNS:
        raise step.said["limit"].mistake(f"`limit` is a whole number from 1 to {MOST_TURNS}.")
    fields = _kept(step)
    items = {"type": "array", "items": object_schema(fields)}
    result = object_schema({"items": items, "next_cursor": _CURSOR}) | {"required": ["items", "next_cursor"]}
    return Loop(over, limit, tuple(fields)), schema.get("items", {"type": "string"}), result


def _kept(step: Written) -> Json:
    fields = {name: schema for name, schema in step.tool.record_fields.items() if name != "next_cursor"}
    if "keep" not in step.said:
        return fields
    chosen = step.said["keep"].elements("keep: [price]")
    for each in (each for each in chosen if each.text() not in fields):
        raise each.mistake(f"{step.tool.name} gives no {named(each.text())}. {choices(each.text(), fields)}")
    return {name: schema for name, schema in fields.items() if name in ("title", "url", *map(Part.text, chosen))}


def check_present(term: Term, part: Part, inputs: Mapping[str, Input]) -> None:
    for name in (str(each.path[0]) for each in references_in(term) if each.source == INPUTS and each.path):
        if inputs[name].may_be_absent:
            raise part.mistake(f"This needs `$inputs.{name}`, which a caller may leave out. Give it a `default`.")


def _argument(tool: Tool, name: str, part: Part, scope: Scope, inputs: Mapping[str, Input]) -> Term:
    term, wanted = scope.term(part), tool.input_schema["properties"][name]
    if not any(references_in(term)):
        _check_literal(tool, name, _literal(term), part)
        return term
    if name in tool.input_schema["required"] or not isinstance(term, Reference):
        check_present(term, part, inputs)
    offered = scope.schema(term, part)
    if not _suits(offered, wanted):
        kind, fields = " or ".join(sorted(types_of(offered))), offered.get("properties")
        way_out = "Pick an entry with `.0`, or use `for_each`." if "items" in offered else "Pass another value."
        way_out = f"Pick a field of it. {choices(name, fields)}" if fields else way_out
        raise part.mistake(f"`{name}` of {tool.name} is of type {wanted['type']}, and `{term}` of {kind}. {way_out}")
    if isinstance(term, Reference) and term.source == INPUTS and len(term.path) == 1:
        own = inputs[str(term.path[0])]
        for value in (*own.schema.get("enum", ()), *(each for each in (own.default, own.example) if each is not None)):
            _check_literal(tool, name, value, own.part)
    return term


def _literal(term: Term) -> Any:
    if isinstance(term, Several):
        return [_literal(each) for each in term.values]
    assert isinstance(term, Given), "any other has a reference"
    return term.value


def _check_literal(tool: Tool, name: str, value: Any, part: Part) -> None:
    checked = fitted(name, value, tool.input_schema["properties"][name], part, f"For {tool.name}, ")
    first = tool.program.routes[0].steps[0]
    is_url = isinstance(first, Http) and isinstance(first.url, CallerUrl) and first.url.input == name
    if isinstance(first, Http) and is_url and not tool.program.translations:
        try:
            caller_url(first, {name: checked})
        except CallError as error:
            raise part.mistake(f"{tool.name} does not take that. {error.failure.message}") from error


def _suits(offered: Json, wanted: Json) -> bool:
    """A number may be passed as text and text as a number, because sites give ids as either."""
    if "items" in wanted:
        return _suits(offered.get("items", offered), wanted["items"])
    return bool(types_of(offered) & ({"boolean"} if wanted["type"] == "boolean" else {"string", "number", "integer"}))
