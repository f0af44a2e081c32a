"""Tools that search, and read the first hit."""

from collections.abc import Collection

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.list_tools import list_tools
from webmorph.actors.generator.programs import page_route
from webmorph.actors.generator.tools import Made, names_of, tool_of
from webmorph.events.extractor import Field, FirstHit
from webmorph.events.model import Capability, Lookup, Source
from webmorph.events.program import FIRST_HIT, CallerUrl, Extract, Http, Route
from webmorph.events.tool import OWN_INPUTS, Trials
from webmorph.events.urls import authority_of


def first_hit_tool(capability: Capability, source: Source, lookup: Lookup, without: Collection[str]) -> Made:
    """The list's inputs, and the thing's answer."""
    (finder, trials), *_ = list_tools(replace(capability, sources=(source,)), (), without)
    finding, (title, *fields) = finder.program.routes[-1], lookup.reading.fields
    assert lookup.reading.detail, "a thing that was pointed at is read from its page"
    request, result = page_route(lookup, lookup.reading.detail).steps
    assert isinstance(request, Http), "a route starts with a request"
    assert isinstance(result, Extract), "its text is on its own page"
    steps = (
        *finding.steps[:-1],
        Extract(FIRST_HIT, "page", FirstHit(source.records, source.things.templates if source.things else ())),
        replace(request, name="thing", url=CallerUrl(FIRST_HIT, lookup.accepts)),
        replace(result, page="thing"),
    )
    given = {name: part for name, part in finder.input_schema["properties"].items() if name not in OWN_INPUTS}
    description = (
        f"Look on {authority_of(source.endpoint.url)[0]} for {', '.join(f'`{name}`' for name in given)}, and read the "
        f"first hit. Returns its {names_of(lookup.reading.fields)} and `url`, which say what was found."
    )
    tool = tool_of(
        capability,
        description,
        schemas.inputs(given | schemas.DETAIL_INPUTS, finder.input_schema["required"]),
        schemas.detail_output([title, Field("url", type="url"), *fields]),
        [Route(steps, finding.bindings)],
        finder.examples,
    )
    # A word that the search was studied with, and that is no example, leads to a thing that was not.
    words = [word for word in reversed(trials.known_words) if {"query": word} not in finder.examples]
    return tool, Trials(trials.control, trials.variations, tuple(trials.control | {"query": word} for word in words))
