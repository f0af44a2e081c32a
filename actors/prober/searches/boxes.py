"""Finding a page's search box, and learning how it takes a word."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Scene
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.traffic import endpoint_of, key_of
from webmorph.events.browser import Action, Click, Fill, Press, Widget
from webmorph.events.http import Page, Request
from webmorph.events.model import Endpoint
from webmorph.events.settings import Scope
from webmorph.events.urls import without_keys
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.outline import outline_of

_WORDS = "@words"  # Where the words go on a page. No query parameter is called so.


class Box(NamedTuple):
    widget: Widget
    opening: tuple[Action, ...] = ()  # What brings it into view.


class Typed(NamedTuple):
    """How a page takes a search, and the scenes that showed it."""

    endpoint: Endpoint
    key: str
    word: str
    scenes: Sequence[Scene]  # The likeliest to hold the request is first.
    is_telling: bool = True  # False if the word brought nothing, so that it cannot show what Enter is for.

    @property
    def was_sent(self) -> bool:
        return any(key_of(request, self.word) is not None for scene in self.scenes for request, _ in scene.traffic)


def search_widget(widgets: Sequence[Widget]) -> Widget | None:
    """The likeliest way to search. A box that is already open is better than a button that opens one."""
    searches = [widget for widget in widgets if widget.risk == "read" and widget.purpose == "search"]
    return max(searches, key=lambda each: (bool(each.inputs), each.confidence), default=None)


async def find_box(lab: Lab) -> Box | None:
    widget = lab.subject.widget
    if widget is None and (scenes := await lab.watch("the page with the form")):
        widget = search_widget(scenes[-1].widgets)
    if widget and widget.inputs:
        return Box(widget)
    if widget is None or widget.button is None:
        return None
    scenes = await lab.watch("opening the search", (), Click(widget.button))
    opened = search_widget([each for each in scenes[-1].widgets if each.inputs]) if scenes else None
    return Box(opened, (Click(widget.button),)) if opened else None


async def type_into(box: Box, word: str, lab: Lab, scope: Scope) -> Typed | None:
    """Type a word and press Enter, to see which of the two it takes. If that fails, the lab has the error."""
    widget, field = box.widget, box.widget.inputs[0].target
    typing = replace(lab.endpoint, actions=(*box.opening, Fill(field, _WORDS)))
    submit = Click(widget.button) if widget.button and widget.kind == "search_box" else Press(field)
    trial = lab.at(typing)
    scenes = await trial.watch(f"typing {word}", ((_WORDS, word),), submit)
    lab.error = trial.error
    if not scenes:
        return None
    before, filled, entered = scenes[-3:]
    arrival = entered.page.response.url
    key = key_of(Request(arrival), word)
    if key is not None and "#/" not in key and arrival in scope:
        address = endpoint_of(Request(without_keys(arrival, [key])), "" if key else word)
        return Typed(replace(address, drawn=True), key, word, (entered, filled))
    reacts = await lab.ports.read(_reacts, before.page, filled.page, word)
    asks_again = any(key_of(request, word) is not None for request, _ in entered.traffic)
    if (filled.traffic or reacts) and not (asks_again and arrival == filled.page.response.url):
        return Typed(typing, _WORDS, word, (filled,))
    is_telling = reacts or await lab.ports.read(_reacts, before.page, entered.page, word)
    return Typed(replace(typing, actions=(*typing.actions, submit)), _WORDS, word, (entered, filled), is_telling)


def _reacts(before: Page, filled: Page, word: str) -> bool:
    """Whether typing alone changed the page's own text, or brought up the word elsewhere, as a pop-up's hits do."""
    counts = [Document(page).body.text.lower().count(word) for page in (before, filled)]
    return counts[1] > counts[0] + 1 or outline_of(before).text_length != outline_of(filled).text_length
