"""The model's changes of wording, and its summing up."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from webmorph.actors.common.consulting import Act
from webmorph.actors.modeller.harness import acts
from webmorph.actors.modeller.harness.catalogue import Catalogue
from webmorph.actors.modeller.harness.guards import checked_identifier, forbidden, invalid, tool_name
from webmorph.events.base import Event
from webmorph.events.discovery import EntityModelled
from webmorph.events.errors import CallError
from webmorph.events.harness import (
    CapabilityDropped,
    CapabilityRevised,
    EntityDropped,
    EntityRenamed,
    HypothesisRecorded,
)
from webmorph.events.model import Entity
from webmorph.events.skill import Advice, SiteSummarised
from webmorph.events.tool import BROWSER_SUFFIX
from webmorph.events.urls import authority_of
from webmorph.projections.registry import Listed


def edit(act: Act, catalogue: Catalogue) -> list[Event]:
    match act:
        case acts.AddEntity(name=name, plural=plural):
            return [EntityModelled(entity=Entity(*_nouns(name, plural, catalogue), fields=()))]
        case acts.RenameEntity():
            return _rename_entity(act, catalogue)
        case acts.ReviseCapability():
            return [_revision(act, catalogue)]
        case acts.DropCapability():
            return [_dropping(act, catalogue)]
        case _:
            assert isinstance(act, acts.RecordHypothesis), "every other act has a handler of its own"
            return [_hypothesis(act, catalogue)]


def _nouns(name: str, plural: str, catalogue: Catalogue, own: str = "") -> tuple[str, str]:
    if name != own and any(entity.name == name for entity in catalogue.website.entities):
        raise invalid(f"There is an entity {name} already.")
    return checked_identifier(name, "An entity's name"), checked_identifier(plural, "Its plural")


def _rename_entity(act: acts.RenameEntity, catalogue: Catalogue) -> list[Event]:
    entity = catalogue.entity(act.entity)
    name, plural = _nouns(act.name, act.plural, catalogue, own=entity.name)
    nouns = {entity.name: name, entity.plural: plural}
    own = (each for each in catalogue.tools if catalogue.capability_of(each).entity == entity.name)
    revisions = [_following(listed, nouns, catalogue) for listed in own]
    return [EntityRenamed(entity=entity.name, name=name, plural=plural), *revisions]


def _following(listed: Listed, nouns: dict[str, str], catalogue: Catalogue) -> CapabilityRevised:
    """Where the tool is called by its entity's noun, it takes the new one."""
    verb, _, noun = listed.name.removesuffix(BROWSER_SUFFIX).partition("_")
    if noun not in nouns:
        return CapabilityRevised(capability=listed.id)
    opening = catalogue.registry.as_served(listed).description.split(". ")[0].rstrip(".")
    summary = opening.replace(f" {noun.replace('_', ' ')} ", f" {nouns[noun].replace('_', ' ')} ", 1)
    name = ""
    with suppress(CallError):
        name = _new_name(listed, f"{verb}_{nouns[noun]}", catalogue)
    return CapabilityRevised(capability=listed.id, name=name, summary=f"{summary}.")


def _new_name(listed: Listed, wanted: str, catalogue: Catalogue, taken: Collection[str] = ()) -> str:
    name = tool_name(wanted, {*catalogue.names_besides(listed), *taken}, [catalogue.capability_of(listed).verb])
    return name + BROWSER_SUFFIX * listed.id.endswith(BROWSER_SUFFIX)


def _revision(act: acts.ReviseCapability, catalogue: Catalogue, taken: Collection[str] = ()) -> CapabilityRevised:
    listed = catalogue.tool(act.name)
    name, summary = (
        act.new_name and _new_name(listed, act.new_name, catalogue, taken),
        sentence_of(act.summary, catalogue),
    )
    if not (name or summary):
        raise invalid("Give a `new_name`, or a `summary` that describes the tool and gives its reader no orders.")
    return CapabilityRevised(capability=listed.id, name=name, summary=summary)


def sentence_of(text: str, catalogue: Catalogue) -> str:
    prose = catalogue.guard.prose(text)
    return prose + "." * (prose[-1:] not in ("", ".", "!", "?"))


def _dropping(act: acts.DropCapability, catalogue: Catalogue) -> CapabilityDropped:
    listed, working = catalogue.tool(act.name), catalogue.working
    if listed not in working:
        raise invalid(f"{listed.name} would not be published anyway: its status is {listed.status}.")
    # Or a page that sways the model could leave the site without tools.
    if 2 * (len(working) - 1) < sum(each.passes for each in catalogue.tools):
        raise forbidden("At least half of the validated tools must stay.")
    return CapabilityDropped(capability=listed.id, reason=catalogue.guard.prose(act.reason) or "No reason was given.")


def _hypothesis(act: acts.RecordHypothesis, catalogue: Catalogue) -> HypothesisRecorded:
    if not (text := catalogue.guard.prose(act.text)):
        raise invalid("Say what the site seems to offer, without orders to a reader and without other hosts.")
    return HypothesisRecorded(text=text, evidence=catalogue.cited(act.evidence))


def finish(act: acts.Finish, catalogue: Catalogue) -> list[Event]:
    """What is amiss is left out, since there may be no turn to mend it in."""
    revisions: list[CapabilityRevised] = []
    for revision in act.tools if isinstance(act, acts.DescribeSite) else ():
        with suppress(CallError):
            taken = [each.name.removesuffix(BROWSER_SUFFIX) for each in revisions]
            revisions.append(_revision(revision, catalogue, taken))
    ids = {name: each.id for each in catalogue.working for name in (each.id, each.name)}
    ids |= {each.name: each.capability for each in revisions if each.name and each.capability in ids}
    prose = catalogue.guard.prose
    guidance = tuple(
        Advice(prose(hint.intent), tuple(ids[name] for name in hint.tools), prose(hint.note))
        for hint in act.guidance
        if prose(hint.intent) and hint.tools and ids.keys() >= set(hint.tools)
    )
    purpose = sentence_of(act.purpose, catalogue)
    summary = SiteSummarised(purpose=purpose or _plain_purpose(catalogue), guidance=guidance, by_model=bool(purpose))
    return [*revisions, *_unreferenced(catalogue), summary]


def closing(catalogue: Catalogue) -> list[Event]:
    """For a model that did not sum up. An earlier one's summary stands."""
    summary = [] if catalogue.website.purpose else [SiteSummarised(purpose=_plain_purpose(catalogue))]
    return [*_unreferenced(catalogue), *summary]


def _referenced(catalogue: Catalogue) -> list[Entity]:
    names = {catalogue.capability_of(listed).entity for listed in catalogue.working}
    return [entity for entity in catalogue.website.entities if entity.name in names]


def _unreferenced(catalogue: Catalogue) -> Iterator[EntityDropped]:
    kept = _referenced(catalogue)
    return (EntityDropped(entity=entity.name) for entity in catalogue.website.entities if entity not in kept)


def _plain_purpose(catalogue: Catalogue) -> str:
    host = authority_of(catalogue.website.url)[0]
    *others, last = [entity.plural.replace("_", " ") for entity in _referenced(catalogue)[:5]] or ["pages"]
    return f"The site at {host} has {', '.join(others)}{' and ' * bool(others)}{last}."
