"""All that a page embeds as one JSON value, addressed by what each part is and not by where it stands."""

from collections.abc import Callable
from functools import cache
from typing import Any

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.events.wire import steps_of
from webmorph.projections.page.embedded.meta import meta_of
from webmorph.projections.page.embedded.state import state_of
from webmorph.projections.page.embedded.subject import Subject
from webmorph.projections.page.embedded.things import by_type, things_of
from webmorph.projections.page.markup.parsing import tree_of
from webmorph.projections.page.text.decoding import text_of


def embedded_data(page: Page, *pointers: str, title: str = "") -> Json:
    """Only what `pointers` lead into is read, or everything if there are none. `title` is the one that the page shows.

    /things/Product/0   JSON-LD and microdata, by type
    /meta/og:title      meta properties
    /state/NAME         by the script's id, the variable's name or the attribute's
    /own/price          the facts of the thing that the page is about
    /listed/items/0     the facts of each thing in the ItemList that the page is about
    """
    tree = tree_of(text_of(page))
    paths = [steps_of(pointer) for pointer in pointers or [""]]
    names = {path[1] for path in paths if path[:1] == ["state"] and path[1:]}
    things, meta = cache(lambda: things_of(tree)), cache(lambda: meta_of(tree))
    subject = cache(lambda: Subject(tree, page.response.url, things(), meta()))
    sections: dict[str, Callable[[], Any]] = {
        "things": lambda: by_type(things()),
        "meta": meta,
        "state": lambda: state_of(tree, None if [] in paths or ["state"] in paths else names),
        "own": lambda: subject().facts(title),
        "listed": lambda: subject().listed(),
    }
    found = {name: read() for name, read in sections.items() if any(path[:1] in ([], [name]) for path in paths)}
    return {name: section for name, section in found.items() if section is not None}
