"""What holds for an operation from any description: it only reads, and no two share a name."""

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from webmorph.events.api import Operation
from webmorph.events.model import Parameter
from webmorph.events.urls import query_of, segments_of
from webmorph.events.wire import is_place, overlaid
from webmorph.projections.page.addresses.risk import acting_part, is_command, starts_with_verb
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import free_name, identifier, singular, vocabulary, words_of

_MOST_OPERATIONS = 1000
MOST_PARAMETERS = 100
LONGEST_PATH = 300
MOST_PLACES = 12
PLACE = re.compile(r"\{([^{}]*)\}")
_READING_WORDS = vocabulary("detail details fetch find get index list lookup query read retrieve search show")
_MACHINE_VERBS = vocabulary(
    """archive assign charge deploy execute flush generate import invalidate invite kill migrate notify pause reboot
    rebuild recalculate refresh refund regenerate reindex reload renew resend restart resume retry rotate run seed ship
    shutdown start stop sync transfer trigger"""
)
_FORMAT_NAMES = vocabulary("alt f fmt format out output outputformat responseformat wt")
_PATH_FILLER = re.compile(r"api|rest|v\d[\d.]*|index\.\w+", re.I)


def name_of(text: str) -> str:
    return identifier(text, most_words=10, longest=60)


def name_from_path(path: str) -> str:
    """`/v2/shelves/{shelf}/books/{id}` is `shelves_books_by_id`."""
    segments = [segment for segment in segments_of(path) if not _PATH_FILLER.fullmatch(segment)]
    words = [PLACE.sub("", segment).removesuffix(".json") for segment in segments]
    last = PLACE.findall("".join(segments[-1:]))
    return name_of(" ".join([*words, *(f"by {place}" for place in last)])) or "root"


def finished(operations: Iterable[Operation]) -> tuple[Operation, ...]:
    named: dict[str, Operation] = {}
    for operation in islice((each for each in operations if not acts(each)), _MOST_OPERATIONS):
        name = free_name(operation.name, named)
        named[name] = replace(_with_inputs_settled(operation), name=name)
    return tuple(named.values())


def acts(operation: Operation) -> bool:
    """`book_list` and `post_detail` begin with what could be a verb, and go on to say that they read."""
    name, words = operation.name, words_of(operation.name)
    says_it_reads = not _READING_WORDS.isdisjoint(words)
    is_order = is_command(words[0]) or (not says_it_reads and (is_command(name) or starts_with_verb(name)))
    is_order = is_order or (not says_it_reads and _is_imperative(operation))
    constants = "&".join(f"{key}={value}" for key, value in operation.endpoint.constants)
    url = PLACE.sub("1", operation.endpoint.url)
    return is_order or bool(acting_part(f"{url}{'&' if query_of(url) else '?'}{constants}"))


def _is_imperative(operation: Operation) -> bool:
    """No list of verbs is whole, but `refund_order` at `/orders/{id}/refund` shows its verb by its place."""
    first, *rest = words_of(operation.summary or operation.name) or [""]
    *before, last = [singular(" ".join(words_of(segment))) for segment in segments_of(operation.endpoint.url)] or [""]
    if first in _READING_WORDS or first != singular(first):
        return False
    has_object = first == last and not {singular(word) for word in rest[:2]}.isdisjoint(before)
    return has_object or first in _MACHINE_VERBS


def _with_inputs_settled(operation: Operation) -> Operation:
    """What can have only one value is a constant, and a key is no input."""
    constants: dict[str, str] = {}
    inputs: dict[str, Parameter] = {}
    for parameter in {each.key: each for each in operation.parameters[:MOST_PARAMETERS]}.values():
        if (value := _only_value(parameter)) is not None:
            constants[parameter.key] = value
        elif parameter.required or not is_secret(parameter.key):
            name = free_name(parameter.name, inputs)
            inputs[name] = replace(parameter, name=name)
    endpoint = replace(operation.endpoint, constants=overlaid(operation.endpoint.constants, tuple(constants.items())))
    return replace(operation, endpoint=endpoint, parameters=tuple(inputs.values()))


def _only_value(parameter: Parameter) -> str | None:
    if is_place(parameter.key):
        return None
    values = [option.value for option in parameter.options]
    if parameter.required and len(values) == 1:
        return values[0]
    return json_format(parameter)


def json_format(parameter: Parameter) -> str | None:
    """The value that asks for JSON, if the parameter chooses the answer's format."""
    if "".join(words_of(parameter.key)) not in _FORMAT_NAMES:
        return None
    offered = {option.value.lower().lstrip("."): option.value for option in parameter.options}
    return offered.get("json") or offered.get("application/json")
