"""Tools that read one thing, given its URL or its ids."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.first_hits import first_hit_tool
from webmorph.actors.generator.programs import getter_route, lifted_route, page_route
from webmorph.actors.generator.tools import Made, calls_with, fallback_of, names_of, tool_of, variations_of
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Getter, Lookup, Parameter
from webmorph.events.tool import Trials
from webmorph.events.urls import authority_of


def detail_tools(capability: Capability, kin: Sequence[Capability], without: Collection[str]) -> list[Made]:
    givers = " or ".join([other.name for other in kin if other.sources][:2])
    if capability.getter:
        sources = [source for other in kin for source in other.sources]
        scope = {each.name for source in sources for each in source.parameters if each.required}
        scope -= {field.name for source in sources for field in source.records.fields}
        return [_by_ids(capability, capability.getter, givers, scope, without)]
    assert capability.lookup, "a capability without sources reads one thing"
    if capability.via:
        return [first_hit_tool(capability, capability.via, capability.lookup, without)]
    return _by_url(capability, capability.lookup, givers)


def _by_url(capability: Capability, lookup: Lookup, givers: str) -> list[Made]:
    examples, (title, *fields) = [item.url for item in lookup.studied[:2]], lookup.reading.fields
    url = schemas.url_input(f"The `url` of an item from {givers}." if givers else "The URL of its page.", examples)
    source = f" from {givers}" if givers else ""
    description = (
        f"Read one {capability.subject} on {authority_of(examples[0])[0]}, given its `url`{source}. "
        f"Returns {names_of(lookup.reading.fields)}, and its content as Markdown."
    )
    routes = [lifted_route(lookup)] if lookup.reading.parts else []
    routes += [page_route(lookup, lookup.reading.detail)] if lookup.reading.detail else []
    inputs = schemas.inputs({"url": url} | schemas.DETAIL_INPUTS, ["url"])
    output = schemas.detail_output([title, Field("url", type="url"), *fields])
    tool = tool_of(capability, description, inputs, output, routes[:1], [{"url": example} for example in examples])
    trials = Trials(tool.examples[0], {}, unseen=tuple({"url": item.url} for item in lookup.unseen))
    return [(tool, trials), *((fallback_of(tool, route), trials) for route in routes[1:])]


def _by_ids(
    capability: Capability, getter: Getter, givers: str, scope: Collection[str], without: Collection[str]
) -> Made:
    """`scope` are the inputs that the givers take too, and that their items lack."""
    inputs: dict[str, Parameter] = {}
    for parameter in getter.parameters:
        name = schemas.input_name(parameter.name, inputs)
        inputs[name] = replace(parameter, name=name)
    kept = [parameter for name, parameter in inputs.items() if name not in without]
    needed = [parameter for parameter in kept if parameter.required]
    properties = {each.name: schemas.input_for(each, capability.subject) for each in kept}
    for each in needed if givers else ():
        whose = "that gave the item" if each.name in scope else "of an item"
        properties[each.name]["description"] = f"The `{each.name}` {whose} from {givers}."
    given = f", given its {', '.join(f'`{each.name}`' for each in needed)}" if needed else ""
    sentences = [
        f"Read one {capability.subject} on {authority_of(getter.endpoint.url)[0]}{given}"
        + (f" from {givers}." if givers else "."),
        f"Returns {names_of([*getter.data.fields, Field('content')])}.",
    ]
    calls = calls_with(needed)
    proven = min(2, len(needed[0].tried)) if needed else 1
    tool = tool_of(
        capability,
        " ".join(sentences),
        schemas.inputs(properties | schemas.DETAIL_INPUTS, [each.name for each in needed]),
        schemas.detail_output([Field("title"), *getter.data.fields]),
        [getter_route(replace(getter, parameters=tuple(kept)))],
        calls[:proven],
    )
    unseen = calls[len(needed[0].tried) :] if needed else []
    return tool, Trials(calls[0], variations_of([each for each in kept if not each.required]), tuple(unseen))
