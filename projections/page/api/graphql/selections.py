"""What a generated GraphQL document asks for: a thing's own values, and the names of what it refers to."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from webmorph.projections.page.api.graphql.schema import Member, Schema, Type
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import free_name, vocabulary

_MOST_VALUES = 25
_MOST_RELATED = 8
_MOST_BRIEF_VALUES = 4
_MOST_VARIANTS = 6  # Of a union or interface.
_IDS = vocabulary("id slug code key")
_NAMES = vocabulary("name title label login username displayname fullname headline subject")
_LISTS = vocabulary("items results data records hits entries list docs rows objects content")
_PAGE_FACTS = vocabulary("pageinfo info meta metadata pagination paging paginatorinfo")
_TOKENS = vocabulary("endcursor nextcursor nexttoken nextpagetoken cursor")
_MORE = vocabulary("hasnextpage hasnext hasmore hasmorepages")
_TOTALS = vocabulary("total totalcount")


class Selection(NamedTuple):
    text: str  # With its braces. Empty if there is nothing to ask for.
    item: str  # The name of the things' type.
    is_list: bool = False
    token: str = ""  # A pointer from the field's answer to the next page's token.
    more: str = ""  # Likewise, to whether there is a next page.


class _Choice(NamedTuple):
    field: Member
    inner: str = ""

    def __str__(self) -> str:
        return f"{self.field.name} {self.inner}".rstrip()


class Selector:
    """It looks a fixed number of levels down, so cyclic types end."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        # By a type's name. Many fields give the same type.
        self._in_full = cache(lambda name: self._selection(name, self._everything))
        self._values_only = cache(lambda name: self._selection(name, self._values))
        self._in_brief = cache(lambda name: self._selection(name, self._naming))

    def select(self, field: Member) -> Selection:
        given = self._schema.type_of(field)
        path = () if field.type.is_list else self._path_to_items(given)
        if not path:
            return Selection(self._in_full(given.name), given.name, field.type.is_list)
        item = path[-1].type.named
        if not (text := self._in_full(item)):
            return Selection("", item)
        for step in reversed(path[1:]):
            text = _braced([_Choice(step, text)])
        choices, pointers = self._page_facts(given)
        text = _braced([_Choice(path[0], text), *choices])
        return Selection(text, item, True, _first_of(_TOKENS, pointers), _first_of(_MORE, pointers))

    def is_namespace(self, field: Member) -> bool:
        """Whether a field only groups others, as `shop` does in `shop { products(first: 20) }`."""
        holder = self._schema.type_of(field)
        if field.args or field.type.is_list or holder.kind != "OBJECT":
            return False
        values = self._values(holder)
        if any(each.field.folded in _IDS for each in values):
            return False
        asks = any(each.args and self._schema.type_of(each).is_composite for each in holder.members)
        return asks or not (values or self._path_to_items(holder))

    def _path_to_items(self, holder: Type) -> tuple[Member, ...]:
        """The fields that lead from a connection or a page to its things. Empty for any other type."""
        lists = {each.folded: each for each in self._objects(holder) if each.type.is_list}
        if "nodes" in lists:
            return (lists["nodes"],)
        if edges := lists.get("edges"):
            nodes = (each for each in self._objects(self._schema.type_of(edges)) if each.name == "node")
            return (edges, *islice(nodes, 1))
        if any(each.folded in _IDS | _NAMES for each in holder.members):
            return ()
        customary = [each for name, each in lists.items() if name in _LISTS]
        return tuple(customary[:1] or (lists.values() if len(lists) == 1 else ()))

    def _page_facts(self, holder: Type) -> tuple[list[_Choice], dict[str, str]]:
        """What a page says of itself, and by each fact's folded name a pointer to it."""
        choices = self._facts(holder)
        pointers = {each.field.folded: f"/{each.field.name}" for each in choices}
        for part in self._objects(holder):
            if part.folded in _PAGE_FACTS and (facts := self._facts(self._schema.type_of(part))):
                choices.append(_Choice(part, _braced(facts)))
                pointers |= {each.field.folded: f"/{part.name}/{each.field.name}" for each in facts}
        return choices, pointers

    def _facts(self, holder: Type) -> list[_Choice]:
        return [_Choice(each) for each in self._leaves(holder) if each.folded in _TOKENS | _MORE | _TOTALS]

    def _selection(self, name: str, choose: Callable[[Type], list[_Choice]]) -> str:
        given = self._schema.named(name)
        shared = choose(given)
        if given.kind == "OBJECT":
            return _braced(shared)
        declared = {each.name for each in given.members}
        taken = {each.field.name: _shape_of(each) for each in shared}
        fragments = []
        for reference in (given.possible_types or ())[:_MOST_VARIANTS]:
            variant = self._schema.named(reference.named)
            own = [
                _without_conflict(each, variant, taken) for each in choose(variant) if each.field.name not in declared
            ]
            fragments += [f"... on {variant.name} {_braced(own)}"] if own else []
        return _braced(["__typename", *shared, *fragments]) if shared or fragments else ""

    def _everything(self, holder: Type) -> list[_Choice]:
        values = self._values(holder)
        # A thing with nothing of its own but an id keeps its values one level down.
        is_shell = all(each.field.folded in _IDS for each in values)
        inner = self._values_only if is_shell else self._in_brief
        # Many servers refuse a connection without a page size, and its pages are not this thing's.
        related = (each for each in self._objects(holder) if not self._is_paged(each))
        choices = (_Choice(each, text) for each in related if (text := inner(each.type.named)))
        return [*values, *islice(choices, _MOST_RELATED)]

    def _values(self, holder: Type) -> list[_Choice]:
        leaves = sorted(self._leaves(holder), key=lambda each: each.folded not in _IDS | _NAMES)
        return [_Choice(each) for each in leaves[:_MOST_VALUES]]

    def _naming(self, holder: Type) -> list[_Choice]:
        """What has no name, such as a sum of money, is told by its first values."""
        values = self._values(holder)[:_MOST_BRIEF_VALUES]
        is_named = any(each.field.folded in _NAMES for each in values)
        return [each for each in values if not is_named or each.field.folded in _IDS | _NAMES]

    def _is_paged(self, field: Member) -> bool:
        return any(each.name in ("edges", "nodes", "pageInfo") for each in self._schema.type_of(field).members)

    def _leaves(self, holder: Type) -> list[Member]:
        return [each for each in _offered(holder) if self._schema.type_of(each).is_leaf]

    def _objects(self, holder: Type) -> list[Member]:
        return [each for each in _offered(holder) if self._schema.type_of(each).is_composite]


def _offered(holder: Type) -> list[Member]:
    return [each for each in holder.fields or () if not each.needs_arguments and not is_secret(each.name)]


def _shape_of(choice: _Choice) -> str:
    return f"{choice.field.type} {choice.field.name} {choice.inner}"


def _without_conflict(choice: _Choice, variant: Type, taken: dict[str, str]) -> str:
    """Fragments may give one name only to values of one type, down to its `!`. The others get an alias."""
    name, shape = choice.field.name, _shape_of(choice)
    if taken.setdefault(name, shape) == shape:
        return str(choice)
    alias = free_name(f"{variant.name.lower()}_{name}", taken)
    taken[alias] = shape
    return f"{alias}: {choice}"


def _first_of(names: frozenset[str], pointers: Mapping[str, str]) -> str:
    # A bare `cursor` may be this page's own.
    found = sorted(names & pointers.keys(), key=lambda name: (name == "cursor", name))
    return pointers[found[0]] if found else ""


def _braced(parts: Iterable[object]) -> str:
    text = " ".join(map(str, parts))
    return f"{{ {text} }}" if text else ""
