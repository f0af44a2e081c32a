"""Opening a few items of each kind that the lists lead to, and one that cannot exist."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from webmorph.actors.ports import Ports
from webmorph.actors.prober.site import CrawledSite
from webmorph.events.base import Event
from webmorph.events.discovery import ItemsOpened, Sample, SourceProbed, Subject
from webmorph.events.errors import CallError
from webmorph.events.http import Request, Response
from webmorph.events.model import Source
from webmorph.events.program import UrlRule, fill
from webmorph.events.urls import identity, without_keys
from webmorph.projections.page.nothing import NONSENSE
from webmorph.projections.page.outline import is_html
from webmorph.projections.page.survey import refusal_of
from webmorph.projections.page.templates import generalise, kind_of

_SAMPLES = 3


class Kind(NamedTuple):
    id: str
    probed: list[SourceProbed]
    are_lists: bool  # Its items are themselves pages that a list tool covers.


def kinds_of(studied: Sequence[tuple[Subject, SourceProbed]]) -> list[Kind]:
    """Sources are of one kind if their items' URLs look alike, or if they share items."""
    groups: dict[str, list[SourceProbed]] = {}
    for _, probed in studied:
        if own := kind_of(item.url for item in probed.items):
            kin = (kind for kind, members in groups.items() if _urls([probed]) & _urls(members))
            groups.setdefault(own if own in groups else next(kin, own), []).append(probed)
    lists = [probed.source for subject, probed in studied if not subject.form and _urls([probed])]
    return [
        Kind(kind, members, sum(_is_view(url, lists) for url in _urls(members)) > len(_urls(members)) / 2)
        for kind, members in groups.items()
    ]


def _is_view(url: str, lists: Sequence[Source]) -> bool:
    """Whether the URL is one of these lists, or one of them filtered."""
    for source in lists:
        values = [option.value for option in source.selector.options] if source.selector else [""]
        filters = {parameter.key for parameter in source.parameters if parameter.role == "filter"}
        if identity(without_keys(url, filters)) in {identity(fill(source.endpoint.url, "", v)) for v in values}:
            return True
    return False


def _urls(sources: Sequence[SourceProbed]) -> set[str]:
    return {item.url for probed in sources for item in probed.items if item.url}


async def open_items(kind: Kind, site: CrawledSite, ports: Ports) -> Sequence[Event]:
    urls = [url for url in _urls(kind.probed) if url in site.scope]
    richest = sorted(kind.probed, key=lambda probed: -len(probed.source.records.fields) * probed.source.paged)
    rows = {row["url"]: row for probed in richest for row in probed.rows if row["url"] in site.scope}
    usual = [row for url, row in rows.items() if kind_of([url]) == kind.id] or list(rows.values())
    samples: list[Sample] = []
    for row in [] if kind.are_lists else usual[: 2 * _SAMPLES]:
        with suppress(CallError):
            page = await ports.web.fetch(Request(row["url"]))
            if is_html(page) and not await ports.read(refusal_of, page):
                samples.append(Sample(row, page.response))
        if len(samples) == _SAMPLES:
            break
    accepts = await ports.read(generalise, [*urls, *(sample.response.url for sample in samples)])
    missing = await _open_missing(samples[0].row["url"], accepts, ports) if samples else None
    subjects = tuple(probed.subject for probed in kind.probed)
    return [ItemsOpened(kind=kind.id, subjects=subjects, accepts=accepts, samples=tuple(samples), missing=missing)]


async def _open_missing(url: str, accepts: UrlRule, ports: Ports) -> Response | None:
    template = accepts.templates[0]
    missing = re.sub(r"\{\}|\{\.\.\.\}", NONSENSE, template).replace("{n}", "987654321")
    if missing == template:
        return None
    try:
        page = await ports.web.fetch(Request(missing + ("/" if url.endswith("/") and "?" not in missing else "")))
    except CallError:
        return None
    return page.response
