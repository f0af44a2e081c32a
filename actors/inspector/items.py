"""Comparing a few things' own pages, and the requests behind them."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.events.base import Event, Json
from webmorph.events.browser import Exchange
from webmorph.events.discovery import (
    DetailFound,
    GapFound,
    ItemsOpened,
    Tab,
)
from webmorph.events.extractor import Detail
from webmorph.events.http import Page
from webmorph.events.model import Gap, Part, Reading
from webmorph.projections.page.addresses.templates import key_in, with_opening
from webmorph.projections.page.data.coverage import tells_as_much
from webmorph.projections.page.data.extract import TEXT_FILE
from webmorph.projections.page.data.lifting import aligned_detail, lift_data
from webmorph.projections.page.extract import extract_detail
from webmorph.projections.page.lists.records import item_of
from webmorph.projections.page.media import is_html, is_plain_text
from webmorph.projections.page.things.detail import learn_detail


async def compare_items(opened: ItemsOpened, ports: Ports) -> Sequence[Event]:
    pages = [await ports.archive.load(sample.response) for sample in opened.samples]
    rows = [sample.row for sample in opened.samples]
    missing = await ports.archive.load(opened.missing) if opened.missing else None
    are_html = all(map(is_html, pages))
    detail = await ports.read(learn_detail, pages, rows, missing) if are_html else None
    parts = await _lift_parts(opened, pages, ports) if are_html and len(pages) > 1 else ()
    if parts and detail:
        answers = [await ports.archive.load(each.response) for each in _parts_by_template(opened)[parts[0].url]]
        detail = await ports.read(aligned_detail, detail, pages, parts[0].data, answers)
    tab = await _read_tab(opened.tab, pages, rows, detail, ports) if opened.tab and detail else None
    readings = [Reading(detail, opened.drawn, parts, tab)] if detail or parts else []
    if len({page.body for page in pages}) > 1 and all(map(is_plain_text, pages)):
        readings.append(Reading(None, parts=(Part("", TEXT_FILE),)))
    if twin := opened.twin:
        answers = [await ports.archive.load(response) for response in twin.responses]
        is_better = (
            opened.drawn or not detail or await ports.read(tells_as_much, answers, twin.part.data, pages, detail)
        )
        readings.insert(0 if is_better else 1, Reading(None, parts=(twin.part,)))
    if not readings:
        reason = "These pages share no layout with a title and something more, so there is no tool to read one."
        return [GapFound(gap=Gap("unproven", opened.accepts.templates[0], reason))] if is_html(pages[0]) else []
    best, *others = readings
    found = DetailFound(
        kind=opened.kind, reading=best, studied=tuple(map(item_of, rows)), rival=next(iter(others), None)
    )
    return [found]


async def _read_tab(
    tab: Tab, pages: Sequence[Page], rows: Sequence[Json], detail: Detail, ports: Ports
) -> tuple[str, Detail] | None:
    """It is worth a second request if it says more than the page does."""
    tabs = [await ports.archive.load(response) for response in tab.responses]
    if (learnt := await ports.read(learn_detail, tabs, rows, None)) is None:
        return None
    learnt = replace(learnt, fields=learnt.fields[:1], expected=())
    lengths = [
        sum([len((await ports.read(extract_detail, page, own))["content"].split()) for page in some])
        for some, own in ((tabs, learnt), (pages, detail))
    ]
    return (tab.url, learnt) if lengths[0] > lengths[1] else None


def _parts_by_template(opened: ItemsOpened) -> dict[str, list[Exchange]]:
    """The requests that every sample's page made, each with its own thing's name."""
    found: dict[str, list[Exchange]] = defaultdict(list)
    for sample in opened.samples:
        name = key_in(sample.row["url"], opened.accepts) or ""
        for template, part in {with_opening(part.request.url, name): part for part in sample.parts}.items():
            found[template or ""].append(part)
    return {
        template: parts for template, parts in sorted(found.items()) if template and len(parts) == len(opened.samples)
    }


async def _lift_parts(opened: ItemsOpened, pages: Sequence[Page], ports: Ports) -> tuple[Part, ...]:
    """The request with the thing's fields, and the one with its text if that is another."""
    rows, parts = [sample.row for sample in opened.samples], []
    for template, exchanges in _parts_by_template(opened).items():
        answers = [await ports.archive.load(exchange.response) for exchange in exchanges]
        if data := await ports.read(lift_data, answers, rows, pages):
            size = sum(len(answer.body) for answer in answers)
            parts.append((Part(template, data, exchanges[0].request.headers, exchanges[0].request.credential), size))
    main = max((part for part, _ in parts if part.data.fields), key=lambda part: len(part.data.fields), default=None)
    texts = [(part, size) for part, size in parts if part.data.content is not None and not part.data.fields]
    if main is None or not texts:
        return (main,) if main else ()
    return main, max(texts, key=lambda pair: pair[1])[0]
