"""Examples grow old: things are sold and posts are deleted. Today's lists have others."""

from collections.abc import Sequence

from webmorph.actors.common.outages import suppress_unless_outage
from webmorph.actors.common.samples import in_short
from webmorph.actors.ports import Caller
from webmorph.actors.validator.leads import Sampled, is_about, leads_to
from webmorph.events.base import Json
from webmorph.events.upkeep import Case
from webmorph.projections.page.text.keywords import telling_words

_MOST_GIVERS = 2
_MOST_EXAMPLES = 5


def is_search(case: Case) -> bool:
    return bool(case.trials.known_words)


async def has_run_dry(cases: Sequence[Case], tools: Caller) -> bool:
    """Whether the site says outright that the first whole list among them is empty, as a board of vacancies may be.

    Raises `CallError` if the site cannot be asked.
    """
    wholes = [each.tool for each in cases if not (each.tool.input_schema["required"] or each.tool.reads_one)]
    for whole in wholes[:1]:
        with suppress_unless_outage():
            called = await tools.call(whole, {})
            return not (called.result["items"] or called.is_mute)
    return False


def other_choices(case: Case, tried: Sequence[Json]) -> list[Json]:
    """The first call with other values for its choices. A category may have been emptied."""
    schemas = case.tool.input_schema["properties"]
    offered = {name: [*case.trials.variations.get(name, ()), *schemas[name].get("enum", ())] for name in tried[0]}
    calls = (tried[0] | {name: value} for name, values in offered.items() for value in values)
    return list({str(call): call for call in calls if call not in tried}.values())


def givers_of(taker: Case, cases: Sequence[Case]) -> list[Case]:
    """The lists that had values for its required inputs. Those that need none of their own come first."""
    lists = (each for each in cases if each.tool.name != taker.tool.name and not each.tool.reads_one)
    givers = [each for each in lists if _examples_from(taker, Sampled(each.tool, each.calls, is_new=False))]
    return sorted(givers, key=lambda each: (bool(each.tool.input_schema["required"]), each.tool.transport != "http"))


async def fresh_examples(taker: Case, givers: Sequence[Case], tools: Caller) -> list[Json]:
    """Raises `CallError` if the site cannot be asked."""
    for giver in givers[:_MOST_GIVERS]:
        arguments = giver.trials.control
        with suppress_unless_outage():
            calls = in_short([(arguments, (await tools.call(giver.tool, arguments)).result)])
            if found := _examples_from(taker, Sampled(giver.tool, calls, is_new=True)):
                return found[:_MOST_EXAMPLES]
    return []


def _examples_from(taker: Case, giver: Sampled) -> list[Json]:
    tool, usual = taker.tool, taker.trials.control
    if is_search(taker):
        titles = (str(record.get("title", "")) for call in giver.calls for record in call.records)
        return [usual | {"query": word} for word in telling_words(titles)] if is_about(tool, giver.tool) else []
    by_record: dict[int, Json] = {}
    for name in tool.input_schema["required"]:
        is_array = tool.input_schema["properties"][name]["type"] == "array"
        for lead in reversed(list(leads_to(tool, name, [giver]))):
            shared = {other: value for other, value in lead.call.arguments.items() if other in usual}
            by_record.setdefault(id(lead.record), usual | shared)[name] = [lead.value] if is_array else lead.value
    return list({str(example): example for example in reversed(by_record.values())}.values())
