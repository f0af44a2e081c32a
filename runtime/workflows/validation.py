"""Trying a workflow on the live site, through the toolbox that will serve it. No action is sent."""

import json

import trio

from webmorph.actors.common.outages import is_outage
from webmorph.events.base import Json
from webmorph.events.decisions import WorkflowValidated
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Check, Tool, Verdict
from webmorph.events.upkeep import Finding, ToolRevalidated
from webmorph.projections.registry import Registry
from webmorph.projections.standing import hindrance
from webmorph.runtime.calls.toolbox import Toolbox
from webmorph.runtime.workflows.making import Made

_UNSENT = Check("sends", "inapplicable", "Validation never sends an action, so it and any later step are unproven.")
_FOUND = Check("controls", "passed", "The action's page has each of its controls, with the fingerprint that it had.")


def check_keepable(made: Made, registry: Registry, actions: frozenset[str]) -> None:
    """What a tool that is served needs, beyond what one run of the file does."""
    taken = registry.find(made.name)
    if taken.id != made.tool.name if taken else made.name in actions:
        part = made.top.get("name", made.top["steps"]._replace(line=1))
        raise part.mistake(f"The site already has a tool or action {made.name}. Give the workflow another `name`.")
    for step in (step for step in made.steps if not step.listed.published):
        message = f"A workflow that is kept uses published tools only. Run `webmorph publish SITE {step.tool.name}`."
        raise step.said["tool"].mistake(message)
    for name, each in made.inputs.items():
        if each.is_required and each.example is None:
            raise each.part.misnamed(f"Validation and agents need a value that works. Write `{name}: {{example: …}}`.")


async def validated(made: Made, file: str, toolbox: Toolbox) -> WorkflowValidated:
    verdict, _ = await _examine(made.tool, toolbox)
    return WorkflowValidated(name=made.name, file=file, tool=made.tool, verdict=verdict)


async def revalidated(tool: Tool, registry: Registry, toolbox: Toolbox) -> ToolRevalidated:
    verdict, finding = await _examine(tool, toolbox)
    return ToolRevalidated(
        version=tool.version, verdict=verdict, finding="broken" if hindrance(tool, registry) else finding
    )


async def _examine(tool: Tool, toolbox: Toolbox) -> tuple[Verdict, Finding]:
    results, slowest = [], 0.0
    for example in tool.examples:
        started = trio.current_time()
        try:
            results.append(await toolbox.rehearse(tool, example))
        except CallError as error:
            note = f"With {json.dumps(example, ensure_ascii=False)}: {error}"
            return Verdict((Check("runs", "failed", note),), round(slowest, 3)), _finding(error)
        slowest = max(slowest, trio.current_time() - started)
    if tool.effect != "read":
        checks = [Check("runs", "passed", "Each example got as far as the action."), _FOUND, _UNSENT]
    else:
        checks = [Check("runs", "passed", "Each example gave a result that fits the schema."), _not_empty(results)]
    verdict = Verdict(tuple(checks), round(slowest, 3))
    return verdict, "sound" if verdict.passed else "empty"


def _not_empty(results: list[Json]) -> Check:
    """A for-each over nothing calls nothing, and so proves nothing."""
    if all(
        result.get("items") != [] and any(each not in (None, "", []) for each in result.values()) for result in results
    ):
        return Check("not_empty", "passed", "Each example found something.")
    return Check("not_empty", "failed", "An example found nothing. Give inputs an `example` that has hits.")


def _finding(error: CallError) -> Finding:
    if error.failure.code == ErrorCode.PERMISSION_DENIED:
        return "closed"
    return "unreachable" if is_outage(error) else "empty" if error.failure.code == ErrorCode.NOT_FOUND else "broken"
