"""Putting another tool's routes under a broken tool's inputs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.generator.programs import renamed_actions
from webmorph.actors.generator.repair.refitting import UnfitError
from webmorph.events.base import Json
from webmorph.events.program import Binding, Browse, FromInput, Http, Program, Route, Step
from webmorph.events.tool import Tool


class Borrowed(NamedTuple):
    program: Program
    names: dict[str, str]  # Ours, by the donor's.
    guessed: Collection[str]  # Inputs that only an experiment can show to be the same.


def borrowed(broken: Tool, donor: Tool) -> Borrowed:
    """Raises `UnfitError` if the donor cannot honour every input and value that a caller may give."""
    ours, theirs = _bindings(broken.program), _bindings(donor.program)
    names = {name: name for name in ours if name in theirs}
    for name, binding in ours.items():
        alike = (other for other in theirs if other not in names and _shares_labels(binding, theirs[other]))
        if name not in names.values() and (twin := next(alike, None)):
            names[twin] = name
    # A route of ours that the site no longer links to may still work.
    kept = [route for route in broken.program.routes if route.when and route.when not in names.values()]
    left = [name for name in ours if name not in {*names.values(), *(route.when for route in kept)}]
    for name in left:
        alike = (other for other in theirs if other not in names and _type(donor, other) == _type(broken, name))
        if (twin := next(alike, None)) is None:
            raise UnfitError(f"The site no longer offers what its input `{name}` does.")
        names[twin] = name
    for name in donor.input_schema["required"]:
        if names.get(name) not in broken.input_schema["required"]:
            raise UnfitError(f"The site now needs a value for `{names.get(name, name)}`, which callers do not give.")
    languages = {each.language for each in donor.program.translations}
    if lacking := [each.language for each in broken.program.translations if each.language not in languages]:
        raise UnfitError(f"The site no longer offers it in the language {lacking[0]}.")

    def routes_of(routes: tuple[Route, ...]) -> tuple[Route, ...]:
        return tuple(_renamed(route, names, broken) for route in routes if not route.when or route.when in names)

    wanted = {each.language for each in broken.program.translations}
    translations = (each for each in donor.program.translations if each.language in wanted)
    program = replace(
        broken.program,
        routes=(*kept, *routes_of(donor.program.routes)),
        translations=tuple(replace(each, routes=routes_of(each.routes)) for each in translations),
    )
    return Borrowed(program, names, left)


def _bindings(program: Program) -> dict[str, Binding]:
    return {binding.input: binding for route in program.routes for binding in route.bindings}


def _shares_labels(ours: Binding, theirs: Binding) -> bool:
    labels = {label.casefold() for label, _ in theirs.options}
    return sum(label.casefold() in labels for label, _ in ours.options) > len(ours.options) / 2


def _type(tool: Tool, name: str) -> str:
    return str(tool.input_schema["properties"][name]["type"])


def _renamed(route: Route, names: dict[str, str], broken: Tool) -> Route:
    bindings = (_honouring(each, names[each.input], broken) for each in route.bindings if each.input in names)
    steps = tuple(_step(step, names) for step in route.steps)
    return replace(route, steps=steps, bindings=tuple(bindings), when=names.get(route.when, ""))


def _honouring(theirs: Binding, name: str, broken: Tool) -> Binding:
    """With a value for each label of ours. One that the site would not know, it might ignore."""
    ours = _bindings(broken.program)[name]
    schema: Json = broken.input_schema["properties"][name]
    wired = {label.casefold(): value for label, value in theirs.options}
    old_values = {value for _, value in ours.options}
    # Where the values are still ours, a label that the pages no longer show keeps its value.
    is_same_code = not theirs.options or sum(value in old_values for value in wired.values()) > len(wired) / 2
    missing = [(label, value) for label, value in ours.options if label.casefold() not in wired]
    if missing and not is_same_code and "enum" in schema.get("items", schema):
        raise UnfitError(f"The site no longer offers {missing[0][0]!r} for `{name}`.")
    return replace(theirs, input=name, options=(*theirs.options, *(missing if is_same_code else ())))


def _step(step: Step, names: dict[str, str]) -> Step:
    if not isinstance(step, Http):
        return step
    url = step.url
    if isinstance(url, str):
        url = re.sub(r"\{(\w+)\}", lambda place: f"{{{names.get(place[1], place[1])}}}", url)
    parameters = tuple(
        replace(each, input=names[each.input]) if isinstance(each, FromInput) else each
        for each in step.parameters
        if not isinstance(each, FromInput) or each.input in names
    )
    step = replace(step, url=url, parameters=parameters)
    return replace(step, actions=tuple(renamed_actions(step.actions, names))) if isinstance(step, Browse) else step
