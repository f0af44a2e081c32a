"""Tools that list or search."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.programs import list_route
from webmorph.actors.generator.tools import Made, calls_with, fallback_of, names_of, tool_of, untried, variations_of
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Parameter, Source
from webmorph.events.tool import Trials
from webmorph.events.urls import authority_of


def list_tools(capability: Capability, kin: Sequence[Capability], without: Collection[str]) -> list[Made]:
    """Its tool, and any fallback. `kin` are the capabilities of the same entity, and `without` inputs to leave out."""
    inputs: dict[str, Parameter] = {}
    sources = [_with_input_names(source, inputs, without, is_main=not n) for n, source in enumerate(capability.sources)]
    main, *others = sources
    others = [source for source in others if source.selector]
    chief = main.query or main.selector
    needed = [*filter(None, [chief]), *(each for each in main.parameters if each.required and each is not chief)]
    properties = {name: schemas.input_for(parameter, capability.subject) for name, parameter in inputs.items()}
    for source in others:
        if source.selector and (apart := sorted(inputs.keys() - {each.name for each in source.parameters})):
            properties[source.selector.name]["description"] += f" Not together with {', '.join(apart)}."
    routes = [*(list_route(source, source.selector.name) for source in others if source.selector), list_route(main)]
    fields = [field for source in (main, *others) for field in source.records.fields]
    output = schemas.list_output(fields)
    tool = tool_of(
        capability,
        _list_description(
            capability, main, [name for name, p in inputs.items() if p.role == "filter" and not p.required], kin
        ),
        schemas.inputs(properties | schemas.list_inputs(output), [each.name for each in needed]),
        output,
        routes,
        calls_with(needed)[:2],
    )
    tool = replace(tool, program=replace(tool.program, identifiers=_identifiers(fields, kin)))
    made = [(tool, _trials(needed, [parameter for parameter in inputs.values() if parameter not in needed]))]
    page = main.fallback
    # A fallback that stopped at its first page would pass that off as all there is.
    if (
        page
        and bool(page.query or page.selector) == bool(chief)
        and (page.turn or page.paged or not main.records.turning)
    ):
        parameters = tuple(replace(each, name=chief.name) for each in page.parameters[:1] if chief)
        made.append((fallback_of(tool, list_route(replace(page, parameters=parameters))), _trials(needed, [])))
    return made


def _with_input_names(source: Source, inputs: dict[str, Parameter], without: Collection[str], is_main: bool) -> Source:
    """Give the source's useful parameters the names of inputs, and add them to `inputs`.

    A lesser source adds only its selector. Its other parameters count where the main source has the same.
    """
    kept = []
    taken = set(inputs)
    for parameter in source.parameters:
        is_second_sort = is_main and parameter.name == "sort" and "sort" in taken  # It would contradict the first.
        if parameter.role not in ("search", "filter", "sort") or is_second_sort:
            continue
        if is_main or not parameter.key:
            name = schemas.input_name(parameter.name or "filter", taken)
            taken.add(name)
            if name not in without:
                inputs[name] = replace(parameter, name=name)
                kept.append(inputs[name])
        else:
            twin = inputs.get(schemas.input_name(parameter.name, ()))
            if twin and (twin.key, twin.options) == (parameter.key, parameter.options):
                kept.append(replace(parameter, name=twin.name))
    return replace(source, parameters=tuple(kept))


def _list_description(capability: Capability, main: Source, filters: Sequence[str], kin: Sequence[Capability]) -> str:
    host = authority_of(main.endpoint.url)[0]
    opening = (
        f"Search {capability.subject} on {host} by keyword" if main.query else f"List {capability.subject} on {host}"
    )
    scope = [each.name for each in main.parameters if each.required]
    opening += f" for one {' and '.join(scope)}" if scope else ""
    how = "filtered" if main.selector and not main.query else "optionally filtered"
    sentences = [f"{opening}, {how} by {', '.join(filters)}." if filters else f"{opening}."]
    sentences += ["It is one of the site's own selections, and may not hold them all."] if capability.is_partial else []
    sentences.append(f"Each item has {names_of(main.records.fields)}.")
    sentences += [] if main.follows_next else ["It gives the site's first page only."]
    sentences += _handovers(main, kin)
    return " ".join(sentences)


def _handovers(main: Source, kin: Sequence[Capability]) -> Iterator[str]:
    fields = {field.name for field in main.records.fields}
    for other in kin:
        taken = [each.name for each in other.getter.parameters if each.required] if other.getter else ["url"]
        if not other.sources and fields.intersection(taken):
            yield f"Pass an item's {', '.join(f'`{name}`' for name in taken)} to {other.name} to read it in full."


def _identifiers(fields: Sequence[Field], kin: Sequence[Capability]) -> tuple[str, ...]:
    """The fields that another tool takes, and an item's id where it has no URL."""
    names = dict.fromkeys(field.name for field in fields)
    taken = {each.name for other in kin if other.getter for each in other.getter.parameters if each.required}
    return tuple(name for name in names if name in taken or (name in ("id", "key") and "url" not in names))


def _trials(needed: Sequence[Parameter], optional: Sequence[Parameter]) -> Trials:
    variations = variations_of(optional)
    if not needed:
        unseen = ({each.name: schemas.argument(each, label)} for each in optional for label in untried(each))
        return Trials({}, variations, tuple(unseen))
    chief, control = needed[0], calls_with(needed)[0]
    if chief.role == "search":
        return Trials(control | {chief.name: chief.examples[-1]}, variations, (), chief.tried)
    others = untried(chief, 3) if not chief.required else []
    return Trials(control, variations, tuple(control | {chief.name: label} for label in others))
