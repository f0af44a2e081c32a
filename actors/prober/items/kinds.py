"""Grouping the proven sources by the kind of page that their items lead to."""

from collections.abc import Sequence
from typing import NamedTuple

from webmorph.events.discovery import SourceProbed, Subject
from webmorph.events.model import Source
from webmorph.events.urls import identity, without_keys, without_query
from webmorph.events.wire import fill
from webmorph.projections.page.addresses.parameters import routes
from webmorph.projections.page.addresses.templates import (
    kind_of,
)


class Kind(NamedTuple):
    id: str
    probed: list[SourceProbed]
    are_lists: bool  # Its items are themselves pages that a list tool covers.


def kinds_of(studied: Sequence[tuple[Subject, SourceProbed]]) -> list[Kind]:
    """Sources are of one kind if their items' URLs look alike, or if they share items."""
    groups: dict[str, list[SourceProbed]] = {}
    for _, probed in studied:
        if own := kind_of(_bare_urls([probed])):
            kin = (kind for kind, members in groups.items() if _share_items([probed], members))
            groups.setdefault(own if own in groups else next(kin, own), []).append(probed)
    lists = [probed.source for subject, probed in studied if not subject.is_search and item_urls([probed])]
    return [
        Kind(kind, members, sum(_is_view(url, lists) for url in item_urls(members)) > len(item_urls(members)) / 2)
        for kind, members in groups.items()
    ]


def _share_items(some: Sequence[SourceProbed], others: Sequence[SourceProbed]) -> bool:
    """A hit's link may add the place in the page, or the words to mark there."""
    ours, theirs = (
        {(i.title, without_query(i.url)) for each in own for i in each.items if i.url} for own in (some, others)
    )
    return bool(_bare_urls(some) & _bare_urls(others)) or len(ours & theirs) > 2


def _is_view(url: str, lists: Sequence[Source]) -> bool:
    """Whether the URL is one of these lists, or one of them filtered."""
    for source in lists:
        values = [option.value for option in source.selector.options] if source.selector else [""]
        filters = {parameter.key for parameter in source.parameters if parameter.role == "filter"}
        if identity(without_keys(url, filters)) in {identity(fill(source.endpoint.url, "", v)) for v in values}:
            return True
    return False


def _bare_urls(sources: Sequence[SourceProbed]) -> set[str]:
    """Without the list's own parameters, which its links may carry along to say where the visitor came from."""
    return {
        without_keys(item.url, (key for key in probed.source.pages.keys if not routes(key)))
        for probed in sources
        for item in probed.items
        if item.url
    }


def item_urls(sources: Sequence[SourceProbed]) -> set[str]:
    return {item.url for probed in sources for item in probed.items if item.url}
