"""What an operation's names and parameters suggest. Experiments decide."""

import re
from functools import lru_cache

from msgspec.structs import replace

from webmorph.events.api import Operation
from webmorph.events.model import Parameter
from webmorph.events.urls import segments_of
from webmorph.events.wire import is_place
from webmorph.projections.page.text.words import singular, vocabulary, words_of

_SEARCH_NAMES = vocabulary("q s query search keyword keywords term terms text words")
_IDENTIFYING = vocabulary("code id index isbn key name number sku slug uuid")
_NO_NOUNS = vocabulary("all api by find get graphql json list query rest search v")


def is_search_name(name: str) -> bool:
    words = words_of(name)
    return bool(_SEARCH_NAMES.intersection(words)) and set(words) <= _SEARCH_NAMES | {"filter", "full", "string"}


def with_roles(operation: Operation) -> Operation:
    """With its likeliest parameter for words marked, if it has none yet."""
    texts = (each for each in operation.parameters if each.type == "string" and not each.options)
    query = search_parameter(operation) or next((each for each in texts if is_search_name(each.name)), None)
    return with_parameter(operation, replace(query, role="search")) if query else operation


def with_parameter(operation: Operation, changed: Parameter) -> Operation:
    return replace(operation, parameters=tuple(changed if p.key == changed.key else p for p in operation.parameters))


def search_parameter(operation: Operation) -> Parameter | None:
    return next((parameter for parameter in operation.parameters if parameter.role == "search"), None)


def needed_by(operation: Operation) -> list[Parameter]:
    """Besides words to search for."""
    return [each for each in operation.parameters if each.role != "search" and (each.required or is_place(each.key))]


def only_searches(operation: Operation) -> bool:
    query = search_parameter(operation)
    return query is not None and (query.required or is_place(query.key))


def identifies(parameter: Parameter) -> bool:
    return not parameter.options and not _IDENTIFYING.isdisjoint(words_of(parameter.name)[-1:])


def with_owner(parameter: Parameter, operation: Operation) -> Parameter:
    """The `id` in `/authors/{id}/books` is no book's."""
    before = _telling(" ".join(segments_of(operation.endpoint.url.partition(parameter.key)[0])[-1:]))
    is_vague = is_place(parameter.key) and parameter.name in _IDENTIFYING and before
    return replace(parameter, name=f"{before[-1]}_{parameter.name}") if is_vague else parameter


def names_one_thing(operation: Operation) -> bool:
    """`/books/{id}` or `book(id)`, but not `/authors/{id}/books`."""
    needed, path = needed_by(operation), segments_of(operation.endpoint.url)
    if places := [each for each in needed if is_place(each.key)]:
        return any(each.key in path[-1] for each in places if not each.options)
    return any(map(identifies, needed)) and not operation.name.endswith("s")


def nouns_of(operation: Operation) -> list[str]:
    """Singular words for what it gives, likeliest first."""
    literals = [segment for segment in segments_of(operation.endpoint.url) if "{" not in segment]
    is_path_telling = operation.origin not in ("graphql", "webmcp") and operation.endpoint.method == "GET"
    path = _telling(" ".join(literals))[-1:] if is_path_telling else ()
    name = _telling(re.split("_by_|_for_", operation.name)[0])[-1:]
    return list(dict.fromkeys([*path, *_telling(operation.noun)[-1:], *name]))


@lru_cache(maxsize=4096)
def _telling(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in words_of(text) if word not in _NO_NOUNS and not word.isdecimal())
