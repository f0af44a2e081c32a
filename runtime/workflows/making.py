"""From a workflow's file to one tool. Whatever can be known to be wrong is found here, before anything is sent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from webmorph.actors.generator import schemas
from webmorph.events.base import Json
from webmorph.events.errors import ErrorCode
from webmorph.events.program import Program
from webmorph.events.tool import Tool
from webmorph.events.workflow import ID_PREFIX, INPUTS, Reference, Terms, Use, Workflow, references_in
from webmorph.projections.registry import Registry
from webmorph.runtime.documents.parts import Part
from webmorph.runtime.operator.operations import MAX_DESCRIPTION_LENGTH, NAME_RULE, TOOL_NAME
from webmorph.runtime.workflows.inputs import Input, array_of, read_inputs
from webmorph.runtime.workflows.outputs import read_output
from webmorph.runtime.workflows.steps import Written, bound, read_step
from webmorph.runtime.workflows.terms import Scope, object_schema
from webmorph.runtime.workflows.trimming import NOTE

RANK = 5000  # After the tools that it is made of, and before the actions.
MOST_STEPS = 12
MOST_CALLS = 50
_KEYS = ("name", "description", "site", "inputs", "steps", "output")
_WHOLE_INPUT = re.compile(r"\$\{?\s*inputs\.(\w+)\s*\}?")
_CURSOR = schemas.DETAIL_INPUTS["cursor"]
_WARNING = (
    "It changes the site, so the person is asked to confirm each call. Read `notices` to learn whether the site "
    "accepted it. Do not call it again to check."
)


class Made(NamedTuple):
    name: str
    tool: Tool  # Under its id.
    top: dict[str, Part]
    inputs: dict[str, Input]
    steps: list[Written]


def top_of(document: Part) -> dict[str, Part]:
    top = document.members("steps: …", _KEYS)
    if "steps" not in top:
        raise document.mistake("There are no `steps`. List them, as in `steps: [{tool: list_products}]`.")
    return top


def make(document: Part, registry: Registry, actions: frozenset[str]) -> Made:
    """Raises `MistakeError`. `actions` are the names of those that discovery found."""
    top = top_of(document)
    name = _name(top.get("name") or document._replace(value=re.sub(r"\W", "_", document.file.partition(".")[0])), top)
    written = [read_step(each, registry, actions) for each in top["steps"].elements("- tool: list_products")]
    _check_together(written, top["steps"])
    inputs = read_inputs(top.get("inputs"), dict(reversed(list(_takers(written)))))
    properties = {key: each.schema for key, each in inputs.items()}
    scope, steps = Scope({INPUTS: object_schema(properties)}, frozenset(each.name for each in written)), list[Use]()
    for each in written:
        step, result = bound(each, scope, inputs)
        scope, steps = scope.including(step.name, result), [*steps, step]
        if sum(map(_calls, steps)) > MOST_CALLS:
            raise each.part.mistake(f"With this step it could make over {MOST_CALLS} calls. Lower a `limit`.")
    output, output_schema = read_output(top.get("output"), written[-1], steps, scope, inputs)
    _check_all_used(inputs, steps, output)
    required = [key for key, each in inputs.items() if each.is_required]
    defaults = {key: each.default for key, each in inputs.items() if each.default is not None}
    tools = [each.tool for each in written]
    tool = Tool(
        name=ID_PREFIX + name,
        description=_description(top.get("description"), written, output_schema),
        transport="browser" if any(each.transport == "browser" for each in tools) else "http",
        effect=next((each.effect for each in tools if each.effect != "read"), "read"),
        input_schema=schemas.inputs(properties | ({} if output else {"cursor": _CURSOR}), required),
        output_schema=output_schema,
        program=Program((), workflow=Workflow(tuple(steps), defaults, output)),
        timeout=sum(_calls(step) * each.timeout for step, each in zip(steps, tools, strict=True)),
        errors=tuple(ErrorCode),
        examples=_examples(inputs),
        rank=RANK,
        preconditions=tuple(dict.fromkeys(need for each in tools for need in each.preconditions)),
        evidence=tuple(dict.fromkeys(each.listed.current.position for each in written)),
    )
    return Made(name, tool, top, inputs, written)


def _name(part: Part, top: Mapping[str, Part]) -> str:
    """Without one, the file's own will do, or else any: only a tool that is kept needs a good one."""
    if isinstance(part.value, str) and TOOL_NAME.fullmatch(part.value):
        return part.value
    if "name" in top:
        raise part.mistake(NAME_RULE)
    return "workflow"


def _calls(step: Use) -> int:
    return step.loop.limit if step.loop else 1


def _check_together(written: Sequence[Written], part: Part) -> None:
    if not 0 < len(written) <= MOST_STEPS:
        raise part.misnamed(f"A workflow has from 1 to {MOST_STEPS} steps, and this has {len(written)}.")
    for place, step in enumerate(written):
        earlier = written[:place]
        if twin := next((each for each in earlier if each.name == step.name), None):
            message = f"The step on line {twin.part.line} is called `{step.name}` too. Give this one another `id`."
            raise step.said.get("id", step.part).mistake(message)
        # One question then covers all that a call writes, and no call can stop half-way through its writes.
        if step.tool.effect != "read" and any(each.tool.effect != "read" for each in earlier):
            raise step.said["tool"].mistake("A workflow has at most one action. Put this one in a workflow of its own.")


def _takers(written: Sequence[Written]) -> Iterator[tuple[str, Json]]:
    """Each input that is passed on as it is, with the schema of what takes it."""
    for step in written:
        places = [(part, step.tool.input_schema["properties"][key]) for key, part in step.given.items()]
        places += [(step.said["for_each"], array_of())] if "for_each" in step.said else []
        yield from ((whole[1], schema) for part, schema in places if (whole := _WHOLE_INPUT.fullmatch(str(part.value))))


def _check_all_used(inputs: Mapping[str, Input], steps: Sequence[Use], output: Terms) -> None:
    terms = [term for pairs in (output, *(step.arguments for step in steps)) for _, term in pairs]
    terms += [step.loop.over for step in steps if step.loop]
    used = {Reference(each.source, each.path[:1]) for term in terms for each in references_in(term)}
    for name in (name for name in inputs if used.isdisjoint({Reference(INPUTS), Reference(INPUTS, (name,))})):
        raise inputs[name].part.misnamed(f"Nothing uses this input. Pass it on as `$inputs.{name}`, or remove it.")


def _examples(inputs: Mapping[str, Input]) -> tuple[Json, ...]:
    full = {name: each.example for name, each in inputs.items() if each.example is not None}
    bare = {name: value for name, value in full.items() if inputs[name].is_required}
    return (bare,) if bare == full else (bare, full)


def _description(part: Part | None, written: Sequence[Written], output: Json) -> str:
    """Tools are named by their ids, which the registry turns into their names of the day."""
    summary = " ".join(part.text().split()) if part else f"Call {', then '.join(each.listed.id for each in written)}."
    results = {name: schema for name, schema in output["properties"].items() if name not in (NOTE, "next_cursor")}
    fields = results["items"]["items"].get("properties") if "items" in results.get("items", {}) else None
    gives = f"Each item has {', '.join(fields)}." if fields else f"Returns {', '.join(results)}."
    warning = _WARNING if any(each.tool.effect != "read" for each in written) else ""
    room = MAX_DESCRIPTION_LENGTH - len(_WARNING) - 2
    if part and len(summary) > room:
        raise part.mistake(f"Some clients refuse a long description. Shorten it to {room} characters.")
    sentences = [summary + "." * summary[-1].isalnum(), gives * (len(summary + gives) < room), warning]
    return " ".join(filter(None, sentences))
