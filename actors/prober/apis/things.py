"""Operations that read one thing, given its id."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from webmorph.actors.ports import Ports
from webmorph.actors.prober.apis.sampling import ask_with_key, lab_for
from webmorph.actors.prober.apis.signature import names_one_thing, needed_by
from webmorph.actors.prober.apis.values import Known, Way, calls_of, ways_from, with_way
from webmorph.actors.prober.experiments.lab import Lab
from webmorph.events.api import Operation
from webmorph.events.base import Event
from webmorph.events.discovery import SourceProbed, Subject, ThingProbed
from webmorph.events.http import Page
from webmorph.events.model import Getter, Parameter
from webmorph.events.settings import Settings
from webmorph.projections.page.data.things import shape_thing

_STUDIED = 3
_MOST_TRIES = 4


async def find_getter(
    listed: Subject, probed: SourceProbed, operations: Sequence[Operation], settings: Settings, ports: Ports
) -> Sequence[Event]:
    """The operation that takes what this list's records give, and answers with the same titles."""
    assert listed.operation, "only an API's records have the ids that it takes"
    known = Known(probed.rows, listed.operation, calls_of(listed.operation)[0])
    ways = ((each, way) for each in operations if names_one_thing(each) for way in ways_from(each, known) if way.titles)
    for operation, way in islice(ways, _MOST_TRIES):
        lab, needy = lab_for(operation, ports), replace(operation, parameters=tuple(needed_by(operation)))
        first = await ask_with_key(lab, "a listed thing", way.calls[0], operation, settings)
        if first and first.response.ok and (thing := await probe_thing(lab, needy, way, first)):
            return [replace(thing, subject=listed.id)]
    return []


def _for_any_id(parameter: Parameter) -> Parameter:
    """Many clients would round a number of more than 15 digits."""
    is_long = parameter.type == "number" and any(len(example) > 15 for example in parameter.examples)
    return replace(parameter, type="string") if is_long else parameter


async def probe_thing(lab: Lab, operation: Operation, way: Way, first: Page | None = None) -> ThingProbed | None:
    """`first` is the answer to the way's first call, if that has been made."""
    pages: dict[int, Page] = {0: first} if first else {}
    for index, call in list(enumerate(way.calls))[len(pages) : _STUDIED]:
        page = await lab.ask(", ".join(value for _, value in call) or "as it is", call)
        if page and page.response.ok and all(page.body != other.body for other in pages.values()):
            pages[index] = page
    titles = [way.titles[index] for index in pages if way.titles]
    data = await lab.ports.read(shape_thing, list(pages.values()), titles, operation.answer) if pages else None
    if data is None:
        return None
    # The last call is left for validation to try.
    unseen = way.calls[_STUDIED:] if way.titles else ()
    filled = with_way(operation, Way([*(way.calls[index] for index in pages), *unseen]))
    parameters = (
        replace(
            _for_any_id(each),
            name=way.fields.get(each.key, each.name),
            role="filter",
            tried=each.examples[: len(pages) * each.required],
        )
        for each in filled.parameters
    )
    getter = Getter(lab.endpoint, tuple(parameters), data)
    return ThingProbed(subject=lab.subject.id, operation=operation.id, getter=getter, observations=lab.observations)
