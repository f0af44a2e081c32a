"""From sources to capabilities: for each kind of thing one search, one list with its filters, and one lookup."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.kinds import Kind, kinds_in
from webmorph.actors.modeller.lists import Listings, list_capability
from webmorph.actors.modeller.nouns import noun_for, noun_phrases
from webmorph.actors.modeller.translations import with_translations
from webmorph.events.api import Candidate
from webmorph.events.base import Event
from webmorph.events.discovery import CandidatesListed, CapabilityModelled, EntityModelled, Subject, ThingProbed
from webmorph.events.model import Capability, Entity, Lookup
from webmorph.events.tool import BROWSER_SUFFIX, MAX_PLAIN_NAME_LENGTH
from webmorph.events.urls import identity
from webmorph.events.wire import fill
from webmorph.projections.page.addresses.templates import fits
from webmorph.projections.page.sets import shares_most
from webmorph.projections.page.text.words import free_name, plural

_UNSEEN_ITEMS = 3


def model_site(evidence: Evidence) -> list[Event]:
    entities: dict[str, Entity] = {}
    found: dict[str, Capability] = {}
    for kind in sorted(kinds_in(evidence), key=lambda kind: -kind.weight):
        entity = _entity(kind, evidence, entities)
        entities[entity.name] = entity
        lookups = [*_lookups(kind, entity, evidence), *_getters(kind, entity, evidence)]
        lookups.sort(key=lambda each: each.needs_browser)
        listings = Listings(kind, entity, evidence, needs_ids=bool(lookups and lookups[0].getter))
        for capability in (*listings.capabilities(), *lookups):
            found.setdefault(_shortened(capability.name), with_translations(capability, evidence))
        for subject in (evidence.subjects[probed.subject] for probed in kind.sources):
            if subject.name:
                found[_free(subject.name, found)] = _alone(subject, entity, evidence)
    for subject in evidence.subjects.values():
        if subject.name and not subject.records and subject.id in evidence.things:
            found[_free(subject.name, found)] = _alone(subject, _entity_of(subject), evidence)
    capabilities = (_placed(capability, name, rank) for rank, (name, capability) in enumerate(found.items()))
    return [
        *(EntityModelled(entity=entity) for entity in entities.values()),
        *(CapabilityModelled(capability=capability) for capability in capabilities),
        *([CandidatesListed(candidates=tuple(_candidates(evidence, found)))] if evidence.others else []),
    ]


def model_candidate(name: str, rank: int, evidence: Evidence) -> list[Event]:
    """Nothing if its study came to nothing."""
    subject = next((each for each in evidence.subjects.values() if each.name == name), None)
    if subject is None or subject.id not in (evidence.probed if subject.records else evidence.things):
        return []
    capability = _alone(subject, _entity_of(subject), evidence)
    return [CapabilityModelled(capability=_placed(capability, name.removesuffix(BROWSER_SUFFIX), rank))]


def _shortened(name: str, spare: int = 0) -> str:
    longest = MAX_PLAIN_NAME_LENGTH - spare
    return name if len(name) <= longest else name[: longest + 1].rpartition("_")[0] or name[:longest]


def _free(name: str, taken: Collection[str]) -> str:
    return free_name(_shortened(name, spare=4), taken) if _shortened(name) in taken else _shortened(name)


def _placed(capability: Capability, name: str, rank: int) -> Capability:
    rival = capability.rival and _placed(capability.rival, name, rank)
    return replace(capability, name=name + BROWSER_SUFFIX * capability.needs_browser, rank=rank, rival=rival)


def _candidates(evidence: Evidence, tools: Collection[str]) -> Iterator[Candidate]:
    used = {thing.operation for thing in evidence.things.values()}
    used |= {opened.twin.operation for opened in evidence.kinds.values() if opened.twin}
    taken = set(tools)
    for operation in evidence.others:
        if operation.id not in used:
            taken.add(name := _free(operation.name, taken))
            yield Candidate(name + BROWSER_SUFFIX * operation.endpoint.drawn, operation)


def _entity(kind: Kind, evidence: Evidence, taken: Collection[str]) -> Entity:
    templates = kind.opened.accepts.templates if kind.opened else ()
    nouns = [*_selectors_of(kind, evidence), *noun_for(kind.sources, templates, evidence)]
    others = set(taken) - {"item"}  # A phrase that ends in one of these would be that other kind.
    phrases = [each for each in noun_phrases(kind.sources[0], evidence) if each.rpartition("_")[2] not in others]
    found = evidence.details.get(kind.opened.kind) if kind.opened else None
    fallback = "page" if found and all(field.type == "date" for field in found.reading.fields[1:]) else "item"
    # A heading says more than "item", except of the site's main thing: its list is headed by anything at all.
    offers = [*nouns[:1], *(phrases if taken else ()), *nouns[1:], free_name(fallback, taken)]
    name = next(noun for noun in offers if noun not in taken)
    fields = [field for probed in kind.sources for field in probed.source.records.fields]
    fields += found.reading.fields if found else ()
    many = name.replace(fallback, plural(fallback)) if name[-1].isdigit() else plural(name)
    return Entity(name, many, tuple(dict.fromkeys(field.name for field in fields)), templates)


def _selectors_of(kind: Kind, evidence: Evidence) -> Iterator[str]:
    """The things that choose among another kind's lists are called what that input is."""
    urls = {identity(item.url) for probed in kind.sources for item in probed.items if item.url}
    for source in (probed.source for probed in evidence.probed.values() if probed not in kind.sources):
        options = source.selector.options if source.selector else ()
        if source.selector and shares_most(urls, {identity(fill(source.endpoint.url, "", o.value)) for o in options}):
            yield source.selector.name


def _entity_of(subject: Subject) -> Entity:
    """For a tool that stands alone, and so is of no kind that other tools read."""
    return Entity(subject.id, "records", ())


def _alone(subject: Subject, entity: Entity, evidence: Evidence) -> Capability:
    """An operation under its own name, and in its own words."""
    summary = subject.operation.summary if subject.operation else ""
    if subject.records:
        return replace(list_capability(subject.name, entity, [evidence.probed[subject.id]], evidence), summary=summary)
    return replace(_getting(evidence.things[subject.id], entity, evidence), subject="record", summary=summary)


def _getting(thing: ThingProbed, entity: Entity, evidence: Evidence) -> Capability:
    subject, position = entity.name.replace("_", " "), evidence.things_at[thing.subject]
    return Capability(f"get_{entity.name}", "get", entity.name, subject, 0, getter=thing.getter, evidence=(position,))


def _getters(kind: Kind, entity: Entity, evidence: Evidence) -> Iterator[Capability]:
    things = (evidence.things.get(probed.subject) for probed in kind.sources)
    yield from (_getting(thing, entity, evidence) for thing in things if thing)


def _lookups(kind: Kind, entity: Entity, evidence: Evidence) -> Iterator[Capability]:
    if kind.opened and (found := evidence.details.get(kind.opened.kind)):
        usual = replace(kind.opened.accepts, templates=kind.opened.accepts.templates[:1])
        studied = {item.url for item in found.studied}
        others = [item for item in kind.sources[0].items if item.url not in studied and fits(item.url, usual)]
        unseen = others[:: -max(1, len(others) // _UNSEEN_ITEMS)][:_UNSEEN_ITEMS]
        lookup = Lookup(kind.opened.accepts, found.reading, found.studied, tuple(unseen))
        capability = Capability(
            name=f"get_{entity.name}",
            verb="get",
            entity=entity.name,
            subject=entity.name.replace("_", " "),
            rank=0,
            lookup=lookup,
            evidence=(evidence.positions[kind.opened.kind],),
        )
        yield replace(
            capability, rival=found.rival and replace(capability, lookup=replace(lookup, reading=found.rival))
        )
