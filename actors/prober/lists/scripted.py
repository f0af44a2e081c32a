"""The study of a list that scripts draw or lengthen: over the request behind it if there is one, else in a browser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.common.clicking import lacks_links, unlinked_gap
from webmorph.actors.ports import Ports, Scene
from webmorph.actors.prober.experiments.lab import Lab, Sighting, links_in
from webmorph.actors.prober.experiments.offers import labelled, named
from webmorph.actors.prober.experiments.traffic import (
    Found,
    ask_alone,
    endpoint_of,
    find_records,
    needs_browser,
    pager_among,
    with_fallback,
    wound_back,
)
from webmorph.actors.prober.lists.embedded import find_embedded
from webmorph.actors.prober.lists.served import crawled_control, offers_of, own_segment, probe_list
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.browser import Click, Navigate, Scroll, Select, Snapshot, WidgetInput
from webmorph.events.discovery import GapFound, SourceProbed, Subject
from webmorph.events.extractor import Records
from webmorph.events.http import Request
from webmorph.events.model import Gap, Parameter
from webmorph.events.outline import Listing, Option
from webmorph.events.program import Turn
from webmorph.events.urls import without_query
from webmorph.projections.page.addresses.parameters import sizes_pages, turns_pages
from webmorph.projections.page.data.answers import values_in
from webmorph.projections.page.lists.turning import learn_turning
from webmorph.projections.page.text.words import identifier

_MOST_CONTROLS = 4


class _Turned(NamedTuple):
    """What asking for more brought."""

    scene: Scene
    sighting: Sighting
    turn: Turn | None  # None if a link did it, or if scrolling skipped some.


async def study_scripted_list(subject: Subject, site: CrawledSite, ports: Ports) -> Sequence[Event]:
    crawled = site.pages[subject.page]
    probed, gaps = await _study(subject, site, ports)
    widgets = crawled.snapshot.widgets if crawled.snapshot and crawled.drawn else ()
    if crawled.listing and lacks_links(crawled.listing, widgets) and not any(item.url for item in probed.items):
        gaps.append(unlinked_gap(subject.id))
    return [probed, *(GapFound(gap=gap) for gap in gaps)]


async def _study(subject: Subject, site: CrawledSite, ports: Ports) -> tuple[SourceProbed, list[Gap]]:
    crawled = site.pages[subject.page]
    snapshot = crawled.snapshot
    assert snapshot, "only pages that a browser has seen are planned as scripted"
    plain = Lab(subject, ports)
    listing, control = await crawled_control(plain, site)
    links = await offers_of(plain, control, site)
    menus = list(_menus(snapshot))[:_MOST_CONTROLS]
    lab = plain.at(replace(subject.endpoint, drawn=True, actions=tuple(Select(m.target, f"@{m.name}") for m in menus)))
    turned = await _ask_for_more(lab, snapshot, listing.records, control)
    if not crawled.drawn and turned is None:
        return await probe_list(plain, crawled.outline, listing, control, links), []
    offers = [*(named(_parameter(menu), control.survey.rows) for menu in menus), *links]
    lifter = _Lifter(lab, site, listing, control)
    lifted = await lifter.lift(snapshot, turned, offers)
    lab.full += [turned.sighting] if turned and turned.turn else []
    lab.follows_next = not turned or bool(turned.turn or control.survey.next)
    if lifted and not lab.follows_next:  # A fallback that gave only the top of the list would pass for all of it.
        return lifted[0], lifter.shortfalls
    drawn = await probe_list(lab, crawled.outline, listing, control, () if lifted else offers)
    if turned and turned.turn:
        drawn = replace(drawn, source=replace(drawn.source, turn=turned.turn, paged=True))
    if lifted is None:
        return drawn, [needs_browser(subject.id, lifter.obstacles)]
    return with_fallback(*lifted, drawn, lab), lifter.shortfalls


def _menus(snapshot: Snapshot) -> Iterator[WidgetInput]:
    """The choices that take effect by themselves."""
    for widget in snapshot.widgets:
        if widget.risk == "read" and widget.purpose in ("filter", "search"):
            choices = (each for each in widget.inputs if each.options and each.type in ("select", "radio", "checkbox"))
            yield from (each for each in choices if not turns_pages(each.name) and not sizes_pages(each.name))


def _parameter(menu: WidgetInput) -> Parameter:
    options = [option for option in menu.options if option.value]
    if menu.type == "checkbox" and len(options) == 1:
        return Parameter(
            identifier(menu.name), f"@{menu.name}", type="boolean", options=(Option(options[0].value, "true"),)
        )
    return Parameter(identifier(menu.name), f"@{menu.name}", options=labelled(options))


async def _ask_for_more(lab: Lab, snapshot: Snapshot, records: Records, control: Sighting) -> _Turned | None:
    button = pager.button if (pager := pager_among(snapshot.widgets)) else None
    action = Navigate(control.survey.next) if control.survey.next else Click(button) if button else Scroll()
    scenes = await lab.watch("more records", own_segment(lab.subject), action)
    lab.repeated = scenes[0].page if scenes else None
    seen = await lab.look(scenes[-1].page if scenes else None, records)
    if seen is None or not set(seen.survey.keys) - set(control.survey.keys):
        return None
    accumulates = set(control.survey.keys) <= set(seen.survey.keys)
    # A list that draws only the rows in view has lost those between its top and its end.
    is_whole = isinstance(action, Click) or accumulates
    return _Turned(
        scenes[-1], seen, Turn(action, accumulates) if is_whole and not isinstance(action, Navigate) else None
    )


def _links(sighting: Sighting) -> dict[str, str]:
    return links_in(sighting.survey.rows)


class _Lifter:
    def __init__(self, lab: Lab, site: CrawledSite, listing: Listing, control: Sighting) -> None:
        self._lab, self._site, self._listing, self._control = lab, site, listing, control
        self.obstacles: list[Gap] = []  # Why it was not lifted.
        self.shortfalls: list[Gap] = []  # What was lost in lifting it.

    async def lift(
        self, snapshot: Snapshot, turned: _Turned | None, offers: Sequence[Parameter]
    ) -> tuple[SourceProbed, Lab] | None:
        subject, base = self._lab.subject, own_segment(self._lab.subject)
        found = await self._first_request(snapshot, turned) or await self._in_the_page(turned)
        if found is None:
            return None
        lab = self._lab.at(endpoint_of(found.request, dict(base).get("", "")))
        if base and "{}" not in lab.endpoint.url:
            return None
        control = await ask_alone(lab, found, base, self._site)
        if isinstance(control, Gap):
            self.obstacles.append(control)
            return None
        shown = _links(turned.sighting if turned and not found.records.turning else self._control).keys()
        # The request must reach all that the page can.
        if control is None or len(shown & _links(control).keys()) < 0.8 * len(shown):
            return None
        bound = [await self._bound(offer, found.request) for offer in offers[:_MOST_CONTROLS]]
        if lost := [offer.name for offer in bound if offer.key.startswith("@")]:
            reason = "Choosing an option changes no single parameter of the list's request, so it is no input."
            self.shortfalls.append(Gap("unproven", f"{', '.join(lost)} of {subject.id}", reason))
        bound = [offer for offer in bound if not offer.key.startswith("@")]
        listing = replace(self._listing, records=found.records)
        probed = await probe_list(lab, self._site.pages[subject.page].outline, listing, control, bound)
        # Only the browser reaches the rest of a list whose first page alone is embedded.
        return None if found.records.syntax == "embedded" and turned and not lab.follows_next else (probed, lab)

    async def _in_the_page(self, turned: _Turned | None) -> Found | None:
        later = turned.scene.page.response.url if turned else None
        return await find_embedded(self._lab, _links(self._control), later)

    async def _first_request(self, snapshot: Snapshot, turned: _Turned | None) -> Found | None:
        load = self._lab.ports.archive.load
        traffic = [(exchange.request, await load(exchange.response)) for exchange in snapshot.traffic]
        # Of rows that are no links, only those that were clicked have a URL.
        links = _links(self._control) | {item.title: item.url for item in self._listing.items if item.url}
        first = await find_records(self._lab, Scene(self._control.page, traffic), links)
        new = {title: url for title, url in _links(turned.sighting).items() if title not in links} if turned else {}
        later = await find_records(self._lab, turned.scene, new) if turned else None
        if first is None:  # The server drew the first page.
            return await wound_back(self._lab, later, len(self._control.survey.rows)) if later else None
        is_kin = later and without_query(later.request.url) == without_query(first.request.url)
        following = later.request if later and is_kin else None
        seen = await self._lab.look(first.page, first.records)
        turning = await self._lab.ports.read(
            learn_turning, first.request, first.page, following, len(seen.survey.rows) if seen else 0
        )
        return first._replace(records=replace(first.records, turning=turning))

    async def _bound(self, offer: Parameter, plain: Request) -> Parameter:
        """The page's control as the parameter of the request that it changes. Experiments will check it."""
        if not offer.options:
            return offer
        option = offer.options[-1]
        values = (*own_segment(self._lab.subject), *offer.companions, (offer.key, option.value))
        scenes = await self._lab.watch(f"{offer.name} = {option.label}", values)
        before = set(values_in(plain))
        # The data may come with the page at which the choice arrives.
        arrivals = [(Request(scene.page.response.url), scene.page) for scene in scenes[-1:]]
        for request, _ in [*(scenes[-1].traffic if scenes else ()), *arrivals]:
            changed = {value: key for key, value in values_in(request) if (key, value) not in before}
            if without_query(request.url) != without_query(plain.url):
                continue
            if option.value in changed:
                return replace(offer, key=changed[option.value], companions=())
            if option.label in changed:
                return replace(
                    offer, key=changed[option.label], options=tuple(Option(o.label, o.label) for o in offer.options)
                )
            if offer.type == "boolean" and len(changed) == 1:
                value, key = changed.popitem()
                return replace(offer, key=key, options=(Option(value, option.label),))
        return offer
