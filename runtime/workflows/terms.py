"""The values in a workflow's file, and what the schemas say that each will be."""

import re
from collections.abc import Iterator, Mapping

from webmorph.events.base import Json
from webmorph.events.workflow import INPUTS, ITEM, Given, Reference, Several, Term, Text
from webmorph.runtime.documents.parts import Part, choices, named

_PATH = r"[A-Za-z_]\w*+(?:\.\w++|\[[0-9]++\])*+"
_MARK = re.compile(rf"\$(?:(\$)|({_PATH})|\{{\s*({_PATH})\s*\}}|(\{{))")
_TEMPLATE = re.compile(rf"\{{\{{\s*({_PATH})")
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def types_of(schema: Json) -> set[str]:
    """But for null."""
    return ({schema["type"]} if isinstance(schema["type"], str) else set(schema["type"])) - {"null"}


def object_schema(properties: Json) -> Json:
    return {"type": "object", "properties": properties}


class Scope:
    """What a value may refer to at one place in the file: the schema of each source."""

    def __init__(self, sources: Mapping[str, Json], steps: frozenset[str]) -> None:
        self._sources, self._steps = sources, steps

    def including(self, name: str, schema: Json) -> "Scope":
        return Scope({**self._sources, name: schema}, self._steps)

    def term(self, part: Part) -> Term:
        if isinstance(part.value, list):
            return Several(tuple(self._single(each, is_inner=True) for each in part.value))
        return self._single(part, is_inner=False)

    def schema(self, term: Term, part: Part) -> Json:
        """Raises a mistake at `part` if a reference leads nowhere."""
        match term:
            case Given(value=value):
                return {"type": _JSON_TYPES[type(value)]}
            case Text():
                return {"type": "string"}
            case Several(values=values):
                types = set[str]().union(*(types_of(self.schema(each, part)) for each in values))
                return {"type": "array", "items": {"type": sorted(types) or ["string"]}}
        schema = self._source(term.source, part)
        for depth, key in enumerate(term.path):
            schema = _within(schema, key, Reference(term.source, term.path[:depth]), part)
        return schema

    def _source(self, name: str, part: Part) -> Json:
        if name in self._sources:
            return self._sources[name]
        if name in self._steps:
            raise part.mistake(f"Step `{name}` has no result yet. Refer only to the steps above this one.")
        if name in self._sources[INPUTS]["properties"]:
            raise part.mistake(f"An input is written as `$inputs.{name}`.")
        if name == ITEM:
            raise part.mistake("`$item` is known only under `with`, in a step that has `for_each`.")
        raise part.mistake(f"{named(name)} is no step. {choices(name, self._sources)} For a dollar sign, write `$$`.")

    def _single(self, part: Part, is_inner: bool) -> Given | Reference | Text:
        if not isinstance(value := part.scalar(), str):
            return Given(value)
        self._check_notation(value, part)
        pieces = list(_pieces(value, part))
        references = [each for each in pieces if isinstance(each, Reference)]
        for reference in references:
            if types_of(self.schema(reference, part)) & {"array", "object"} and (is_inner or len(pieces) > 1):
                raise part.mistake(f"`{reference}` is not a single value. Pick a field of it, or an entry with `.0`.")
        if not references:
            return Given("".join(map(str, pieces)))
        return references[0] if len(pieces) == 1 else Text(tuple(pieces))

    def _check_notation(self, text: str, part: Part) -> None:
        """A reference that is written as other programs have it would be sent to the site as words."""
        bare = [text] if re.fullmatch(_PATH, text) else []
        for path in (*_TEMPLATE.findall(text), *bare):
            meant = reference_to(path.removeprefix("steps."))
            fields = self._sources.get(meant.source, {}).get("properties", {})
            if meant.path and meant.path[0] in fields:
                raise part.mistake(f"This would be taken as plain text. A reference is written as `{meant}`.")


def reference_to(path: str) -> Reference:
    source, *keys = re.findall(r"\w+", path)
    return Reference(source, tuple(int(key) if re.fullmatch("[0-9]{1,6}", key) else key for key in keys))


def _pieces(text: str, part: Part) -> Iterator[str | Reference]:
    done = 0
    for mark in _MARK.finditer(text):
        dollar, bare, braced, unclosed = mark.groups()
        if unclosed or (bare and text.startswith("[", mark.end())):
            raise part.mistake("A reference is only a path, as in `${found.items.0.url}`. Nothing in it is evaluated.")
        yield from filter(None, [text[done : mark.start()]])
        yield dollar or reference_to(bare or braced)
        done = mark.end()
    yield from filter(None, [text[done:]])


def _within(schema: Json, key: str | int, holder: Reference, part: Part) -> Json:
    fields = schema.get("properties", {})
    if str(key) in fields:
        return dict(fields[str(key)])
    if "items" in schema and isinstance(key, int):
        return dict(schema["items"])
    if "items" in schema:
        raise part.mistake(f"`{holder}` is a list. Its first entry is `{holder}.0`, and `for_each` takes them all.")
    if not fields and "object" not in types_of(schema):
        raise part.mistake(f"`{holder}` has no parts. Before other text, put it in braces: `${{{str(holder)[1:]}}}`.")
    of_items = fields.get("items", {}).get("items", {}).get("properties", {})
    way_out = f"Its first item's is `{holder}.items.0.{key}`." if key in of_items else choices(str(key), fields)
    raise part.mistake(f"`{holder}` has no {named(key)}. {way_out}")
