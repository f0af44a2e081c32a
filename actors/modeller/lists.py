"""The searches and lists of one kind of thing."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.headings import names_things, phrases_for
from webmorph.actors.modeller.kinds import Kind
from webmorph.actors.modeller.routes import best_first
from webmorph.events.discovery import SourceProbed
from webmorph.events.model import Capability, Entity, Source
from webmorph.events.program import UrlRule
from webmorph.events.urls import query_of
from webmorph.projections.page.addresses.parameters import arranges, routes, same_page
from webmorph.projections.page.languages.glossary import in_english
from webmorph.projections.page.lists.records import MOST_ITEMS
from webmorph.projections.page.text.words import identifier, words_of

_FRONT_PAGES = ("default", "home", "index", "main", "start")
_SELECTION = re.compile(r"\b(featured|popular|sale|special|trending|unanswered)\b")


def list_capability(name: str, entity: Entity, studies: Sequence[SourceProbed], evidence: Evidence) -> Capability:
    return Capability(
        name=name,
        verb="search" if studies[0].source.query else "list",
        entity=entity.name,
        subject=entity.plural.replace("_", " "),
        rank=0,
        sources=tuple(probed.source for probed in studies),
        evidence=tuple(evidence.positions[probed.subject] for probed in studies),
    )


class Listings:
    def __init__(self, kind: Kind, entity: Entity, evidence: Evidence, needs_ids: bool) -> None:
        self._kind, self._entity, self._evidence, self._needs_ids = kind, entity, evidence, needs_ids
        sources = [probed for probed in kind.sources if not evidence.subjects[probed.subject].name]
        self._described = [probed for probed in sources if self._is_described(probed)]
        self._shown = [probed for probed in sources if not self._is_described(probed)]

    def capabilities(self) -> Iterator[Capability]:
        """Of two with one name, the first is the better."""
        yield from self._rivalled(list(self._searches(self._described)), list(self._searches(self._shown)))
        yield from self._rivalled(list(self._described_lists()), list(self._shown_lists()))

    def _is_described(self, probed: SourceProbed) -> bool:
        operation = self._evidence.subjects[probed.subject].operation
        return operation is not None and operation.syntax != "html"

    def _is_of_search(self, probed: SourceProbed) -> bool:
        return self._evidence.subjects[probed.subject].is_search

    def _rivalled(self, described: Sequence[Capability], shown: Sequence[Capability]) -> Iterator[Capability]:
        if described and shown and described[0].name == shown[0].name:
            yield best_first(described[0], shown[0], self._kind.sources, self._needs_ids)
        elif described:
            yield described[0]
        seen = [self._first_titles(each) for each in described[:1]]
        yield from (each for each in shown if not (each.is_partial and self._first_titles(each) in seen))

    def _first_titles(self, capability: Capability) -> list[str]:
        probed = next(each for each in self._kind.sources if each.source.endpoint == capability.sources[0].endpoint)
        return [item.title for item in probed.items[:5]]

    def _capability(self, name: str, *studies: SourceProbed) -> Capability:
        return list_capability(name, self._entity, studies, self._evidence)

    def _searches(self, studies: Sequence[SourceProbed]) -> Iterator[Capability]:
        lists = [each for each in studies if not (self._is_of_search(each) or each.source.endpoint.drawn)]
        for probed in sorted(studies, key=lambda each: (each.source.endpoint.drawn, -_filters(each))):
            if probed.source.query:
                homes = [each for each in lists if same_page(each.source.endpoint, probed.source.endpoint)][:1]
                source = within(probed.source, homes[0].source) if homes else probed.source
                yield replace(self._capability(f"search_{self._entity.plural}", probed, *homes), sources=(source,))

    def _described_lists(self) -> Iterator[Capability]:
        lists = [probed for probed in self._described if not probed.source.query]
        for probed in sorted(lists, key=_breadth, reverse=True):
            whole = self._capability(f"list_{self._entity.plural}", probed)
            if probed.source.records.syntax == "feed" and not probed.source.paged:
                yield replace(whole, name=f"list_recent_{self._entity.plural}", is_partial=True)
            else:
                yield replace(whole, is_partial=self._lacks_some(probed))

    def _shown_lists(self) -> Iterator[Capability]:
        lists = [probed for probed in self._shown if not probed.source.query]
        fixed = [probed for probed in lists if not probed.source.selector]
        families: dict[str, SourceProbed] = {}  # By their selector.
        for probed in lists:
            if probed.source.selector:
                families.setdefault(probed.source.selector.name, probed)
        name = f"list_{self._entity.plural}"
        main = max((probed for probed in fixed if not self._is_partial(probed)), key=_breadth, default=None)
        if main:
            own = {parameter.name for parameter in main.source.parameters if parameter.role == "filter"}
            added = (probed for selector, probed in families.items() if selector not in own)
            as_fast = (probed for probed in added if main.source.endpoint.drawn or not probed.source.endpoint.drawn)
            yield self._capability(name, main, *as_fast)
        else:
            for index, (selector, probed) in enumerate(families.items()):
                yield self._capability(f"{name}_by_{selector}" if index else name, probed)
        yield from (self._view(probed) for probed in fixed if not (main and self._stands_for(main, probed)))

    def _stands_for(self, main: SourceProbed, other: SourceProbed) -> bool:
        is_second_best = self._is_of_search(other) or (self._is_of_search(main) and other.source.paged)
        return is_second_best or other.items[:5] == main.items[:5]

    def _view(self, probed: SourceProbed) -> Capability:
        subject = self._view_name(probed)
        return replace(self._capability(f"list_{subject}", probed), subject=subject.replace("_", " "), is_partial=True)

    def _is_partial(self, probed: SourceProbed) -> bool:
        """Whether a list is a selection, such as "featured" or "unanswered", which must not pass for all there is."""
        heading = " ".join(in_english(words_of(" ".join(probed.headings))))
        if _SELECTION.search(heading):
            return True
        if any(value and not value.isdecimal() for value in self._values_asked(probed)):
            return not heading.startswith("all ")
        return self._lacks_some(probed)

    def _lacks_some(self, probed: SourceProbed) -> bool:
        own, source = {item.title for item in probed.items}, probed.source
        is_all_there = not source.paged and source.follows_next and len(own) < MOST_ITEMS
        return is_all_there and len(self._kind.titles) > 1.2 * len(own)

    def _values_asked(self, probed: SourceProbed) -> list[str]:
        pairs = query_of(self._evidence.subjects[probed.subject].page)
        return [value for key, value in pairs if not (routes(key) or arranges(key) or value in _FRONT_PAGES)]

    def _view_name(self, probed: SourceProbed) -> str:
        """`unanswered_topics`, or `recent_changes`."""
        words = (identifier(value) for value in self._values_asked(probed) if value.isalpha() and len(value) > 3)
        phrase = next(chain(words, phrases_for(probed, self._evidence)), "selected")
        return phrase if names_things(phrase) else f"{phrase}_{self._entity.plural}"


def within(search: Source, home: Source) -> Source:
    """A search within a list has the list's filters and pages."""
    own = {each.key for each in search.parameters if each.role == "search" or each.required}
    inherited = (each for each in home.parameters if each.key not in own)
    templates = tuple(dict.fromkeys(search.pages.templates + home.pages.templates))
    pages = UrlRule(templates, tuple(sorted({*search.pages.keys, *home.pages.keys})))
    if home.records.turning and not search.records.turning and home.records.selector == search.records.selector:
        search = replace(search, records=replace(search.records, turning=home.records.turning), follows_next=True)
    return replace(search, parameters=(*search.parameters, *inherited), pages=pages)


def _breadth(probed: SourceProbed) -> tuple[bool, float]:
    """The main list is the one that says it has them all, or else has the most records and filters."""
    says_all = any(in_english(words_of(heading))[:1] == ["all"] for heading in probed.headings)
    count = len({item.url or item.title for item in probed.items})
    return says_all, count * (3 if probed.source.paged else 1) * (1 + _filters(probed) / 4)


def _filters(probed: SourceProbed) -> int:
    return sum(each.role == "filter" for each in probed.source.parameters)
