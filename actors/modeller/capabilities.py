"""From sources to capabilities: for each kind of thing one search, one list with its filters, and one lookup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.nouns import noun_for, phrases_for
from webmorph.events.base import Event
from webmorph.events.discovery import CapabilityModelled, EntityModelled, ItemsOpened, SourceProbed
from webmorph.events.model import Capability, Entity, Lookup, Source
from webmorph.events.program import UrlRule
from webmorph.events.tool import BROWSER_SUFFIX, MAX_NAME_LENGTH
from webmorph.events.urls import query_of
from webmorph.projections.page.parameters import arranges, routes, same_page
from webmorph.projections.page.records import MOST_ITEMS
from webmorph.projections.page.templates import fits
from webmorph.projections.page.words import free_name, identifier, plural, singular

_UNSEEN_ITEMS = 3
_SELECTION = re.compile(r"\b(featured|popular|sale|special|trending|unanswered)\b")


@dataclass(frozen=True)
class _Kind:
    sources: list[SourceProbed]  # Most promising first.
    opened: ItemsOpened | None  # None if its records link nowhere.

    @property
    def weight(self) -> float:
        """How much of the site is about this kind."""
        items = {item for probed in self.sources for item in probed.items}
        ways = sum(1 + probed.source.paged + bool(probed.source.query) for probed in self.sources)
        return min(len(items), 100) * (ways + 1) * (2 if self.opened and self.opened.samples else 0.5)


def model_site(evidence: Evidence) -> list[Event]:
    events: list[Event] = []
    nouns: set[str] = set()
    names: set[str] = set()
    for kind in sorted(_kinds(evidence), key=lambda kind: -kind.weight):
        entity = _entity(kind, evidence, nouns)
        nouns.add(entity.name)
        events.append(EntityModelled(entity=entity))
        for capability in chain(
            _searches(kind, entity, evidence), _lists(kind, entity, evidence), _lookups(kind, entity, evidence)
        ):
            name = capability.name[: MAX_NAME_LENGTH - len(BROWSER_SUFFIX)].rstrip("_")
            if name not in names:
                own = name + BROWSER_SUFFIX * capability.needs_browser
                events.append(CapabilityModelled(capability=replace(capability, name=own, rank=len(names))))
                names.add(name)
    return events


def _kinds(evidence: Evidence) -> Iterator[_Kind]:
    kind_of = {subject: opened for opened in evidence.kinds.values() for subject in opened.subjects}
    groups: dict[object, _Kind] = {}
    for subject in evidence.subjects:
        if probed := evidence.probed.get(subject):
            opened = kind_of.get(subject)
            key = opened.kind if opened else tuple(field.name for field in probed.source.records.fields)
            groups.setdefault(key, _Kind([], opened)).sources.append(probed)
    for kind in groups.values():
        yield _Kind([_knowing_nothing(probed, kind.sources) for probed in kind.sources], kind.opened)


def _knowing_nothing(probed: SourceProbed, kin: Sequence[SourceProbed]) -> SourceProbed:
    """Lists in the same markup say in the same words that they are empty, though we may have seen only one do so."""
    records = probed.source.records
    alike = (each.source.records for each in (probed, *kin) if each.source.records.selector == records.selector)
    phrases = tuple(dict.fromkeys(phrase for each in alike for phrase in each.nothing.phrases))
    records = replace(records, nothing=replace(records.nothing, phrases=phrases))
    return replace(probed, source=replace(probed.source, records=records))


def _entity(kind: _Kind, evidence: Evidence, taken: set[str]) -> Entity:
    templates = kind.opened.accepts.templates if kind.opened else ()
    nouns = noun_for(kind.sources, templates, evidence)
    phrases = [singular(phrase) for phrase in phrases_for(kind.sources[0], evidence)]
    found = evidence.details.get(kind.opened.kind) if kind.opened else None
    fallback = "page" if found and all(field.type == "date" for field in found.reading.fields[1:]) else "item"
    # A heading says more than "item", except of the site's main thing: its list is headed by anything at all.
    offers = [*nouns[:1], *(phrases if taken else ()), *nouns[1:], free_name(fallback, taken)]
    name = next(noun for noun in offers if noun not in taken)
    fields = [field for probed in kind.sources for field in probed.source.records.fields]
    fields += found.reading.fields if found else ()
    many = name.replace(fallback, plural(fallback)) if name[-1].isdigit() else plural(name)
    return Entity(name, many, tuple(dict.fromkeys(field.name for field in fields)), templates)


def _searches(kind: _Kind, entity: Entity, evidence: Evidence) -> Iterator[Capability]:
    for probed in sorted(kind.sources, key=lambda each: each.source.endpoint.drawn):
        if probed.source.query:
            lists = (each for each in kind.sources if not (each.source.query or each.source.endpoint.drawn))
            home = next((each for each in lists if same_page(each.source.endpoint, probed.source.endpoint)), None)
            source = _within(probed.source, home.source) if home else probed.source
            studies = [probed, home] if home else [probed]
            yield _capability(f"search_{entity.plural}", entity, [source], studies, evidence)


def _within(search: Source, home: Source) -> Source:
    """A search within a list has the list's filters and pages."""
    inherited = (each for each in home.parameters if search.query and each.key != search.query.key)
    templates = tuple(dict.fromkeys(search.pages.templates + home.pages.templates))
    pages = UrlRule(templates, tuple(sorted({*search.pages.keys, *home.pages.keys})))
    if home.records.turning and not search.records.turning and home.records.selector == search.records.selector:
        search = replace(search, records=replace(search.records, turning=home.records.turning), follows_next=True)
    return replace(search, parameters=(*search.parameters, *inherited), pages=pages)


def _lists(kind: _Kind, entity: Entity, evidence: Evidence) -> Iterator[Capability]:
    lists = [probed for probed in kind.sources if not probed.source.query]
    fixed = [probed for probed in lists if not probed.source.selector]
    families: dict[str, SourceProbed] = {}
    for probed in lists:
        if probed.source.selector:
            families.setdefault(probed.source.selector.name, probed)
    name = f"list_{entity.plural}"
    main = max(
        (probed for probed in fixed if not _is_partial(probed, kind, evidence.subjects[probed.subject].page)),
        key=_breadth,
        default=None,
    )
    if main:
        own = {parameter.name for parameter in main.source.parameters if parameter.role == "filter"}
        alike = (each for each in families.items() if each[1].source.endpoint.drawn <= main.source.endpoint.drawn)
        studies = [main, *(probed for selector, probed in alike if selector not in own)]
        yield _capability(name, entity, [probed.source for probed in studies], studies, evidence)
    for index, (selector, probed) in enumerate(() if main else families.items()):
        yield _capability(f"{name}_by_{selector}" if index else name, entity, [probed.source], [probed], evidence)
    for probed in fixed:
        if main is None or probed.items[:5] != main.items[:5]:
            subject = _view_name(probed, entity, evidence)
            listing = _capability(f"list_{subject}", entity, [probed.source], [probed], evidence)
            yield replace(listing, subject=subject.replace("_", " "), is_partial=True)


def _is_partial(probed: SourceProbed, kind: _Kind, url: str) -> bool:
    """Whether a list is a selection, such as "featured" or "unanswered", which must not pass for all there is."""
    source, heading = probed.source, " ".join(probed.headings).lower()
    if _SELECTION.search(heading):
        return True
    if any(value and not value.isdecimal() and not (routes(key) or arranges(key)) for key, value in query_of(url)):
        return not heading.startswith("all ")
    known = {item.title for each in kind.sources for item in each.items}
    own = {item.title for item in probed.items}
    return not source.paged and source.follows_next and len(own) < MOST_ITEMS and len(known) > 1.2 * len(own)


def _view_name(probed: SourceProbed, entity: Entity, evidence: Evidence) -> str:
    """`unanswered_topics`, or `recent_changes`."""
    asked = (
        value for key, value in query_of(evidence.subjects[probed.subject].page) if not (routes(key) or arranges(key))
    )
    words = (identifier(value) for value in asked if value.isalpha() and len(value) > 3)
    phrase = next(chain(words, phrases_for(probed, evidence)), "selected")
    return phrase if phrase.endswith("s") else f"{phrase}_{entity.plural}"


def _breadth(probed: SourceProbed) -> tuple[bool, float]:
    """The main list is the one that says it has them all, or else has the most."""
    says_all = any(heading.lower().startswith("all ") for heading in probed.headings)
    return says_all, len({item.url or item.title for item in probed.items}) * (3 if probed.source.paged else 1)


def _capability(
    name: str, entity: Entity, sources: Sequence[Source], studies: Sequence[SourceProbed], evidence: Evidence
) -> Capability:
    return Capability(
        name=name,
        verb="search" if sources[0].query else "list",
        entity=entity.name,
        subject=entity.plural.replace("_", " "),
        rank=0,
        sources=tuple(sources),
        evidence=tuple(evidence.positions[probed.subject] for probed in studies),
    )


def _lookups(kind: _Kind, entity: Entity, evidence: Evidence) -> Iterator[Capability]:
    if kind.opened and (found := evidence.details.get(kind.opened.kind)):
        usual = replace(kind.opened.accepts, templates=kind.opened.accepts.templates[:1])
        studied = {item.url for item in found.studied}
        others = [item for item in kind.sources[0].items if item.url not in studied and fits(item.url, usual)]
        unseen = others[:: -max(1, len(others) // _UNSEEN_ITEMS)][:_UNSEEN_ITEMS]
        yield Capability(
            name=f"get_{entity.name}",
            verb="get",
            entity=entity.name,
            subject=entity.name.replace("_", " "),
            rank=0,
            lookup=Lookup(kind.opened.accepts, found.reading, found.studied, tuple(unseen)),
            evidence=(evidence.positions[kind.opened.kind],),
        )
