"""Finding the object in a page's state that is the page's own thing."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from webmorph.events.base import Json
from webmorph.projections.page.data.json_pointers import escaped
from webmorph.projections.page.embedded.addresses import named_steps, names_in
from webmorph.projections.page.embedded.subject import ASIDES, same_name
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import vocabulary, words_of

_MOST_VISITED = 20_000
_DEEPEST = 9
_MOST_FOUND = 50
_LONGEST_TITLE = 300
_TITLE_WORDS = vocabulary("headline heading label name subject title")
_ABOUT_THE_PAGE = vocabulary("analytics head og seo share tracking")


class Holder(NamedTuple):
    pointer: str
    title: str  # Relative to it.


def holders_in(data: Json, url: str, title: str) -> dict[Holder, Json]:
    """The objects that have this title, under each address that might hold on the pages of other things too."""
    found = (
        (Holder(pointer, own), value)
        for pointer, value in _objects_in(data.get("state", {}), names_in(url))
        for own, name in _names_in(value, pointer)
        if same_name(name, title) and is_encodable(pointer + own)
    )
    return dict(islice(found, _MOST_FOUND))


def common_holder(pages: Sequence[dict[Holder, Json]]) -> Holder | None:
    """The fullest of those that every page has, by its narrowest address: things of other kinds have ids too."""
    common = (holder for holder in pages[0] if all(holder in others for others in pages))
    return min(common, key=lambda each: (-len(pages[0][each]), "{" in each.pointer, "={" in each.pointer), default=None)


def _names_in(thing: Json, pointer: str = "") -> Iterator[tuple[str, str]]:
    """A `productName` names a `product`. Elsewhere it only mentions one, as the notes for analytics do."""
    own = {"display", "full", *words_of(pointer.rpartition("/")[2])}
    for key, value in islice(thing.items(), 100):
        if isinstance(value, str) and len(value) < _LONGEST_TITLE:
            *qualifiers, last = words_of(key) or [""]
            if last in _TITLE_WORDS and own.issuperset(qualifiers):
                yield f"/{escaped(key)}", value


def _objects_in(state: Json, names: dict[str, str]) -> Iterator[tuple[str, Json]]:
    """Outermost first, so that a limit on the work cuts off the least likely."""
    waiting: deque[tuple[str, Any, int]] = deque((f"/state/{escaped(name)}", each, 0) for name, each in state.items())
    room = _MOST_VISITED
    while waiting:
        pointer, value, depth = waiting.popleft()
        if isinstance(value, dict):
            yield pointer, value
        for step, part in islice(_parts_of(value, names), room) if depth < _DEEPEST else ():
            waiting.append((f"{pointer}/{step}", part, depth + 1))
            room -= 1


def _parts_of(value: Any, names: dict[str, str]) -> Iterator[tuple[str, Any]]:
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        if not isinstance(part, dict | list):
            continue
        yield from ((step, part) for step in named_steps(key, part, names))
        if isinstance(key, str):
            if (ASIDES | _ABOUT_THE_PAGE).isdisjoint(words_of(key)):
                yield escaped(key), part
        # A thing's index says nothing of which thing it is, but the way to it may lead through an array.
        elif len(value) == 1 or not (isinstance(part, dict) and any(_names_in(part))):
            yield str(key), part
