"""The capability that a demonstration's study bore out, under the name that the person gave it."""

from collections.abc import Sequence

from msgspec.structs import replace

from webmorph.actors.actor import Job, announce
from webmorph.events.base import Entry
from webmorph.events.discovery import CapabilityModelled, SourceProbed, ThingProbed
from webmorph.events.harness import LookupProbed
from webmorph.events.model import Capability
from webmorph.events.teaching import DemonstrationGiven
from webmorph.events.tool import BROWSER_SUFFIX
from webmorph.projections.page.text.words import vocabulary

_VERBS = vocabulary("browse check fetch find get list lookup read search show view")


class Taught:
    def __init__(self) -> None:
        self._capability: Capability | None = None

    def apply(self, entry: Entry) -> None:
        known = self._capability
        if isinstance(entry.event, DemonstrationGiven):
            name = entry.event.demonstration.name
            verb, _, noun = name.partition("_")
            subject = (noun if noun and verb in _VERBS else name).replace("_", " ")
            self._capability = Capability(name, "get", name, subject, rank=0)
        elif known and isinstance(entry.event, SourceProbed | LookupProbed | ThingProbed):
            self._capability = replace(_with(known, entry.event), evidence=(*known.evidence, entry.position))

    @property
    def jobs(self) -> Sequence[Job]:
        """None if the study came to nothing, or to an action."""
        known = self._capability
        if known is None or not known.evidence:
            return []
        named = replace(known, name=known.name + BROWSER_SUFFIX * known.needs_browser)
        return [announce("model", CapabilityModelled(capability=named), known.evidence)]


def _with(known: Capability, proof: SourceProbed | LookupProbed | ThingProbed) -> Capability:
    match proof:
        case SourceProbed(source=source):
            return replace(known, verb="search" if source.query else "list", sources=(source,))
        case LookupProbed(lookup=lookup):
            return replace(known, verb="get", lookup=lookup, via=next(iter(known.sources), None), sources=())
        case ThingProbed(getter=getter):
            return replace(known, getter=getter)
