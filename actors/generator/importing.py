"""Making our own of a tool that a stranger may have written: its words, its rights and its tests."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from webmorph.events.base import Event, Json
from webmorph.events.browser import OnlyRead, Wait
from webmorph.events.discovery import GapFound, ToolGenerated
from webmorph.events.harness import CapabilityRevised
from webmorph.events.model import Gap
from webmorph.events.program import Browse, Program, Route, Step
from webmorph.events.tool import Tool, Trials
from webmorph.events.transfer import Portable
from webmorph.events.walking import parts_of
from webmorph.projections.page.text.instructions import holds_instructions, without_hidden, without_instructions

_MOST_VALUES_TRIED = 8
# They are only looked for in a page, and a site's "no hits" often tells its visitor what to do.
_NEVER_SHOWN = re.compile(r"\.(phrases|usual)\[\d+\]$")
_INSTRUCTS = "A name or a value in it has hidden characters, or reads as instructions to an agent, so it has no tool."


def imported(portable: Portable, place: str, ids: Mapping[str, str], may_post: bool) -> list[Event]:
    """`place` is the tool's in its file, and `ids` has the name that each tool there was generated with."""
    tool = replace(
        portable.tool,
        name=portable.id,
        description=_reworded(portable.tool.description, ids),
        input_schema=_with_wording(portable.tool.input_schema, ids),
        output_schema=_with_wording(portable.tool.output_schema, {}),
        program=portable.tool.program if may_post else _only_reading(portable.tool.program),
        evidence=(),
    )
    if _instructs(replace(portable, tool=replace(tool, name=portable.tool.name))):
        return [GapFound(gap=Gap("unproven", f"{place} of the file", _INSTRUCTS))]
    made = ToolGenerated(tool=tool, trials=_completed(portable.trials, tool), basis="import")
    renamed = [CapabilityRevised(capability=tool.name, name=portable.tool.name)] if portable.generated_as else []
    return [made, *renamed]


def _reworded(text: str, ids: Mapping[str, str]) -> str:
    """The registry puts in whatever the tools come to be called here."""
    return re.sub(r"\w+", lambda word: ids.get(word[0], word[0]), without_instructions(text))


def _with_wording(schema: Json, ids: Mapping[str, str]) -> Json:
    fit = dict(schema)
    if "description" in fit:
        fit["description"] = _reworded(fit["description"], ids)
    if "properties" in fit:
        fit["properties"] = {name: _with_wording(part, ids) for name, part in fit["properties"].items()}
    if "items" in fit:
        fit["items"] = _with_wording(fit["items"], ids)
    return fit


def _instructs(portable: Portable) -> bool:
    """A name or a value is of no use with a part taken out. Errors quote the program, so its words count too."""
    for place, part in parts_of(portable):
        texts = part if isinstance(part, dict) else [part] if isinstance(part, str) else []
        if _NEVER_SHOWN.search(place):
            continue
        is_shown = not place.startswith(".tool.program")
        if any(holds_instructions(text) or (is_shown and without_hidden(text) != text) for text in texts):
            return True
    return False


def _only_reading(program: Program) -> Program:
    """A label may not tell what a control does, so the page may not POST once the file's actions begin."""

    def guarded(step: Step, route: Route) -> Step:
        if not isinstance(step, Browse):
            return step
        first = next((at for at, action in enumerate(step.actions) if not isinstance(action, Wait)), len(step.actions))
        waits, acts = step.actions[:first], step.actions[first:]
        if not (acts or route.turn) or acts[:1] == (OnlyRead(),):
            return step
        return replace(step, actions=(*waits, OnlyRead(), *acts))

    def routes(own: tuple[Route, ...]) -> tuple[Route, ...]:
        return tuple(replace(route, steps=tuple(guarded(step, route) for step in route.steps)) for route in own)

    translations = tuple(replace(each, routes=routes(each.routes)) for each in program.translations)
    return replace(program, routes=routes(program.routes), translations=translations)


def _completed(trials: Trials, tool: Tool) -> Trials:
    """A file cannot spare its tool a check by suggesting no call for it."""
    properties, required = tool.input_schema["properties"], tool.input_schema["required"]
    sent = {tool.program.language_input, *(each.input for route in tool.program.routes for each in route.bindings)}
    variations = {
        name: (trials.variations.get(name) or _values_of(schema))[:_MOST_VALUES_TRIED]
        for name, schema in properties.items()
        if name in sent and name not in required
    }
    is_search = "query" in required and not tool.reads_one
    words = tuple(str(example.get("query")) for example in tool.examples) if is_search else ()
    return replace(trials, variations=variations, known_words=trials.known_words or words)


def _values_of(schema: Json) -> tuple[Any, ...]:
    return (True,) if schema["type"] == "boolean" else (*schema.get("examples", ()), *schema.get("enum", ()))
