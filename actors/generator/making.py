"""From a capability to its tools."""

from collections.abc import Collection, Iterable

from webmorph.actors.generator.detail_tools import detail_tools
from webmorph.actors.generator.languages import in_all_languages
from webmorph.actors.generator.list_tools import list_tools
from webmorph.actors.generator.screening import screened
from webmorph.actors.generator.tools import Made
from webmorph.events.model import Capability


def made_of(capability: Capability, others: Iterable[Capability], without: Collection[str] = ()) -> list[Made]:
    """Its tool, and any fallback, less the inputs in `without`. Raises `InstructingError`."""
    kin = [other for other in others if other.entity == capability.entity]
    return in_all_languages(list_tools if capability.sources else detail_tools, screened(capability), kin, without)
