"""Asking a page for more hits, by its button or by scrolling, and learning from that how its search pages."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Scene
from webmorph.actors.prober.experiments.lab import Lab, Sighting, links_in
from webmorph.actors.prober.experiments.traffic import MOST_EXAMINED, key_of, pager_among
from webmorph.actors.prober.experiments.turns import turn_page
from webmorph.events.browser import Click, Scroll
from webmorph.events.discovery import SourceProbed
from webmorph.events.extractor import Records, Turning
from webmorph.events.http import Request
from webmorph.events.model import Parameter
from webmorph.events.program import Turn
from webmorph.events.urls import path_of, query_of
from webmorph.projections.page.addresses.page_numbers import is_one_page_on
from webmorph.projections.page.lists.turning import learn_turning


class More(NamedTuple):
    """A search for a word, and then a request for more hits."""

    word: str
    action: Click | Scroll
    scenes: Sequence[Scene]  # The last is the action's. There are none if the errand failed.
    button: Turn | None  # The page has one, though perhaps not for this word.

    @property
    def has_left(self) -> bool:
        """Whether the action led away from the search, as a button for the next folder does."""
        start, end = (scene.page.response.url for scene in self.scenes[-2:])
        is_same_search = key_of(Request(end), self.word) is not None or is_one_page_on(end, start)
        return path_of(end) != path_of(start) and not is_same_search

    async def sightings(self, lab: Lab, records: Records) -> list[Sighting]:
        """Before the action and after it."""
        return [seen for scene in self.scenes[-2:] if (seen := await lab.look(scene.page, records))]

    async def added(self, lab: Lab, records: Records) -> dict[str, str]:
        """The titles and URLs of the hits that the action brought."""
        if not self.scenes:
            return {}
        before, after = (seen.survey for seen in await self.sightings(lab, records))
        rows = (row for key, row in zip(after.keys, after.rows, strict=True) if key not in set(before.keys))
        return links_in(rows)


def query_parameter(probed: SourceProbed) -> Parameter:
    assert probed.source.query, "it is a search"
    return probed.source.query


def first_page_only(probed: SourceProbed) -> SourceProbed:
    """The generator reports this as a gap."""
    return replace(probed, source=replace(probed.source, follows_next=False))


async def richest_word(lab: Lab, probed: SourceProbed) -> str:
    """Only a word with more than a page of hits can show paging. Where parts of words match, a letter has most."""
    query = query_parameter(probed)
    letters = Counter(letter for item in probed.items for letter in set(item.title.lower()) if letter.isalpha())
    letter = max(sorted(letters), key=letters.__getitem__, default="")
    seen = await lab.see(f"the letter {letter}", ((query.key, letter),), probed.source.records) if letter else None
    most = max(len(each.survey.rows) for each in lab.full)
    return letter if seen and len(seen.survey.rows) >= most else query.examples[-1]


async def ask_for_more(page_lab: Lab, key: str, word: str) -> More:
    """Scrolling comes first, because that errand also shows whether there is a button."""
    scrolled = await page_lab.watch("scrolling the hits", ((key, word),), Scroll())
    buttons = [_button_in(scene) for scene in scrolled[:-1]]
    if buttons and (turn := buttons[-1]):
        return More(word, turn.action, await page_lab.watch("more hits", ((key, word),), turn.action), turn)
    return More(word, Scroll(), scrolled, next(filter(None, buttons), None))


def _button_in(scene: Scene) -> Turn | None:
    widget = pager_among(scene.widgets)
    return Turn(Click(widget.button), widget.purpose == "more") if widget and widget.button else None


async def paged_in_browser(drawn: SourceProbed, more: More, lab: Lab) -> SourceProbed:
    source = drawn.source
    if not more.scenes:
        return first_page_only(drawn)
    before, after = (set(seen.survey.keys) for seen in await more.sightings(lab, source.records))
    if isinstance(more.action, Click) and (more.has_left or (before and not after)):
        return drawn
    if after <= before:
        return replace(drawn, source=replace(source, turn=more.button))
    if isinstance(more.action, Scroll) and not before <= after:
        return first_page_only(drawn)  # It draws only the hits in view, so scrolling to its end skips some.
    return replace(drawn, source=replace(source, turn=Turn(more.action, before <= after), paged=True))


async def paged_over_http(lifted: SourceProbed, more: More, lab: Lab, shown: set[str]) -> SourceProbed:
    """`shown` has the titles that the action added to the page. The request must reach them too."""
    records, values = lifted.source.records, ((query_parameter(lifted).key, more.word),)
    control = await lab.see(f"the word {more.word}", values, records)
    if control is None or not more.scenes:
        return first_page_only(lifted)
    first, later = await _requests_behind(more, control, lab, records)
    for second in later:
        turning = await lab.ports.read(learn_turning, first, control.page, second, len(control.survey.rows))
        if turning and (paged := await _proven(lifted, turning, second, control, lab)):
            return paged
    # A page may get all its hits at once, and reveal them a few at a time.
    is_whole = shown <= {row["title"] for row in control.survey.rows} if shown else not more.button
    return lifted if is_whole and not later else first_page_only(lifted)


async def _requests_behind(more: More, control: Sighting, lab: Lab, records: Records) -> tuple[Request, list[Request]]:
    """The page's request for the first hits, and those after it that brought others. It may ask without being told."""
    traffic = [pair for scene in more.scenes for pair in scene.traffic if pair[1].response.ok and pair[1].body]
    start = next((n for n, (request, _) in enumerate(traffic) if key_of(request, more.word) is not None), len(traffic))
    first, later = None, []
    for request, page in traffic[start : start + MOST_EXAMINED]:
        seen = await lab.look(page, records)
        if seen and first is None and seen.survey.keys == control.survey.keys:
            first = request
        elif seen and set(seen.survey.keys) - set(control.survey.keys):
            later.append(request)
    return first or Request(control.page.response.url), later


async def _proven(
    lifted: SourceProbed, turning: Turning, second: Request, control: Sighting, lab: Lab
) -> SourceProbed | None:
    source = lifted.source
    records = replace(source.records, turning=turning)
    seen = await lab.look(control.page, records)
    if not (seen and await turn_page(lab, seen, records)):
        return None
    pages = replace(source.pages, keys=tuple(sorted({*source.pages.keys, *dict(query_of(second.url))})))
    return replace(lifted, source=replace(source, records=records, pages=pages, paged=True, follows_next=True))
