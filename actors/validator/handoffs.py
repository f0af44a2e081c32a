"""Proving that a value from one tool's answer gets the right thing from another tool.

Validation has mostly made such a call already. Where it has not, an input is worth one more.
"""

from collections.abc import Sequence
from contextlib import suppress

from webmorph.actors.common.samples import in_short
from webmorph.actors.ports import Tools
from webmorph.actors.validator.leads import Lead, Sampled, leads_to, value_schema
from webmorph.events.base import Json
from webmorph.events.errors import CallError
from webmorph.events.skill import Call, Handoff
from webmorph.events.tool import Tool
from webmorph.projections.page.sets import overlap
from webmorph.projections.page.text.words import plain

# A lively list changes a little by itself, also where the site ignores the value.
_MOST_OVERLAP = 0.8


async def prove(taker: Sampled, inputs: Sequence[str], sampled: Sequence[Sampled], tools: Tools) -> list[Handoff]:
    """At most one for each of the inputs."""
    tool, calls, proven = taker.tool, list(taker.calls), []
    leads = {name: list(leads_to(tool, name, sampled)) for name in inputs}
    for name in inputs:
        handoff = _among(calls, tool, name, leads[name])
        if not handoff and calls and _is_worth_a_call(tool, name):
            # Two old tools had their chance in an earlier round.
            new = (
                _arguments(tool, calls, name, each, leads) for each in leads[name] if taker.is_new or each.giver.is_new
            )
            if arguments := next((each for each in new if all(call.arguments != each for call in calls)), None):
                with suppress(CallError):
                    calls += in_short([(arguments, (await tools.call(tool, arguments)).result)])
                    handoff = _among(calls, tool, name, leads[name])
        proven += [handoff] if handoff else []
    return proven


def _is_worth_a_call(tool: Tool, name: str) -> bool:
    """A caller can do without an optional enum's hand-off, because the schema lists its values."""
    return name in tool.input_schema["required"] or not (tool.reads_one or "enum" in value_schema(tool, name))


def _arguments(tool: Tool, calls: Sequence[Call], name: str, lead: Lead, leads: dict[str, list[Lead]]) -> Json:
    """Other required inputs come from the same record or the call that gave it, and else from the broadest call."""
    required = tool.input_schema["required"]
    bare = (call for call in calls if call.arguments.keys() == set(required))
    broadest = max(bare, key=lambda call: (bool(call.cursor), len(call.keys)), default=calls[0])
    shared = {other: value for other, value in lead.call.arguments.items() if other in required}
    beside = {o: each.value for o in required for each in reversed(leads.get(o, [])) if each.record is lead.record}
    is_array = tool.input_schema["properties"][name]["type"] == "array"
    return broadest.arguments | shared | beside | {name: [lead.value] if is_array else lead.value}


def _among(calls: Sequence[Call], tool: Tool, name: str, leads: Sequence[Lead]) -> Handoff | None:
    is_enum = "enum" in value_schema(tool, name)

    def spelt(value: object) -> str:
        text = str(value[0] if isinstance(value, list) and len(value) == 1 else value)
        return text.casefold() if is_enum else text

    given = [call for call in calls if name in call.arguments]
    for lead in leads:
        for call in (each for each in given if spelt(each.arguments[name]) == spelt(lead.value)):
            if _is_same_thing(lead, call) if tool.reads_one else _is_narrowed(call, name, calls):
                return Handoff(
                    lead.giver.tool.version, lead.field, tool.version, name, lead.call.arguments, call.arguments
                )
    return None


def _is_same_thing(lead: Lead, call: Call) -> bool:
    """A list may cut a title short, and a page may add a number to it."""
    titles = (str(record.get("title", "")) for record in (lead.record, *call.records))
    short, long = sorted((plain(t.rpartition(" ")[0] if t.endswith(("…", "...")) else t) for t in titles), key=len)
    return bool(short) and f" {short} " in f" {long} "


def _is_narrowed(call: Call, name: str, calls: Sequence[Call]) -> bool:
    """Against the same call without the input. For a required input, against calls with other values for it."""
    if not call.keys:
        return False
    rest = {other: value for other, value in call.arguments.items() if other != name}
    if whole := next((each for each in calls if each.arguments == rest), None):
        return len(call.keys) < len(whole.keys) or (bool(whole.cursor) and _differ(call, whole))
    if any(name not in each.arguments for each in calls):
        return False
    others = [each for each in calls if each.arguments[name] != call.arguments[name]]
    return not others or any(_differ(call, other) for other in others)


def _differ(call: Call, other: Call) -> bool:
    return overlap(frozenset(call.keys), frozenset(other.keys)) < _MOST_OVERLAP
