"""The forms and controls that write."""

from webmorph.events.actions import Sighted
from webmorph.events.base import Json
from webmorph.projections.registry import Listed, Registry
from webmorph.projections.standing import status_of
from webmorph.runtime.log import Log
from webmorph.runtime.operator.candidates import actions_of


def actions_json(log: Log, registry: Registry) -> list[Json]:
    """Those that discovery saw, and then any others that have a tool."""
    made = {each.id: _tool_json(each, registry) for each in registry.tools if each.current.tool.effect != "read"}
    found = [_sighted_json(each) | made.pop(name, {}) for name, each in actions_of(log).items()]
    return [*found, *({"evidence": ()} | each for each in made.values())]


def _sighted_json(action: Sighted) -> Json:
    return {
        "name": action.name,
        "risk": action.risk,
        "status": "found",
        "schema": action.schema,
        "evidence": action.clues,
        "pages": action.pages,
    }


def _tool_json(listed: Listed, registry: Registry) -> Json:
    tool = listed.current.tool
    return {
        "name": listed.name,
        "risk": tool.effect,
        "status": status_of(listed, registry),
        "schema": tool.input_schema,
    }
