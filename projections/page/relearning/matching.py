"""Which of the places that hold a value today gives each of a tool's fields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.http import Page
from webmorph.projections.page.relearning.likeness import is_blank, is_rescaled, likeness

# Of the known values of a field. Some will have changed since.
_LEAST_FOUND = 0.6
_SUMS = ("number", "money", "currency")


class Lesson(NamedTuple):
    page: Page  # Today's.
    known: Sequence[Json]  # What the same call gave before.


# Reads the fields in every record, and gives each row after its known record, which is empty for a new one.
Trial = Callable[[Sequence[Field]], list[tuple[Json, Json]]]


def matched(
    wanted: Sequence[Field], named: Sequence[Field], unnamed: Iterable[Field], trial: Trial, known: Sequence[Json]
) -> list[Field]:
    """Those of the wanted fields that can be read today, under their old names and types.

    The values of known things decide. Failing that, a field takes the place in `named` that has its name, as a count
    must whose values have all changed; or the place where new things have its few familiar values.
    """
    places = list(dict.fromkeys([*named, *unnamed]))
    options = {field.name: [(place, way) for place in places for way in _ways(place, field)] for field in wanted}
    ways = list(dict.fromkeys(way for own in options.values() for _, way in own))
    rows = trial([replace(way, name=f"#{number}") for number, way in enumerate(ways)])
    values = {way: [row[f"#{number}"] for _, row in rows] for number, way in enumerate(ways)}
    before = {field.name: [was.get(field.name) for was, _ in rows] for field in wanted}
    chosen: dict[str, Field] = {}
    for field in wanted:
        taken = set(map(_where, chosen.values()))
        ranked = [
            (score, place.name == field.name, _where(way) not in taken, _kinship(place, field), -order, way)
            for order, (place, way) in enumerate(options[field.name])
            if (score := _score(before[field.name], values[way]))
        ]
        chosen |= {field.name: max(ranked)[-1]} if ranked else {}
    for field in (field for field in wanted if field.name not in chosen):
        taken = {_where(way) for way in chosen.values() if way.type != "currency" != field.type}
        familiar = [record[field.name] for record in known if isinstance(record.get(field.name), str)]
        candidates = [
            *(way for _, way in options[field.name] if _are_familiar(values[way], familiar)),
            *(way for place, way in options[field.name] if place.name == field.name),
        ]
        usable = (way for way in candidates if _where(way) not in taken and _may_be(before[field.name], values[way]))
        chosen |= {field.name: found} if (found := next(usable, None)) else {}
    return [replace(chosen[field.name], name=field.name) for field in wanted if field.name in chosen]


def _are_familiar(today: Sequence[object], known: Sequence[str]) -> bool:
    values = [value for value in today if not is_blank(value)]
    return bool(values) and sum(value in known for value in values) >= _LEAST_FOUND * len(values)


def _may_be(known: Sequence[object], today: Sequence[object]) -> bool:
    pairs = [(was, now) for was, now in zip(known, today, strict=True) if not (is_blank(was) or is_blank(now))]
    return not all(map(is_blank, today)) and not is_rescaled(pairs)


def _ways(place: Field, field: Field) -> Iterator[Field]:
    """How the place could be read so as to give a value of the field's type."""
    is_alike = place.type == field.type or (place.type in _SUMS and field.type in _SUMS)
    notation = place.notation if is_alike else field.notation
    way = replace(place, name="", type=field.type, many=field.many, notation=notation)
    yield way
    if not is_alike and field.template:
        yield replace(way, template=field.template)
    if field.piece != place.piece:
        yield replace(way, piece=field.piece)


def _where(field: Field) -> tuple[object, ...]:
    return field.selector, field.label, field.attribute, field.piece, field.former


def _score(known: Sequence[object], today: Sequence[object]) -> float:
    scores = [likeness(was, now) for was, now in zip(known, today, strict=True) if not is_blank(was)]
    is_found = scores and sum(map(bool, scores)) >= _LEAST_FOUND * len(scores)
    return round(sum(scores) / len(scores), 1) if is_found else 0


def _kinship(place: Field, field: Field) -> float:
    """Between places with equal values, such as two dates, the name is all that is left to go by."""
    return SequenceMatcher(None, place.name or place.label or place.selector, field.name).ratio() + bool(place.name)
