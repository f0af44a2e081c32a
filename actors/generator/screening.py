"""Agents trust a tool's definition more than its results, so none of the site's words in it may instruct them."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from webmorph.events.base import Value
from webmorph.events.escaping import unescape
from webmorph.events.extractor import Field
from webmorph.events.model import Capability, Getter, Lookup, Parameter, Source
from webmorph.events.outline import Item
from webmorph.projections.page.text.instructions import holds_instructions, without_hidden, without_instructions


class InstructingError(Exception):
    """Without its instructions, too little is left of a capability for a tool."""

    def __init__(self, part: str) -> None:
        super().__init__(f"The site's words for {part} read as instructions to an agent, so it has no tool.")


def screened(capability: Capability) -> Capability:
    """Less the sentences, labels, examples and fields that instruct. Raises `InstructingError`."""
    if holds_instructions(capability.name) or holds_instructions(capability.subject):
        raise InstructingError("its name")
    # A rival is screened when its turn comes.
    fit: Capability = _screened(replace(capability, rival=None))
    return replace(fit, summary=without_instructions(fit.summary))


def _screened(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_screened(part) for part in value if not _instructs(part))
    if not isinstance(value, Value):
        return value
    parts = {name: _screened(part) for name, part in asdict(value).items()}
    if isinstance(value, Source | Getter):
        parts["parameters"] = _parameters(value.parameters)
    if isinstance(value, Lookup) and not parts["studied"]:
        raise InstructingError("every example of `url`")
    return replace(value, **parts)


def _instructs(part: object) -> bool:
    if isinstance(part, Field):
        return holds_instructions(part.name)
    return isinstance(part, Item) and holds_instructions(unescape(part.url))


def _parameters(parameters: Sequence[Parameter]) -> tuple[Parameter, ...]:
    # The examples of required inputs are in step, so they lose the same places.
    in_step = [each for each in parameters if each.required and each.role != "search"]
    lost = {place for each in in_step for place, label in enumerate(each.examples) if holds_instructions(label)}
    return tuple(_parameter(each, lost if each in in_step else set()) for each in parameters)


def _parameter(parameter: Parameter, lost: set[int]) -> Parameter:
    options = tuple(replace(each, label=label) for each in parameter.options for label in _labels([each.label]))
    examples = _labels(label for place, label in enumerate(parameter.examples) if place not in lost)
    examples = examples or tuple(option.label for option in options[:2] if parameter.examples)
    name = "filter" if holds_instructions(parameter.name) else parameter.name
    is_spent = bool(parameter.examples) and not examples
    if is_spent and (parameter.required or parameter.role == "search" or not parameter.key):
        raise InstructingError(f"every example of `{name}`")
    return replace(
        parameter,
        name=name,
        role="nothing" if is_spent else parameter.role,
        options=options,
        examples=examples,
        tried=_labels(parameter.tried),
        default="".join(_labels([parameter.default])),
        description=without_instructions(parameter.description),
    )


def _labels(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(shown for label in labels if not holds_instructions(label) and (shown := without_hidden(label)))
