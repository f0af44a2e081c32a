"""A capability in the site's other languages, under the same names for its inputs and fields."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.modeller.evidence import Evidence
from webmorph.actors.modeller.lists import within
from webmorph.events.discovery import EditionProbed
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Lookup, Source
from webmorph.projections.page.addresses.parameters import same_page
from webmorph.projections.page.text.words import vocabulary

_UNITS = vocabulary("cm ft g gal h hours in kg km l lb lbs m mi miles min minutes ml mm oz s")


def with_translations(capability: Capability, evidence: Evidence) -> Capability:
    found = (_translated(capability, edition, evidence) for _, edition in sorted(evidence.editions.items()))
    translations = tuple(filter(None, found))
    if not translations:
        return capability
    return replace(capability, language=evidence.editions[translations[0].language].home, translations=translations)


def _translated(capability: Capability, edition: EditionProbed, evidence: Evidence) -> Capability | None:
    own = replace(capability, language=edition.language, rival=None)
    if lookup := capability.lookup:
        kind = next(kind for kind, opened in evidence.kinds.items() if opened.accepts == lookup.accepts)
        return replace(own, lookup=_lookup(lookup, edition.lookups[kind])) if kind in edition.lookups else None
    sources = [_source(source, edition, evidence) for source in capability.sources]
    return replace(own, sources=tuple(filter(None, sources))) if sources and sources[0] else None


def _source(home: Source, edition: EditionProbed, evidence: Evidence) -> Source | None:
    studied = {subject: evidence.probed[subject].source for subject in edition.sources}
    alike = (each for each, its in studied.items() if (its.endpoint, its.query) == (home.endpoint, home.query))
    source = edition.sources.get(next(alike, ""))
    if source is None:
        return None
    for other in edition.sources.values():
        if source.query and not other.query and same_page(other.endpoint, source.endpoint):
            source = within(source, other)
    kin = (each.records for each in edition.sources.values() if each.records.selector == source.records.selector)
    phrases = tuple(dict.fromkeys(phrase for each in (source.records, *kin) for phrase in each.nothing.phrases))
    records = replace(
        source.records,
        fields=tuple(renamed(source.records.fields, home.records.fields).values()),
        nothing=replace(source.records.nothing, phrases=phrases),
    )
    # Inputs that share a name are told apart by their order, which a missing one would upset.
    names = Counter(each.name for each in home.parameters if each.role != "nothing")
    parameters = tuple(each for each in home.parameters if each in source.parameters and names[each.name] == 1)
    return replace(source, records=records, parameters=parameters)


def _lookup(home: Lookup, translated: Lookup) -> Lookup:
    detail = translated.reading.detail
    assert detail, "a translation is read from its page"
    fields = renamed(detail.fields, home.reading.fields)
    expected = tuple(fields[name].name for name in detail.expected if name in fields)
    detail = replace(detail, fields=tuple(fields.values()), expected=expected)
    return replace(translated, reading=replace(translated.reading, detail=detail))


def renamed(fields: Sequence[Field], models: Sequence[Field]) -> dict[str, Field]:
    """By its old name, each field under the name of the model that is the same value, or else under its own."""
    names: dict[str, str] = {}
    for is_same in (_is_named_alike, _is_placed_alike):
        for field in fields:
            free = (model for model in models if model.name not in names.values())
            if field.name not in names and (twins := [each for each in free if is_same(field, each, fields, models)]):
                names[field.name] = twins[0].name
    taken = {model.name for model in models}
    kept = (field for field in fields if field.name in names or field.name not in taken)
    return {field.name: replace(field, name=names.get(field.name, field.name)) for field in kept}


def _is_named_alike(field: Field, model: Field, *_: Sequence[Field]) -> bool:
    return (field.name, field.type, field.many) == (model.name, model.type, model.many)


def _is_placed_alike(field: Field, model: Field, fields: Sequence[Field], models: Sequence[Field]) -> bool:
    """A number in another unit is another value."""
    units = [_UNITS.intersection(each.name.split("_")) for each in (field, model)]
    if (field.type, field.many) != (model.type, model.many) or (field.type == "number" and units[0] != units[1]):
        return False
    if not (field.label or model.label):
        return (field.selector, field.attribute, field.own_text) == (model.selector, model.attribute, model.own_text)
    # Labels cannot be compared, so all the labelled values must line up, with just this one unknown.
    ours, theirs = ([each for each in group if each.label] for group in (fields, models))
    unlike = [pair for pair in zip(ours, theirs, strict=False) if not _is_named_alike(*pair)]
    return len(ours) == len(theirs) and unlike == [(field, model)]
