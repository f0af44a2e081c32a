"""The study of a search: by plain HTTP if the server answers it, else by watching what the page's scripts do."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from webmorph.actors.common.clicking import unlinked_gap, with_clicked_rows
from webmorph.actors.ports import Ports
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.traffic import needs_browser, with_fallback
from webmorph.actors.prober.searches.boxes import Typed, find_box, type_into
from webmorph.actors.prober.searches.forms import probe_form
from webmorph.actors.prober.searches.hits import Leads
from webmorph.actors.prober.searches.lifting import Lifted, SearchLifter
from webmorph.actors.prober.searches.paging import (
    ask_for_more,
    first_page_only,
    paged_in_browser,
    paged_over_http,
    query_parameter,
    richest_word,
)
from webmorph.actors.prober.searches.words import leads_for, probe_search
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.discovery import GapFound, SourceProbed, Subject
from webmorph.events.errors import NoBrowserError
from webmorph.events.model import Endpoint, Gap
from webmorph.events.outline import Listing
from webmorph.projections.page.addresses.parameters import same_page
from webmorph.projections.page.lists.records import clicked_link
from webmorph.projections.page.outline import outline_of
from webmorph.projections.page.refusals.nothing import NONSENSE

_MOST_WORDS_WATCHED = 3


async def study_search(subject: Subject, lists: Sequence[Subject], site: CrawledSite, ports: Ports) -> Sequence[Event]:
    lab, leads = Lab(subject, ports), leads_for(subject, lists, site)
    leads = leads._replace(known=leads.known or _clickable_list(site))
    if subject.form:
        outcome = await probe_form(lab, subject.form, leads)
        if isinstance(outcome, SourceProbed):
            return await _with_scripted_paging(outcome, lab, leads, site)
        # A server that answers a search repeats its words. One that does not has left it to a script.
        blank = lab.empty[0].body.lower() if lab.empty else b""
        if NONSENSE.encode() in blank or b"<script" not in blank:
            return [outcome]
        # Its action said nothing, then, of what it searches.
        others = [each for each in lists if not same_page(each.endpoint, subject.endpoint)]
        leads = leads._replace(words=leads_for(subject, others, site).words)
    lab = lab.at(Endpoint(subject.page, drawn=True))
    events = await _ScriptedSearch(lab, leads._replace(form=None), site).study()
    if isinstance(lab.error, NoBrowserError):
        return [GapFound(gap=Gap("browser", subject.id, f"Scripts carry it out. {lab.error.failure.message}"))]
    return events


def _clickable_list(site: CrawledSite) -> Listing | None:
    """Hits in the markup of a list whose rows were clicked lead where its rows do."""
    listings = (page.listing for page in site.pages.values() if page.listing)
    return next((listing for listing in listings if clicked_link(listing.records)), None)


async def _with_scripted_paging(served: SourceProbed, lab: Lab, leads: Leads, site: CrawledSite) -> list[Event]:
    """The server draws the first hits, and may leave the rest to a script."""
    source, fullest = served.source, max(lab.full, key=lambda seen: len(seen.survey.rows))
    if source.paged or (await lab.ports.read(outline_of, fullest.page)).scripted != "paging":
        return [served]
    if source.endpoint.method != "GET":  # No address shows its hits, so a browser cannot open them.
        return [first_page_only(served)]
    page_lab = lab.at(replace(source.endpoint, drawn=True))
    more = await ask_for_more(page_lab, query_parameter(served).key, await richest_word(lab, served))
    in_page = replace(source, endpoint=page_lab.endpoint, records=replace(source.records, drawn=True))
    drawn = await paged_in_browser(replace(served, source=in_page), more, lab)
    if not drawn.source.paged:
        return [served if drawn.source.follows_next else first_page_only(served)]
    lifter, (before, _) = SearchLifter(lab, leads.words, site), await more.sightings(lab, source.records)
    added = await more.added(lab, source.records)
    lifted = await lifter.lift_later_page(more.scenes[-1], added, more.word, len(before.survey.rows))
    if lifted is None:
        return [drawn, GapFound(gap=needs_browser(lab.subject.id, lifter.obstacles))]
    lost = ", ".join(each.name for each in source.parameters if each.role in ("filter", "sort"))
    gap = Gap("unproven", f"{lost} of {lab.subject.id}", "The request that pages the hits is not known to take them.")
    return [lifted.probed, GapFound(gap=gap)] if lost else [lifted.probed]


class _ScriptedSearch:
    """Types into a page's search, and takes the cheapest way to all its hits: a request, an address or the page."""

    def __init__(self, lab: Lab, leads: Leads, site: CrawledSite) -> None:
        self._lab, self._leads, self._site = lab, leads, site
        self._lifter = SearchLifter(lab, leads.words, site)
        self._clicked: Listing | None = None  # Its hits, if they are clickable and no links.

    async def study(self) -> list[Event]:
        lab, box = self._lab, await find_box(self._lab)
        if box is None or not self._leads.words:
            return [lab.dismiss(str(lab.error or "A browser found no search box there, or the site no words for one."))]
        typed, lifted = None, None
        for word in self._leads.words[:_MOST_WORDS_WATCHED]:
            if (typed := await type_into(box, word, lab, self._site.scope)) is None:
                return [lab.dismiss(str(lab.error))]
            await self._click_hits(typed)
            lifted = await self._lifter.lift(typed, self._clicked)
            if lifted or self._lifter.obstacles or (typed.is_telling and not typed.was_sent):
                break
        assert typed, "there was a word to type"
        events = (None if lifted else await self._by_address(typed)) or await self._by_scripts(typed, lifted)
        if self._clicked and isinstance(events[0], SourceProbed) and not events[0].items[0].url:
            events.append(GapFound(gap=unlinked_gap(lab.subject.id)))
        return events

    async def _click_hits(self, typed: Typed) -> None:
        scene, ports = typed.scenes[0], self._lab.ports
        if self._clicked or not (listings := (await ports.read(outline_of, scene.page)).listings):
            return
        click = partial(self._lab.at(typed.endpoint).watch, "opening a hit", ((typed.key, typed.word),))
        self._clicked = await with_clicked_rows(listings[0], scene, click, ports.read)
        if self._clicked and clicked_link(self._clicked.records):
            self._leads = self._leads._replace(known=self._clicked)

    async def _by_address(self, typed: Typed) -> list[Event] | None:
        """A script may do no more than send the visitor to a page that the server draws."""
        if typed.endpoint.actions or self._lab.subject.form or "#" in typed.endpoint.url:
            return None
        lab = self._lab.at(replace(typed.endpoint, drawn=False))
        outcome = await probe_search(lab, typed.key, self._leads)
        if not isinstance(outcome, SourceProbed):
            return None
        return await _with_scripted_paging(outcome, lab, self._leads, self._site)

    async def _by_scripts(self, typed: Typed, lifted: Lifted | None) -> list[Event]:
        page_lab = self._lab.at(typed.endpoint)
        outcome = await probe_search(page_lab, typed.key, self._leads) if not lifted or lifted.is_shown else None
        drawn = outcome if isinstance(outcome, SourceProbed) else None
        obstacles = self._lifter.obstacles
        if lifted:
            return await self._over_http(typed, lifted, drawn, page_lab)
        if drawn and not drawn.source.paged:
            more = await ask_for_more(page_lab, typed.key, await richest_word(page_lab, drawn))
            outcome = await paged_in_browser(drawn, more, page_lab)
        assert outcome, "without a request, the page was studied"
        return (
            [outcome, GapFound(gap=needs_browser(self._lab.subject.id, obstacles))] if drawn or obstacles else [outcome]
        )

    async def _over_http(self, typed: Typed, lifted: Lifted, drawn: SourceProbed | None, page_lab: Lab) -> list[Event]:
        """The request, with the page as its fallback. Only if the page reaches more hits does it take its place."""
        probed = lifted.probed
        if not probed.source.paged or (drawn and not drawn.source.paged):
            more = await ask_for_more(page_lab, typed.key, await richest_word(lifted.lab, probed))
            shown = set(await more.added(page_lab, drawn.source.records)) if drawn else set()
            if drawn and not drawn.source.paged:
                drawn = await paged_in_browser(drawn, more, page_lab)
            if not probed.source.paged:
                probed = await paged_over_http(probed, more, lifted.lab, shown)
        if drawn and drawn.source.paged and not probed.source.follows_next:
            reason = "No rule gives the request for its later hits, so its tool needs a browser."
            return [drawn, GapFound(gap=Gap("browser", self._lab.subject.id, reason))]
        return [with_fallback(probed, lifted.lab, drawn, page_lab) if drawn else probed]
