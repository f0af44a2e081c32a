"""The experiment that tells a parameter's role: a subset is a filter, a new order a sort, the next set a page."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from webmorph.actors.prober.experiments.lab import Lab, Sighting
from webmorph.actors.prober.experiments.options import value_for
from webmorph.events.base import Json, Pairs
from webmorph.events.extractor import Records
from webmorph.events.model import Parameter, Role
from webmorph.events.urls import identity, query_of, without_keys
from webmorph.projections.page.addresses.parameters import sorts
from webmorph.projections.page.lists.survey import Survey
from webmorph.projections.page.refusals.nothing import NONSENSE
from webmorph.projections.page.text.words import plain

_MOST_TRIES = 3


class Experiment:
    """Varies one parameter at a time against a control."""

    def __init__(self, lab: Lab, records: Records, control: Sighting, base: Pairs = ()) -> None:
        self._lab = lab
        self._records = records
        self._control = control
        self._base = base
        self._order_is_steady = True

    async def run(self, offers: Sequence[Parameter], second: Sighting | None) -> list[Parameter]:
        # What the next link changes turns pages, whatever it is called.
        turning = dict(set(query_of(self._control.survey.next or "")) - set(query_of(self._control.page.response.url)))
        offers = [
            each for each in offers if not (second and turning.get(each.key, "").isdecimal() and len(turning) == 1)
        ]
        if not offers:
            return []
        # A repeated request measures the noise, which would otherwise pass for an effect.
        again = await self._lab.look(self._lab.repeated, self._records) or await self._ask("the same again", ())
        if again is None or len(set(again.survey.keys) & set(self._control.survey.keys)) < len(again.survey.keys) * 0.8:
            return []
        self._order_is_steady = not _reorders(self._control.survey, again.survey)
        return [await self._vary(offer, second) for offer in offers]

    async def _ask(self, question: str, values: Pairs) -> Sighting | None:
        return await self._lab.see(question, (*self._base, *values), self._records)

    async def _try(self, parameter: Parameter, label: str) -> Sighting | None:
        others = tuple(pair for pair in parameter.companions if pair[0] not in {parameter.key, *dict(self._base)})
        return await self._ask(f"{parameter.name} = {label}", (*others, (parameter.key, value_for(parameter, label))))

    async def _vary(self, parameter: Parameter, second: Sighting | None) -> Parameter:
        tried: list[str] = []
        emptying: list[str] = []
        for label in _labels_to_try(parameter):
            tried.append(label)
            seen = await self._try(parameter, label)
            if seen is None:
                continue
            if self._is_empty(seen):
                self._lab.empty.append(seen.page)
                emptying.append(label)
                continue
            role = self._role_of(parameter, seen.survey, second)
            self._lab.note(f"{len(seen.survey.rows)} records: {'no effect' if role == 'nothing' else role}")
            if role != "nothing":
                self._lab.full.append(seen)
                name = "sort" if role == "sort" and not sorts(parameter.name) else parameter.name
                proven = replace(parameter, name=name, role=role, examples=(label,), tried=tuple(tried))
                return await self._settle(_as_redirected(proven, label, seen, self._control))
        # Nothing matches today, but a choice such as "closed" plainly filters.
        is_choice = emptying and len(parameter.options) > 1 and len(emptying) < len(tried) and not sorts(parameter.key)
        role = "filter" if is_choice else "nothing"
        return replace(parameter, role=role, examples=tuple(emptying), tried=tuple(tried), spelling=None)

    async def _settle(self, parameter: Parameter) -> Parameter:
        """Free text is safe only if the site does not ignore a value that it does not know."""
        if parameter.spelling is None or parameter.type != "string":
            return parameter
        seen = await self._try(parameter, NONSENSE) if parameter.role == "filter" else None
        if seen and (self._is_empty(seen) or seen.page.response.status in (400, 404, 422)):
            self._lab.empty += [seen.page] if seen.page.response.ok else []
            return parameter
        return replace(parameter, spelling=None, role=parameter.role if parameter.options else "nothing")

    def _is_empty(self, seen: Sighting) -> bool:
        same_place = identity(seen.page.response.url)[0] == identity(self._control.page.response.url)[0]
        return same_place and seen.is_empty_beside(self._control)

    def _role_of(self, parameter: Parameter, seen: Survey, second: Sighting | None) -> Role:
        control = self._control.survey
        # A parameter that changes the view may be carried along by every link.
        if not seen.rows or control.keys in (seen.keys, [without_keys(key, [parameter.key]) for key in seen.keys]):
            return "nothing"
        if second and seen.keys == second.survey.keys:
            return "page"
        if set(seen.keys) == set(control.keys):
            return "sort" if self._order_is_steady else "nothing"
        # Of a paged list we see only the top, so a sort also brings other records. A filter keeps their order.
        is_whole = len(seen.rows) == len(control.rows) and seen.next
        breaks_order = self._order_is_steady and (_reorders(control, seen) or _unsorts(control.rows, seen.rows))
        return (
            "sort"
            if sorts(parameter.key) or (is_whole and breaks_order and not _narrows(parameter, seen))
            else "filter"
        )


def _labels_to_try(parameter: Parameter) -> list[str]:
    labels = [option.label for option in parameter.options]
    # The first option is often the default, which would show no effect.
    spread = [*labels[1:2], labels[len(labels) // 2], labels[-1], *labels] if labels else []
    return list(dict.fromkeys([*parameter.examples, *spread]))[:_MOST_TRIES]


def _reorders(control: Survey, seen: Survey) -> bool:
    shared = set(control.keys) & set(seen.keys)
    return [key for key in control.keys if key in shared] != [key for key in seen.keys if key in shared]


def _narrows(parameter: Parameter, seen: Survey) -> bool:
    """Whether every record has the same one of its options."""
    labels = {plain(option.label) for option in parameter.options}
    columns = ({plain(str(row.get(name))) for row in seen.rows} for name in seen.rows[0])
    return any(len(values) == 1 and values <= labels for values in columns)


def _unsorts(control: Sequence[Json], seen: Sequence[Json]) -> bool:
    return bool(set(_orders(control)) - set(_orders(seen))) and len(control) > 5


def _orders(rows: Sequence[Json]) -> Iterator[tuple[str, bool]]:
    """The columns that never fall, and those that never rise."""
    for name in rows[0].keys() - {"url"}:
        values = [row[name] for row in rows]
        if len({type(value) for value in values}) == 1 and isinstance(values[0], str | int | float):
            distinct = len(set(values)) > len(values) / 2
            if distinct and all(a <= b for a, b in pairwise(values)):
                yield name, True
            if distinct and all(a >= b for a, b in pairwise(values)):
                yield name, False


def _as_redirected(parameter: Parameter, label: str, seen: Sighting, control: Sighting) -> Parameter:
    """A form may redirect to a plainer URL for the same thing, which spares a request and combines with others."""
    if not seen.page.response.redirects:
        return parameter
    (path, pairs), (control_path, control_pairs) = identity(seen.page.response.url), identity(control.page.response.url)
    new = set(pairs) - set(control_pairs)
    if path == control_path and len(new) == 1 and (pair := new.pop())[1] == label:
        return replace(parameter, key=pair[0], companions=())
    return parameter
