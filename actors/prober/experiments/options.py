"""A parameter's options: the labels that a caller gives, and the values that the site takes."""

from collections.abc import Sequence

from webmorph.events.model import Parameter
from webmorph.events.outline import Option
from webmorph.events.program import Spelling
from webmorph.events.wire import spell

MOST_OPTIONS = 100
_SPELLINGS: tuple[Spelling, ...] = ("as_is", "slug", "underscores")


def distinct_labels(options: list[Option]) -> tuple[Option, ...]:
    """A label that two values share would make one of them unreachable."""
    taken: dict[str, Option] = {}
    for option in options:
        label = f"{option.label} ({option.value})" if option.label.casefold() in taken else option.label
        taken[label.casefold()] = Option(option.value, label)
    return tuple(taken.values())


def spelling_of(options: Sequence[Option]) -> Spelling | None:
    """The rule by which labels become values, if there is one."""
    return next((rule for rule in _SPELLINGS if all(spell(o.label, rule) == o.value for o in options)), None)


def value_for(parameter: Parameter, label: str) -> str:
    values = {option.label: option.value for option in parameter.options}
    return values.get(label, spell(label, parameter.spelling or "as_is"))
