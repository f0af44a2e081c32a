"""What the experiments of a lab have proven."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.prober.experiments.lab import Lab
from webmorph.actors.prober.experiments.totals import total_of
from webmorph.events.discovery import SourceProbed
from webmorph.events.extractor import Turning
from webmorph.events.model import Parameter, Source
from webmorph.events.outline import Listing, Outline
from webmorph.events.program import UrlRule
from webmorph.events.urls import query_of
from webmorph.events.wire import is_place
from webmorph.projections.page.addresses.resuming import repeats
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.addresses.templates import fits, generalise, paging_rule
from webmorph.projections.page.forms.tokens import is_token
from webmorph.projections.page.lists.records import MOST_ITEMS, item_of
from webmorph.projections.page.lists.survey import settle_records

_MOST_STUDIED_PAGES = 6
_SAMPLE_ROWS = 4


async def conclude(
    lab: Lab, outline: Outline, listing: Listing, parameters: Sequence[Parameter], paged: bool
) -> SourceProbed:
    pages = [sighting.page for sighting in lab.full[:_MOST_STUDIED_PAGES]]
    records, rows = await lab.ports.read(settle_records, listing.records, pages, lab.empty)
    rows = rows or [row for sighting in lab.full for row in sighting.survey.rows]  # Each page was its only hit's own.
    records = replace(records, total=await total_of(lab, records, parameters))
    # Others will open these.
    rows = [row for row in rows if not (row.get("url") and acts(row["url"], row["title"]))]
    items = dict.fromkeys(item_of(row) for row in rows)
    titles = {item.title for item in items}
    sample = rows[:: max(1, len(rows) // _SAMPLE_ROWS)][:_SAMPLE_ROWS]
    telling = {row["title"]: row for row in rows if row["title"] in lab.telling_titles and row not in sample}
    headings = (outline.heading, listing.heading, outline.title)
    has_links = lab.is_plain and records.syntax == "html" and not records.turning
    return SourceProbed(
        subject=lab.subject.id,
        source=Source(
            endpoint=lab.endpoint,
            records=replace(records, drawn=lab.endpoint.drawn, turning=_ended(lab, records.turning)),
            parameters=tuple(parameters),
            pages=_with_landings(lab, _pages(lab, parameters, records.turning), {item.url for item in items}),
            paged=paged,
            follows_next=lab.follows_next,
            resuming=lab.resuming if has_links else "link",
            needs_post=lab.needs_post,
        ),
        items=tuple(items)[:MOST_ITEMS],
        rows=(*sample, *list(telling.values())[:_SAMPLE_ROWS]),
        headings=tuple(heading if heading not in titles else "" for heading in headings),
        markup_words=listing.markup_words,
        observations=lab.observations,
    )


def _ended(lab: Lab, turning: Turning | None) -> Turning | None:
    """A list that ended after one page shows how the site says so, and was not cut short by a smaller limit."""
    if turning is None or not lab.last_status or turning.by not in ("page", "offset"):
        return turning
    overrun = lab.last_status if lab.last_status >= 400 else 0
    return replace(turning, size=max(turning.size, lab.page_size), overrun=overrun)


def _pages(lab: Lab, parameters: Sequence[Parameter], turning: Turning | None) -> UrlRule:
    endpoint = lab.endpoint
    turns = [] if turning and turning.carried else [seen.survey.next for seen in lab.full if seen.survey.next]
    used = [each for each in parameters if each.key and each.role != "nothing" and not is_place(each.key)]
    keys = {parameter.key for parameter in used} | {key for each in used for key, _ in each.companions}
    keys |= {key for key, _ in endpoint.constants}
    keys |= {key for sighting in lab.full for key, _ in query_of(sighting.page.response.url)}
    keys |= {turning.key} if turning and turning.key else set()
    url = re.sub(r"\{\w+\}", "{}", endpoint.url)
    rule = paging_rule(url, endpoint.constants, turns, keys, list(filter(None, lab.segments)) if "{}" in url else [])
    return replace(rule, keys=tuple(key for key in rule.keys if not is_token(key, endpoint.tokens)))


def _with_landings(lab: Lab, rule: UrlRule, things: set[str]) -> UrlRule:
    """A site that keeps a search for its visitor sends them on to a page whose address does not say what was asked."""
    landings = [
        response.url
        for page, _ in lab.full
        if (response := page.response).redirects and lab.is_plain and (values := lab.values_behind(page))
        if not (response.url in things or fits(response.url, rule) or repeats(response.url, dict(values).values()))
    ]
    templates = (*rule.templates, *generalise(landings).templates)
    return replace(rule, templates=tuple(dict.fromkeys(templates)))
