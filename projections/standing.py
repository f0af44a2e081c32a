"""How a tool stands, as an operator is told it. A workflow stands or falls with the tools that it uses."""

from webmorph.events.errors import ErrorCode, Failure
from webmorph.events.tool import Tool
from webmorph.events.workflow import Use
from webmorph.projections.registry import Listed, Registry

CALLABLE = ("published", "validated", "dropped")
_OF_ACTIONS = {"published": "approved", "validated": "unapproved", "unpublished": "unapproved"}
_ANEW = "Its operator should `webmorph workflow validate` its file again"


def status_of(listed: Listed, registry: Registry) -> str:
    if listed.status in CALLABLE and cause_of_degrading(listed, registry):
        return "degraded"
    is_action = listed.current.tool.effect != "read"
    return _OF_ACTIONS.get(listed.status, listed.status) if is_action else listed.status


def cause_of_degrading(listed: Listed, registry: Registry) -> str:
    """Empty for a tool that is not degraded."""
    tool = listed.current.tool
    if tool.program.workflow:
        return failure.message if (failure := hindrance(tool, registry)) else ""
    condition = registry.health.of(tool.version)
    return condition.cause if condition.is_degraded else ""


def steps_of(tool: Tool) -> tuple[Use, ...]:
    """Empty, unless it is a workflow."""
    return tool.program.workflow.steps if tool.program.workflow else ()


def tool_of(step: Use, registry: Registry) -> Listed:
    listed = registry.by_id(step.tool)
    assert listed, "a workflow is made from the registry, which forgets no tool"
    return listed


def hindrance(tool: Tool, registry: Registry) -> Failure | None:
    """Why a workflow could not get to its end, which is known before its first request."""
    for step in steps_of(tool):
        if failure := hindrance_of(step, registry):
            return Failure(failure.code, f"Step `{step.name}` cannot be taken: {failure.message}")
    return None


def hindrance_of(step: Use, registry: Registry) -> Failure | None:
    listed = tool_of(step, registry)
    name, version = listed.name, listed.current.tool.version
    if step.writes and not listed.published:
        return Failure(ErrorCode.PERMISSION_DENIED, f"{name} is no longer approved. That takes `webmorph approve`.")
    if step.writes and (version.contract, version.program) != (step.contract, step.program):
        message = f"{name} has changed since the workflow was made. {_ANEW}, and approve it."
        return Failure(ErrorCode.PERMISSION_DENIED, message)
    if listed.status not in CALLABLE:
        return Failure(ErrorCode.PERMISSION_DENIED, f"{name} is {listed.status}. `webmorph publish` it by name.")
    if version.contract != step.contract:
        return Failure(ErrorCode.SITE_CHANGED, f"{name} has a new contract. {_ANEW}.")
    if (cause := cause_of_degrading(listed, registry)) and not registry.fallback_for(name):
        remedy = "`webmorph approve` it anew" if step.writes else "run `webmorph repair`"
        return Failure(ErrorCode.SITE_CHANGED, f"{name} is degraded. {cause} Its operator should {remedy}.")
    return None
