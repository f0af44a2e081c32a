"""One tool for all of a site's languages: a list takes `language`, and a detail the URLs of any."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from webmorph.actors.generator import schemas
from webmorph.actors.generator.tools import Made
from webmorph.events.base import Json
from webmorph.events.model import Capability
from webmorph.events.program import Translation
from webmorph.events.tool import Tool

_Maker = Callable[[Capability, Sequence[Capability], Collection[str]], list[Made]]


def in_all_languages(
    make: _Maker, capability: Capability, kin: Sequence[Capability], without: Collection[str]
) -> list[Made]:
    made = make(capability, kin, without)
    (tool, trials), *fallbacks = made
    # A list may have a filter of that name, as a library does.
    name = "site_language" if "language" in tool.input_schema["properties"] else "language"
    others = {each.language: make(each, kin, without)[0][0] for each in capability.translations if name not in without}
    if not others:
        return made
    translations = tuple(Translation(language, other.program.routes) for language, other in others.items())
    program = replace(tool.program, translations=translations)
    inputs, output = tool.input_schema, tool.output_schema
    for other in others.values():
        output = _united(output, other.output_schema)
    languages = [capability.language, *others]
    if capability.lookup:
        note = f"It reads pages in any of {', '.join(languages)}."
    else:
        note = f"`{name}` chooses among {', '.join(languages)}."
        ours = schemas.list_inputs(output) if capability.sources else {}
        inputs = inputs | {"properties": inputs["properties"] | ours | {name: _language_input(languages)}}
        program = replace(program, language_input=name)
        trials = replace(trials, variations={**trials.variations, name: tuple(others)})

    def contracted(each: Tool) -> Tool:
        return replace(each, description=f"{each.description} {note}", input_schema=inputs, output_schema=output)

    return [(contracted(replace(tool, program=program)), trials), *((contracted(each), its) for each, its in fallbacks)]


def _language_input(languages: Sequence[str]) -> Json:
    description = f'The language of the site to read, and to search in. Without it, the site takes "{languages[0]}".'
    return {"type": "string", "enum": sorted(languages), "description": description, "examples": [languages[1]]}


def _united(ours: Json, theirs: Json) -> Json:
    """Our output schema, with the fields that only the other language has."""
    if "items" in ours and "items" in theirs:
        return ours | {"items": _united(ours["items"], theirs["items"])}
    if "properties" not in ours or "properties" not in theirs:
        return ours
    known, others = ours["properties"], theirs["properties"]
    united = {name: _united(schema, others.get(name, {})) for name, schema in known.items()}
    return ours | {"properties": united | {name: schema for name, schema in others.items() if name not in known}}
