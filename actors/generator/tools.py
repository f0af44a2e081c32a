"""From a capability to a tool: its contract, its program, its description, and the calls that will test it."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.programs import lifted_route, list_route, page_route
from webmorph.events.base import Json
from webmorph.events.errors import ErrorCode
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Lookup, Parameter, Source
from webmorph.events.program import (
    Program,
    Route,
)
from webmorph.events.tool import BROWSER_SUFFIX, Tool, Trials
from webmorph.events.urls import authority_of
from webmorph.projections.page.words import free_name

TIMEOUT = 30.0
_HTTP_ERRORS = tuple(code for code in ErrorCode if code != ErrorCode.LOCATOR_MISSING)  # Only a browser's steps locate.
_NEEDS_BROWSER = ("Chromium, Chrome or Edge is installed.",)

Made = tuple[Tool, Trials]


def make_tools(capability: Capability, kin: Sequence[Capability], without: Collection[str]) -> list[Made]:
    """Its tool, and that tool's fallback if it has one.

    `kin` are the capabilities of the same entity, and `without` the inputs to leave out.
    """
    if capability.lookup:
        return _detail_tools(capability, capability.lookup, kin)
    return _list_tools(capability, kin, without)


def _in_browser(tool: Tool) -> Tool:
    return replace(tool, transport="browser", errors=tuple(ErrorCode), preconditions=_NEEDS_BROWSER)


def _fallback(tool: Tool, route: Route) -> Tool:
    """The same contract, kept by a browser."""
    return _in_browser(replace(tool, name=tool.name + BROWSER_SUFFIX, program=Program((route,))))


def _tool(
    capability: Capability,
    description: str,
    inputs: Json,
    output: Json,
    routes: Sequence[Route],
    examples: Sequence[Json],
) -> Tool:
    tool = Tool(
        name=capability.name,
        description=description,
        transport="http",
        effect="read",
        input_schema=inputs,
        output_schema=output,
        program=Program(tuple(routes)),
        timeout=TIMEOUT,
        errors=_HTTP_ERRORS,
        examples=tuple(examples),
        rank=capability.rank,
        evidence=capability.evidence,
    )
    return _in_browser(tool) if capability.needs_browser else tool


def _names(fields: Sequence[Field]) -> str:
    return ", ".join(dict.fromkeys(field.name for field in fields))


def _detail_tools(capability: Capability, lookup: Lookup, kin: Sequence[Capability]) -> list[Made]:
    examples = [item.url for item in lookup.studied[:2]]
    givers = " or ".join([other.name for other in kin if not other.lookup][:2])
    url = {
        "type": "string",
        "maxLength": schemas.MAX_URL_INPUT_LENGTH,
        "description": f"The `url` of an item from {givers}.",
        "examples": examples,
    }
    description = (
        f"Read one {capability.subject} on {authority_of(examples[0])[0]}, given its `url` from {givers}. "
        f"Returns {_names(lookup.reading.fields)}, and its content as Markdown."
    )
    routes = [lifted_route(lookup)] if lookup.reading.parts else []
    routes += [page_route(lookup, lookup.reading.detail)] if lookup.reading.detail else []
    inputs = schemas.inputs({"url": url, "cursor": schemas.CURSOR_IN}, ["url"])
    output = schemas.detail_output(lookup.reading.fields)
    tool = _tool(capability, description, inputs, output, routes[:1], [{"url": example} for example in examples])
    trials = Trials(tool.examples[0], {}, unseen=tuple({"url": item.url} for item in lookup.unseen))
    return [(tool, trials), *((_fallback(tool, route), trials) for route in routes[1:])]


def _list_tools(capability: Capability, kin: Sequence[Capability], without: Collection[str]) -> list[Made]:
    inputs: dict[str, Parameter] = {}
    sources = [_with_input_names(source, inputs, without, is_main=not n) for n, source in enumerate(capability.sources)]
    main, *others = sources
    others = [source for source in others if source.selector]
    needed = main.query or main.selector
    properties = {name: schemas.input_for(parameter, capability.subject) for name, parameter in inputs.items()}
    for source in others:
        if source.selector and (apart := sorted(inputs.keys() - {each.name for each in source.parameters})):
            properties[source.selector.name]["description"] += f" Not together with {', '.join(apart)}."
    routes = [*(list_route(source, source.selector.name) for source in others if source.selector), list_route(main)]
    examples = [{needed.name: label} for label in list(dict.fromkeys(needed.examples))[:2]] if needed else [{}]
    fields = [field for source in (main, *others) for field in source.records.fields]
    tool = _tool(
        capability,
        _list_description(capability, main, [name for name, p in inputs.items() if p.role == "filter"], kin),
        schemas.inputs(properties | {"cursor": schemas.CURSOR_IN}, [needed.name] if needed else []),
        schemas.list_output(fields),
        routes,
        examples,
    )
    made = [(tool, _trials(needed, [parameter for parameter in inputs.values() if parameter is not needed]))]
    page = main.fallback
    # A fallback that stopped at its first page would pass that off as all there is.
    if (
        page
        and bool(page.query or page.selector) == bool(needed)
        and (page.turn or page.paged or not main.records.turning)
    ):
        parameters = tuple(replace(each, name=needed.name) for each in page.parameters[:1] if needed)
        made.append((_fallback(tool, list_route(replace(page, parameters=parameters))), _trials(needed, [])))
    return made


def _with_input_names(source: Source, inputs: dict[str, Parameter], without: Collection[str], is_main: bool) -> Source:
    """Give the source's useful parameters the names of inputs, and add them to `inputs`.

    A lesser source adds only its selector. Its other parameters count where the main source has the same.
    """
    kept = []
    taken = {"cursor", *inputs}
    for parameter in source.parameters:
        if parameter.role not in ("search", "filter", "sort"):
            continue
        if is_main or not parameter.key:
            name = free_name(parameter.name or "filter", taken)
            taken.add(name)
            if name not in without:
                inputs[name] = replace(parameter, name=name)
                kept.append(inputs[name])
        elif (twin := inputs.get(parameter.name)) and (twin.key, twin.options) == (parameter.key, parameter.options):
            kept.append(parameter)
    return replace(source, parameters=tuple(kept))


def _list_description(capability: Capability, main: Source, filters: Sequence[str], kin: Sequence[Capability]) -> str:
    host = authority_of(main.endpoint.url)[0]
    opening = (
        f"Search {capability.subject} on {host} by keyword" if main.query else f"List {capability.subject} on {host}"
    )
    how = "filtered" if main.selector and not main.query else "optionally filtered"
    sentences = [f"{opening}, {how} by {', '.join(filters)}." if filters else f"{opening}."]
    sentences += ["It is one of the site's own selections, and may not hold them all."] if capability.is_partial else []
    sentences.append(f"Each item has {_names(main.records.fields)}.")
    sentences += [] if main.follows_next else ["It gives the site's first page only."]
    sentences += [f"Pass an item's `url` to {other.name} to read it in full." for other in kin if other.lookup]
    return " ".join(sentences)


def _trials(needed: Parameter | None, optional: Sequence[Parameter]) -> Trials:
    variations = {
        each.name: tuple(schemas.argument(each, label) for label in dict.fromkeys([*_untried(each), *each.examples]))
        for each in optional
    }
    if needed is None:
        return Trials(
            {},
            variations,
            tuple({each.name: schemas.argument(each, label)} for each in optional for label in _untried(each)),
        )
    unseen = tuple({needed.name: label} for label in _untried(needed, 3))
    control = needed.examples[-1] if needed.role == "search" else needed.examples[0]
    return Trials({needed.name: control}, variations, unseen, needed.tried if needed.role == "search" else ())


def _untried(parameter: Parameter, most: int = 1) -> Iterator[str]:
    yield from [option.label for option in reversed(parameter.options) if option.label not in parameter.tried][:most]
