"""A GraphQL field's arguments, as flat parameters and a way to turn pages."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Json, Pairs
from webmorph.events.extractor import Turning
from webmorph.events.model import Parameter, ParameterType
from webmorph.events.outline import Option
from webmorph.events.wire import LITERAL
from webmorph.projections.page.api.graphql.schema import Member, Schema, Type
from webmorph.projections.page.api.graphql.selections import Selection
from webmorph.projections.page.text.words import free_name, identifier, shorten, tidy, vocabulary

PAGE_SIZE = 20
_DEEPEST = 2  # Input objects within one another.
_MOST_INPUTS = 200  # Looked at on each level. Generated filters have thousands.
_MOST_PARAMETERS = 40
_MOST_OPTIONS = 100
_LONGEST_DESCRIPTION = 300
_NUMBER_TYPE = re.compile(r"(Int|Float|Long)\d*$")
_HOLDERS = vocabulary("args data filter filters input options params query where")
# Each in order of preference.
_SIZES = ("first", "limit", "perpage", "pagesize", "take", "top", "maxresults", "itemsperpage")
_SIZES_BESIDE_A_COUNTER = ("size", "count", "rows", "max")  # Alone, `size` may be a shoe's.
_OFFSETS = ("offset", "skip")
_PAGES = ("page", "pagenumber", "pageno", "pageindex", "currentpage")
_TOKENS = ("after", "cursor", "pagetoken", "nexttoken", "aftercursor")
_BACKWARDS = ("last", "before", "beforecursor")


class Arguments(NamedTuple):
    declared: tuple[Member, ...]  # Those that the document passes on.
    variables: Json
    parameters: tuple[Parameter, ...]
    turning: Turning | None


class _Input(NamedTuple):
    """A place in the variables that takes a scalar or an enum value, or a list of them."""

    path: tuple[Member, ...]
    type: Type

    @property
    def member(self) -> Member:
        return self.path[-1]

    @property
    def is_required(self) -> bool:
        return all(step.is_required for step in self.path)

    @property
    def kind(self) -> ParameterType:
        if self.type.kind == "SCALAR" and _NUMBER_TYPE.search(self.type.name):
            return "number"
        return "boolean" if self.type.name == "Boolean" else "date" if self.type.name == "Date" else "string"

    @property
    def key(self) -> str:
        pointer = "/".join(step.name for step in self.path)
        return f"#/variables/{pointer}{LITERAL if self.kind in ('number', 'boolean') else ''}"


class _Paging(NamedTuple):
    turning: Turning | None = None
    fixed: tuple[tuple[_Input, int], ...] = ()
    hidden: tuple[_Input, ...] = ()  # No caller sets these.


def arguments_of(field: Member, selection: Selection, answer: str, schema: Schema) -> Arguments | None:
    """None if the field needs what no flat input can give, or a secret."""
    if not schema.can_give_required(field.args, _DEEPEST):
        return None
    inputs = list(_inputs_of(field, schema))
    paging = _paging_among(inputs, selection, answer) if selection.is_list else _Paging()
    hidden = {each.key for each in paging.hidden}
    ranked = sorted(inputs, key=lambda each: (not each.is_required, len(each.path)))
    offered = [each for each in ranked if each.key not in hidden][:_MOST_PARAMETERS]
    variables = _required_objects(field.args, schema)
    for place, value in paging.fixed:
        holder = variables
        for step in place.path[:-1]:
            holder = holder.setdefault(step.name, {})
        holder[place.member.name] = value
    turned = [each for each in paging.hidden if paging.turning and each.key == paging.turning.key]
    used = {*variables, *(each.path[0].name for each in (*offered, *turned))}
    declared = tuple(each for each in field.args if each.name in used)
    return Arguments(declared, variables, _parameters_for(offered), paging.turning)


def _inputs_of(field: Member, schema: Schema) -> Iterator[_Input]:
    """Level by level, so that the deep parts of one filter do not crowd out the other arguments."""
    paths: Iterable[tuple[Member, ...]] = [(each,) for each in field.args]
    for depth in range(_DEEPEST, -1, -1):
        holders = []
        for path in islice(paths, _MOST_INPUTS):
            given = schema.type_of(path[-1])
            # A filter's `not` is the same filter again.
            if schema.can_give(path[-1], depth) and all(step.type.named != given.name for step in path[:-1]):
                if given.is_leaf:
                    yield _Input(path, given)
                else:
                    holders.append(path)
        holders.sort(key=lambda path: not path[-1].is_required)
        paths = ((*path, each) for path in holders for each in schema.type_of(path[-1]).members)


def _required_objects(members: Sequence[Member], schema: Schema) -> Json:
    """They must be there even if nothing in them is given."""
    objects = ((each.name, schema.type_of(each)) for each in members if each.is_required)
    return {name: _required_objects(given.members, schema) for name, given in objects if not given.is_leaf}


def _paging_among(inputs: Sequence[_Input], selection: Selection, answer: str) -> _Paging:
    plain = [each for each in inputs if len(each.path) <= 2 and not each.member.type.is_list]
    numbers = [each for each in plain if each.kind == "number"]
    counters = _called(_OFFSETS + _PAGES, numbers)
    sizes = _called(_SIZES, numbers) or _called(_SIZES_BESIDE_A_COUNTER if counters else (), numbers)[:1]
    # Where no token comes back, `after` and `before` are likelier to be dates.
    tokens = _called(_TOKENS, plain) if selection.token else []
    backwards = _called(_BACKWARDS, plain) if tokens else _called(("last",), numbers) if sizes else []
    fixed = [(each, PAGE_SIZE) for each in sizes if each is sizes[0] or each.is_required]
    fixed += [(each, _start_of(each)) for each in counters if each.is_required]
    more, turning = selection.more and answer + selection.more, None
    if tokens:
        turning = Turning("token", tokens[0].key, answer + selection.token, more=more, carried=True)
    elif counters:
        by: Literal["offset", "page"] = "offset" if counters[0].member.folded in _OFFSETS else "page"
        size = PAGE_SIZE if sizes else 0
        turning = Turning(by, counters[0].key, first=_start_of(counters[0]), size=size, more=more, carried=True)
    return _Paging(turning, tuple(fixed), (*sizes, *counters, *tokens, *backwards))


def _called(names: Sequence[str], inputs: Sequence[_Input]) -> list[_Input]:
    found = [each for each in inputs if each.member.folded in names]
    return sorted(found, key=lambda each: (len(each.path), names.index(each.member.folded)))


def _start_of(counter: _Input) -> int:
    if counter.member.default_value in ("0", "1"):
        return int(counter.member.default_value)
    return 0 if counter.member.folded in (*_OFFSETS, "pageindex") else 1


def _parameters_for(inputs: Sequence[_Input]) -> tuple[Parameter, ...]:
    parameters: dict[str, Parameter] = {}
    for each in inputs:
        *holders, own = (step.name for step in each.path)
        words = " ".join([*(name for name in holders if name not in _HOLDERS), own])
        name = free_name(identifier(words) or "value", parameters)
        parameters[name] = replace(_parameter_for(each, name), companions=_companions_of(each, inputs))
    return tuple(parameters.values())


def _parameter_for(place: _Input, name: str) -> Parameter:
    options = tuple(Option(each.name, each.name) for each in place.type.members[:_MOST_OPTIONS])
    return Parameter(
        name,
        place.key,
        type=place.kind,
        options=options,
        spelling=None if options else "as_is",
        default=_default_of(place.member),
        description=description_of(place.member),
        required=place.is_required,
        delimiter="" if place.member.type.is_list else None,
    )


def _companions_of(place: _Input, inputs: Sequence[_Input]) -> Pairs:
    """An optional object may have required fields: who orders by a field must also give a direction."""
    holder = [step.name for step in place.path[:-1]]
    return tuple(
        (each.key, each.type.members[0].name)
        for each in inputs
        if each is not place and each.member.is_required and not each.is_required and each.type.members
        if [step.name for step in each.path[:-1]] == holder
    )


def _default_of(member: Member) -> str:
    """Lists and objects have no label."""
    text = member.default_value or ""
    if re.fullmatch(r'"(?:[^"\\\x00-\x1f]|\\["\\/]){0,100}"', text):
        return tidy(json.loads(text))
    return text if text != "null" and re.fullmatch(r"[\w.+-]{1,100}", text) else ""


def description_of(member: Member) -> str:
    return shorten(tidy((member.description or "")[: 4 * _LONGEST_DESCRIPTION]), _LONGEST_DESCRIPTION)
