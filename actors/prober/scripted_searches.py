"""The study of a search: by plain HTTP if the server answers it, else by watching what the page's scripts do."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.ports import Ports, Scene
from webmorph.actors.prober.lab import Lab
from webmorph.actors.prober.searches import Leads, leads_for, probe_search
from webmorph.actors.prober.site import CrawledSite
from webmorph.actors.prober.traffic import (
    endpoint_of,
    find_records,
    key_of,
    needs_browser,
    obstacle_to,
    pager_among,
    with_fallback,
    without_browser,
)
from webmorph.events.base import Event
from webmorph.events.browser import Action, Click, Fill, Press, Widget
from webmorph.events.discovery import GapFound, SourceProbed, Subject, SubjectDismissed
from webmorph.events.errors import NoBrowserError
from webmorph.events.http import Request
from webmorph.events.model import Endpoint, Gap
from webmorph.events.outline import Listing
from webmorph.events.program import Turn
from webmorph.events.urls import query_of, without_keys
from webmorph.projections.page.nothing import NONSENSE
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.turning import learn_turning

_WORDS = "@words"  # Where the words go on a page. No query parameter is called so.
_MOST_WORDS_WATCHED = 3


class _Typed(NamedTuple):
    """How a page takes a search, and the scenes that showed it."""

    endpoint: Endpoint
    key: str
    scenes: Sequence[Scene]  # The likeliest to hold the request is first.
    seen: Sequence[Scene]  # All of them.


async def study_search(subject: Subject, lists: Sequence[Subject], site: CrawledSite, ports: Ports) -> Sequence[Event]:
    lab, leads = Lab(subject, ports), leads_for(subject, lists, site)
    if subject.form:
        outcome = await probe_search(lab, subject.form.query, leads)
        # A server that answers a search repeats its words. One that does not has left it to a script.
        blank = lab.empty[0].body.lower() if lab.empty else b""
        if isinstance(outcome, SourceProbed) or NONSENSE.encode() in blank or b"<script" not in blank:
            return [outcome]
    lab = lab.at(Endpoint(subject.page, drawn=True))
    events = await _Watcher(lab, leads._replace(form=None), site).study()
    if isinstance(lab.error, NoBrowserError):
        return [GapFound(gap=Gap("browser", subject.id, f"Scripts carry it out. {lab.error.failure.message}"))]
    return events


def search_widget(widgets: Sequence[Widget]) -> Widget | None:
    """The likeliest way to search. A box that is already open is better than a button that opens one."""
    searches = [widget for widget in widgets if widget.risk == "read" and widget.purpose == "search"]
    return max(searches, key=lambda each: (bool(each.inputs), each.confidence), default=None)


def _broadest(probed: SourceProbed) -> str:
    assert probed.source.query, "it is a search"
    return probed.source.query.examples[-1]


class _Watcher:
    def __init__(self, lab: Lab, leads: Leads, site: CrawledSite) -> None:
        self._lab, self._leads, self._site = lab, leads, site
        listings = (page.listing for page in site.pages.values() if page.listing)
        self._links = {item.title: item.url for listing in listings for item in listing.items}
        self._gaps: list[Gap] = []
        self._hits_are_shown = False  # As a list that a browser tool could read.

    async def study(self) -> list[Event]:
        lab = self._lab
        widget, opening = await self._find_box()
        if widget is None or not self._leads.words:
            return [lab.dismiss(str(lab.error or "A browser found no search box there, or the site no words for one."))]
        typed, lifted = None, None
        for word in self._leads.words[:_MOST_WORDS_WATCHED]:
            if (typed := await self._type(widget, opening, word)) is None:
                return [lab.dismiss(str(lab.error))]
            lifted = await self._lift(typed, word)
            if lifted or self._gaps or not any(key_of(r, word) is not None for s in typed.scenes for r, _ in s.traffic):
                break
        assert typed, "there was a word to type"
        if not lifted and (served := await self._by_address(typed)):
            return [served]
        if lifted and not self._hits_are_shown:
            return [lifted[0]]
        page_lab = lab.at(typed.endpoint)
        drawn = await probe_search(page_lab, typed.key, self._leads)
        if isinstance(drawn, SourceProbed) and not drawn.source.paged and (turn := await self._turn(typed, drawn)):
            drawn = replace(drawn, source=replace(drawn.source, turn=turn))
        if lifted is None:
            return self._in_browser(drawn)
        return [with_fallback(*lifted, drawn, page_lab) if isinstance(drawn, SourceProbed) else lifted[0]]

    def _in_browser(self, outcome: SourceProbed | SubjectDismissed) -> list[Event]:
        is_explained = isinstance(outcome, SubjectDismissed) and not self._gaps
        return [outcome] if is_explained else [outcome, GapFound(gap=needs_browser(self._lab.subject.id, self._gaps))]

    async def _find_box(self) -> tuple[Widget | None, tuple[Action, ...]]:
        widget = self._lab.subject.widget
        if widget is None and (scenes := await self._lab.watch("the page with the form")):
            widget = search_widget(scenes[-1].widgets)
        if widget is None or widget.inputs or not widget.button:
            return widget if widget and widget.inputs else None, ()
        scenes = await self._lab.watch("opening the search", (), Click(widget.button))
        box = search_widget([each for each in scenes[-1].widgets if each.inputs]) if scenes else None
        return box, (Click(widget.button),)

    async def _type(self, widget: Widget, opening: tuple[Action, ...], word: str) -> _Typed | None:
        """Type a word and press Enter, to see which of the two it takes."""
        box = widget.inputs[0].target
        typing = replace(self._lab.endpoint, actions=(*opening, Fill(box, _WORDS)))
        submit = Click(widget.button) if widget.button and widget.kind == "search_box" else Press(box)
        lab = self._lab.at(typing)
        scenes = await lab.watch(f"typing {word}", ((_WORDS, word),), submit)
        self._lab.error = lab.error
        if not scenes:
            return None
        before, filled, entered = scenes[-3:]
        arrival = entered.page.response.url
        key = key_of(Request(arrival), word)
        if key is not None and "#/" not in key and arrival in self._site.scope:
            address = endpoint_of(Request(without_keys(arrival, [key])), "" if key else word)
            return _Typed(replace(address, drawn=True), key, (entered, filled), scenes)
        texts = [(await self._lab.ports.read(outline_of, scene.page)).text_length for scene in (before, filled)]
        asks_again = any(key_of(request, word) is not None for request, _ in entered.traffic)
        if (filled.traffic or texts[0] != texts[1]) and not (asks_again and arrival == filled.page.response.url):
            return _Typed(typing, _WORDS, (filled,), scenes)
        return _Typed(replace(typing, actions=(*typing.actions, submit)), _WORDS, (entered, filled), scenes)

    async def _lift(self, typed: _Typed, word: str) -> tuple[SourceProbed, Lab] | None:
        for scene in typed.scenes:
            shown = (await self._lab.ports.read(outline_of, scene.page)).listings
            links = self._links | {item.title: item.url for listing in shown for item in listing.items if item.url}
            if found := await find_records(self._lab, scene, links, word):
                break
        else:
            return None
        if gap := obstacle_to(found.request, self._lab.subject.id, self._site):
            self._gaps.append(gap)
            return None
        key = key_of(found.request, word) or ""
        # A word in the query stays there, where each call replaces it.
        lab = self._lab.at(endpoint_of(found.request, "" if key else word))
        turning = (
            await lab.ports.read(learn_turning, found.request, found.page, None, 0)
            if found.request.method == "GET"
            else None
        )
        records = replace(found.records, turning=turning)
        seen = await without_browser(lab, ((key, word),), records)
        if seen is None:
            return None
        hits = {row["title"] for row in seen.survey.rows}
        self._hits_are_shown = len(hits) < 2 or any({item.title for item in each.items} <= hits for each in shown)
        outcome = await probe_search(lab, key, Leads(self._leads.words, Listing(records, (), 0, 1)))
        return (await self._with_paging(typed, outcome, lab), lab) if isinstance(outcome, SourceProbed) else None

    async def _turn(self, typed: _Typed, probed: SourceProbed) -> Turn | None:
        """The button for more hits, as the page shows it for the word with the most or before any is typed."""
        if not any(pager_among(scene.widgets) for scene in typed.seen):
            return None
        word = _broadest(probed)
        scenes = await self._lab.at(typed.endpoint).watch(f"typing {word}", ((typed.key, word),))
        widget = pager_among([each for scene in reversed(scenes) for each in scene.widgets])
        return Turn(Click(widget.button), widget.purpose == "more") if widget and widget.button else None

    async def _with_paging(self, typed: _Typed, lifted: SourceProbed, lab: Lab) -> SourceProbed:
        """Learn from the page's own button how its request asks for more hits. Validation will try it."""
        source, control = lifted.source, max(lab.full, key=lambda seen: len(seen.survey.rows))
        if (
            source.records.turning
            or source.endpoint.method != "GET"
            or not any(pager_among(s.widgets) for s in typed.seen)
        ):
            return lifted
        turn, word = await self._turn(typed, lifted), _broadest(lifted)
        scenes = (
            await self._lab.at(typed.endpoint).watch("more hits", ((typed.key, word),), turn.action) if turn else ()
        )
        asked = (
            request.url for scene in scenes[-1:] for request, _ in scene.traffic if key_of(request, word) is not None
        )
        following = next(asked, None)
        turning = await lab.ports.read(
            learn_turning,
            Request(control.page.response.url),
            control.page,
            Request(following) if following else None,
            len(control.survey.rows),
        )
        if not turning:
            return replace(lifted, source=replace(source, follows_next=False))
        pages = replace(source.pages, keys=tuple(sorted({*source.pages.keys, *dict(query_of(following or ""))})))
        records = replace(source.records, turning=turning)
        return replace(lifted, source=replace(source, records=records, pages=pages, follows_next=True))

    async def _by_address(self, typed: _Typed) -> SourceProbed | None:
        """A script may do no more than send the visitor to a page that the server draws."""
        if typed.endpoint.actions or self._lab.subject.form or "#" in typed.endpoint.url:
            return None
        outcome = await probe_search(self._lab.at(replace(typed.endpoint, drawn=False)), typed.key, self._leads)
        return outcome if isinstance(outcome, SourceProbed) else None
