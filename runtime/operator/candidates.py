"""Operations and actions that a run listed and made no tool of. The operator can ask for one by name."""

import json
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from webmorph.events.actions import ActionsListed, Sighted
from webmorph.events.api import Candidate
from webmorph.events.base import Json
from webmorph.events.discovery import CandidatesListed
from webmorph.events.errors import WebMorphError
from webmorph.events.model import Parameter
from webmorph.runtime.log import Log
from webmorph.runtime.operator.operations import progress_of

_Listing = TypeVar("_Listing", CandidatesListed, ActionsListed)


def candidates_of(log: Log) -> dict[str, Candidate]:
    return {each.name: each for listing in _listings(log, CandidatesListed) for each in listing.candidates}


def actions_of(log: Log) -> dict[str, Sighted]:
    return {each.name: each for listing in _listings(log, ActionsListed) for each in listing.actions}


def _listings(log: Log, kind: type[_Listing]) -> list[_Listing]:
    """Those of the run that speaks for the site."""
    run = progress_of(log).studied
    entries = log.read(run=run.number, types=(kind,)) if run and run.status == "finished" else ()
    return [entry.event for entry in entries if isinstance(entry.event, kind)]


def with_values(candidate: Candidate, values: Json) -> Candidate:
    """The operator's values take the place of any examples."""
    operation = candidate.operation
    names = [parameter.name for parameter in operation.parameters]
    if unknown := sorted(values.keys() - set(names)):
        raise WebMorphError(f"{candidate.name} has no input {unknown[0]!a}. It has: {', '.join(names) or 'none'}.")
    parameters = tuple(_given(parameter, values) for parameter in operation.parameters)
    return replace(candidate, operation=replace(operation, parameters=parameters))


def _given(parameter: Parameter, values: Mapping[str, object]) -> Parameter:
    if parameter.name not in values:
        return parameter
    value = values[parameter.name]
    several = value if isinstance(value, list) else [value]
    examples = tuple(each if isinstance(each, str) else json.dumps(each) for each in several)
    if not examples or not all(example.isprintable() and example for example in examples):
        raise WebMorphError(f"The value of {parameter.name} must be printable text, or a list of values to try.")
    is_filled = parameter.required and parameter.role != "search"
    return replace(parameter, examples=examples, role="filter" if is_filled else parameter.role)
