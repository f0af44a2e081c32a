"""Adverts that stand between a list's records, in their markup."""

from collections.abc import Sequence

from webmorph.events.base import Json
from webmorph.projections.page.addresses.templates import family_of
from webmorph.projections.page.markup.dom import Node
from webmorph.projections.page.text.words import vocabulary

_MARKS = vocabulary(
    """ad ads advert advertisement advertising promo promoted sponsor sponsored anzeige werbung gesponsert publicité
    sponsorisé publicidad patrocinado pubblicità reklama реклама 広告 广告"""
)


def without_adverts(rows: Sequence[Json], records: Sequence[Sequence[Node]]) -> list[Json]:
    """One of the site's own things stays though it is promoted, and on a site of small ads all of them do."""
    marks = [_is_marked(record) for record in records]
    if not any(marks) or all(marks):
        return list(rows)
    usual = {_family(row) for row, is_marked in zip(rows, marks, strict=True) if not is_marked}
    return [row for row, is_marked in zip(rows, marks, strict=True) if not is_marked or _family(row) in usual]


def _family(row: Json) -> str:
    return family_of(row["url"]) if row.get("url") else ""


def _is_marked(record: Sequence[Node]) -> bool:
    return not _MARKS.isdisjoint(record[0].markup_words) or any(
        "sponsored" in node.get("rel") or (node.own_text.lower() in _MARKS and not node.closest("a"))
        for part in record
        for node in part.walk()
    )
