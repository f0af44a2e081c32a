"""Pointers to a thing in a store of many, where only the page's URL tells which one is meant.

In a step, `{-1}` stands for the last segment of the URL's path, and `{?id}` for a parameter. The step `Book:{-1}` is
a key, and `slug={-1}` is the member whose `slug` has that value.
"""

import re
from collections.abc import Iterator
from typing import Any

from webmorph.events.urls import query_of, segments_of
from webmorph.events.wire import steps_of
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.data.json_pointers import ABSENT, at, escaped

_PLACE = re.compile(r"(.*)\{(-\d|\?\w+)\}", re.S)


def names_in(url: str) -> dict[str, str]:
    """What in a URL may name its thing, by place."""
    segments = enumerate(reversed(segments_of(url)[-3:]), start=1)
    names = {f"-{place}": affixes(segment)[1] for place, segment in segments}
    return names | {f"?{key}": value for key, value in query_of(url)[:10] if re.fullmatch(r"\w+", key) and value}


def located(data: Any, pointer: str, url: str) -> Any:
    """Like `at`, on the page with this URL."""
    for index, step in enumerate(steps_of(pointer)):
        if place := _PLACE.fullmatch(step):
            parts = pointer.split("/")
            member = _member(at(data, "/".join(parts[: index + 1])), place[1], names_in(url).get(place[2]))
            return located(member, "/".join(["", *parts[index + 2 :]]), url)
    return at(data, pointer)


def _member(store: Any, prefix: str, name: str | None) -> Any:
    if name is None or not isinstance(store, dict | list):
        return ABSENT
    if not prefix.endswith("="):
        return store.get(prefix + name, ABSENT) if isinstance(store, dict) else ABSENT
    members = store.values() if isinstance(store, dict) else store
    found = [each for each in members if isinstance(each, dict) and str(each.get(prefix[:-1])) == name]
    return found[0] if len(found) == 1 else ABSENT


def named_steps(key: str | int, member: Any, names: dict[str, str]) -> Iterator[str]:
    """The ways in which a URL with these names picks the member that has this key or index."""
    for place, name in names.items():
        if isinstance(key, str) and key.endswith(name) and not key.removesuffix(name)[-1:].isalnum():
            yield f"{escaped(key.removesuffix(name))}{{{place}}}"
        for own, value in member.items() if isinstance(member, dict) else ():
            if type(value) in (str, int) and str(value) == name:
                yield f"{escaped(own)}={{{place}}}"
