"""Real values for an operation's required parameters: from lists' records, the site's URLs, or its description."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.prober.apis.signature import identifies, names_one_thing, needed_by, nouns_of, with_parameter
from webmorph.events.api import Operation
from webmorph.events.base import Json, Pairs
from webmorph.events.model import Parameter
from webmorph.events.urls import segments_of, without_query
from webmorph.events.wire import is_place
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.text.words import singular, words_of

MOST_CALLS = 4
_MOST_ROWS = 20
# What a site's URLs show is seldom called `id`, and on a small site the two may agree by chance.
_KEY_FIELDS = ("number", "id", "slug", "key", "code", "name", "title")
_PLAIN_VALUES = {"number": ("1", "2"), "boolean": ("true", "false")}


class Known(NamedTuple):
    """A list whose records may name things."""

    rows: Sequence[Json]
    operation: Operation | None = None  # None for a list on a page.
    base: Pairs = ()  # The values that it was asked with.
    is_whole: bool = False


class Way(NamedTuple):
    """A few calls of an operation that differ only in their values."""

    calls: Sequence[Pairs]
    fields: Mapping[str, str] = {}  # For each key, the records' field that its values are from.
    titles: Sequence[str] = ()  # Of those records.


def ways_to_call(operation: Operation, lists: Sequence[Known], urls: Iterable[str]) -> Iterator[Way]:
    """The likeliest to be real are first."""
    needed = needed_by(operation)
    if all(each.options or each.role == "filter" for each in needed) or operation.origin == "observed":
        yield from _described(needed)
        return
    if calls := dict.fromkeys(filter(None, (_aligned_call(operation, url) for url in urls))):
        yield Way(list(calls)[:MOST_CALLS])
    for known in sorted(lists, key=lambda each: not _is_parent(each, operation)):
        yield from ways_from(operation, known)
    yield from _described(needed)


def with_way(operation: Operation, way: Way) -> Operation:
    """Its required parameters with the way's values as their examples, in step with each other."""
    for parameter in needed_by(operation):
        labels = {option.value: option.label for option in parameter.options}
        values = (dict(call)[parameter.key] for call in way.calls)
        examples = tuple(labels.get(value, value) for value in values)
        operation = with_parameter(operation, replace(parameter, role="filter", required=True, examples=examples))
    return operation


def calls_of(operation: Operation) -> list[Pairs]:
    """The calls that `with_way` wrote down."""
    return list(next(_described(needed_by(operation)), Way(())).calls)


def _offered(parameter: Parameter) -> list[str]:
    values = {option.label: option.value for option in parameter.options}
    labels = parameter.examples or tuple(filter(None, [parameter.default, *values]))
    return [values.get(label, label) for label in labels or _PLAIN_VALUES.get(parameter.type, ())]


def _described(needed: Sequence[Parameter]) -> Iterator[Way]:
    offers = {each.key: _offered(each) for each in needed}
    if all(offers.values()):
        count = min(MOST_CALLS, max(map(len, offers.values()), default=1))
        calls = (tuple((key, own[min(index, len(own) - 1)]) for key, own in offers.items()) for index in range(count))
        yield Way(list(dict.fromkeys(calls)))


def _completed(operation: Operation, found: Mapping[str, str]) -> Pairs | None:
    """A choice among options needs no real value."""
    choices = {each.key: _offered(each)[0] for each in needed_by(operation) if each.options or each.default}
    values = choices | dict(found)
    keys = [each.key for each in needed_by(operation)]
    return tuple((key, values[key]) for key in keys) if values.keys() >= set(keys) else None


def alignment(operation: Operation, url: str) -> dict[str, int] | None:
    """Which segment of a page's URL stands for each place, if the two paths end alike. The first is number 1."""
    ours, theirs = _stems(operation.endpoint.url), _stems(url)
    start = next((index for index, stem in enumerate(ours) if "{" in stem), len(ours))
    shift = len(theirs) - len(ours)
    if start == len(ours) or start + shift < 0:
        return None
    places = {stem: index + shift + 1 for index, stem in enumerate(ours) if is_place(stem)}
    literals = [index for index in range(start, len(ours)) if not is_place(ours[index])]
    anchors = literals or ([start - 1] if start and start + shift else [])
    return places if anchors and all(ours[index] == theirs[index + shift] for index in anchors) else None


@lru_cache(maxsize=4096)
def _stems(url: str) -> tuple[str, ...]:
    stems = (affixes(segment)[1] for segment in segments_of(url))
    return tuple(stem if "{" in stem else singular(stem.lower()) for stem in stems)


def _aligned_call(operation: Operation, url: str) -> Pairs | None:
    places = alignment(operation, url)
    if places is None:
        return None
    segments = segments_of(url)
    values = {key: re.sub(r"\.html?$", "", segments[number - 1]) for key, number in places.items()}
    numeric = (each.key for each in operation.parameters if each.type == "number" and each.key in values)
    return _completed(operation, values) if all(values[key].isdecimal() for key in numeric) else None


def _is_parent(known: Known, operation: Operation) -> bool:
    if known.operation is None or operation.endpoint.method != "GET" or operation.endpoint.drawn:
        return False
    collection = re.sub(r"(\.json|/)$", "", without_query(known.operation.endpoint.url))
    return operation.endpoint.url.startswith(f"{collection}/{{")


def ways_from(operation: Operation, known: Known) -> Iterator[Way]:
    """One for each field of the list's records that may be what the operation's last parameter takes."""
    base = dict(known.base)
    wanted = [each for each in needed_by(operation) if each.key not in base and not each.options]
    choices = {each.key: _fields_for(each, operation, known) for each in wanted}
    if not wanted and (call := _completed(operation, base)):
        yield Way([call])
    if not wanted or not all(choices.values()):
        return
    for last in choices[wanted[-1].key][:3]:
        fields = {key: names[0] for key, names in choices.items()} | {wanted[-1].key: last}
        named = (row for row in known.rows[:_MOST_ROWS] if row["title"])
        rows = [row for row in named if all(type(row.get(name)) in (str, int) for name in fields.values())]
        calls = {
            _completed(operation, base | {key: str(row[name]) for key, name in fields.items()}): row for row in rows
        }
        if chosen := [(call, row) for call, row in calls.items() if call][:MOST_CALLS]:
            yield Way([call for call, _ in chosen], fields, [row["title"] for _, row in chosen])


def _fields_for(parameter: Parameter, operation: Operation, known: Known) -> list[str]:
    """The fields that may hold the parameter's values, likeliest first."""
    nouns, words = nouns_of(known.operation) if known.operation else [], words_of(parameter.name)
    before = segments_of(operation.endpoint.url.partition(parameter.key)[0])[-1:] if is_place(parameter.key) else []
    about = [singular(word) for word in (words[0], *before)]
    about += nouns_of(operation) if names_one_thing(operation) and parameter == needed_by(operation)[-1] else []
    is_about_them = not set(nouns).isdisjoint(about) or _is_parent(known, operation)
    names = [] if identifies(parameter) and len(words) == 1 and words[0] in _KEY_FIELDS else [parameter.name]
    names += [parameter.name, words[-1], *_KEY_FIELDS] if is_about_them else []
    present = [name for name in dict.fromkeys(names) if known.rows and name in known.rows[0]]
    fitting = [name for name in present if parameter.type != "number" or str(known.rows[0][name]).isdecimal()]
    # A parameter that is called `repo` or `user` takes a name.
    takes_name = parameter.type == "string" and not identifies(parameter)
    return sorted(fitting, key=lambda name: takes_name and name in ("number", "id"))
