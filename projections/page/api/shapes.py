"""What a JSON Schema says, once its `allOf`, `oneOf` and `anyOf` are seen through."""

from itertools import islice

from webmorph.projections.page.api.references import Part
from webmorph.projections.page.text.words import singular, vocabulary, words_of

_MOST_BRANCHES = 24
_MOST_PROPERTIES = 60
_WRAPPERS = vocabulary(
    "array collection dto envelope list model out page paged paginated read response result results schema"
)
_HOLDERS = vocabulary("content data entries features hits items member members records result results value")


class Shape:
    """A schema and those that it is composed of. For each keyword, the first that has it speaks."""

    def __init__(self, schema: Part) -> None:
        self._branches = [schema]
        for branch in self._branches:  # It grows on the way, up to a limit that also ends circles.
            for keyword in filter(branch.__contains__, ("allOf", "oneOf", "anyOf")):
                self._branches += islice(branch[keyword].elements(), _MOST_BRANCHES - len(self._branches))

    def __getitem__(self, keyword: str) -> Part:
        return next((branch for branch in self._branches if keyword in branch), self._branches[0])[keyword]

    @property
    def name(self) -> str:
        return next((branch.name for branch in self._branches if branch.name), "")

    @property
    def type(self) -> str:
        """Of several, the one that is simplest to write."""
        named = {name for branch in self._branches if "type" in branch for name in branch["type"].texts}
        implied = "array" if self["items"] else "object" if self["properties"] else "string"
        simplest_first = ("string", "number", "integer", "boolean", "array", "object", "file")
        return next((name for name in simplest_first if name in named), implied)

    @property
    def choices(self) -> list[str]:
        """Nothing if any alternative leaves the value free."""
        own, *others = self._branches
        listed = [branch["enum"].texts or branch["const"].texts for branch in (own, *others)]
        typed = (
            values for branch, values in zip(others, listed[1:], strict=True) if set(branch["type"].texts) - {"null"}
        )
        if listed[0] or ("allOf" not in own and not all(typed)):
            return list(dict.fromkeys(listed[0]))
        return list(dict.fromkeys(value for values in listed for value in values))

    @property
    def properties(self) -> dict[str, Part]:
        entries = (entry for branch in self._branches for entry in branch["properties"].entries())
        return dict(islice(entries, _MOST_PROPERTIES))


def noun_of(schema: Part) -> str:
    """What an answer's schema calls the thing that it holds, or the things that it lists."""
    shape = Shape(schema)
    if shape.type == "array":
        return _noun(Shape(shape["items"]).name) or _noun(shape.name)
    is_wrapper = not _WRAPPERS.isdisjoint(words_of(shape.name)) or not shape.name
    properties = shape.properties
    for key, part in properties.items():
        if key in _HOLDERS or (is_wrapper and "id" not in properties):
            held = Shape(part)
            if held.type == "array" and "id" not in properties and (name := Shape(held["items"]).name):
                return _noun(name)
            if is_wrapper and key in _HOLDERS and held.type == "object" and held.name:
                return _noun(held.name)
    return _noun(shape.name)


def _noun(name: str) -> str:
    words = [word for word in words_of(name.rpartition(".")[2]) if not word.isdecimal()]
    own = [word for word in words if word not in _WRAPPERS]
    if not own and len(words) == 1 and words[0] in ("collection", "list", "model", "page"):
        own = words  # Some sites are about these.
    return singular(" ".join(own[-3:])) if own else ""
