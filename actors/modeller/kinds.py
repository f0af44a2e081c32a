"""Grouping the proven sources by the kind of thing that they list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from webmorph.actors.modeller.evidence import Evidence
from webmorph.events.discovery import ItemsOpened, SourceProbed
from webmorph.projections.page.sets import shares_most


@dataclass(frozen=True)
class Kind:
    sources: list[SourceProbed]  # Most promising first.
    opened: ItemsOpened | None  # None if its records link nowhere.

    @property
    def titles(self) -> set[str]:
        return {item.title for probed in self.sources for item in probed.items}

    @property
    def weight(self) -> float:
        """How much of the site is about this kind."""
        items = {item for probed in self.sources for item in probed.items}
        ways = sum(1 + probed.source.paged + bool(probed.source.query) for probed in self.sources)
        return min(len(items), 100) * (ways + 1) * (2 if self.opened and self.opened.samples else 0.5)


def kinds_in(evidence: Evidence) -> Iterator[Kind]:
    kind_of = {subject: opened for opened in evidence.kinds.values() for subject in opened.subjects}
    groups: dict[str | tuple[str, ...], Kind] = {}
    of_pages: list[str | tuple[str, ...]] = []
    for subject in evidence.subjects.values():
        if probed := evidence.probed.get(subject.id):
            opened = kind_of.get(subject.id)
            fields = tuple(field.name for field in probed.source.records.fields)
            key = opened.kind if opened else subject.kind or fields
            if subject.operation and key not in groups:  # An API may link its records elsewhere, or nowhere.
                titles = {item.title for item in probed.items}
                key = next((own for own in of_pages if shares_most(titles, groups[own].titles)), key)
            elif key == fields and key not in groups:  # A view of unlinked rows may have a column more or less.
                key = next((own for own in of_pages if _is_view_of(groups[own], probed)), key)
            of_pages += [] if subject.operation else [key]
            groups.setdefault(key, Kind([], opened)).sources.extend(filter(None, [probed, probed.unworded]))
    for kind in groups.values():
        yield Kind([_knowing_nothing(probed, kind.sources) for probed in kind.sources], kind.opened)


def _is_view_of(kind: Kind, probed: SourceProbed) -> bool:
    is_alike = any(each.source.records.selector == probed.source.records.selector for each in kind.sources)
    return is_alike and not kind.opened and shares_most({item.title for item in probed.items}, kind.titles)


def _knowing_nothing(probed: SourceProbed, kin: Sequence[SourceProbed]) -> SourceProbed:
    """Lists in the same markup say in the same words that they are empty, though we may have seen only one do so."""
    records = probed.source.records
    alike = [each.source.records for each in (probed, *kin) if each.source.records.selector == records.selector]
    if records.syntax == "html":
        phrases = tuple(dict.fromkeys(phrase for each in alike for phrase in each.nothing.phrases))
        nothing = replace(records.nothing, phrases=phrases)
    else:
        nothing = next((each.nothing for each in alike if each.nothing.status or each.nothing.vacant), records.nothing)
    return replace(probed, source=replace(probed.source, records=replace(records, nothing=nothing)))
