"""The inputs of a tool, as typed on the command line."""

import json
from argparse import Namespace

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode


def json_input(options: Namespace) -> Json:
    try:
        arguments = json.loads(options.input.removeprefix("\ufeff")) if options.input is not None else {}
    except RecursionError as error:
        raise CallError(ErrorCode.INPUT_INVALID, "--input is nested too deeply. Give one flat object.") from error
    except ValueError as error:
        raise CallError(
            ErrorCode.INPUT_INVALID, f"--input is not JSON ({error}). Mend it, or give each input as in query=boots."
        ) from error
    if not isinstance(arguments, dict):
        raise CallError(ErrorCode.INPUT_INVALID, '--input must be an object, such as {"query": "boots"}.')
    return arguments


def all_inputs(options: Namespace) -> Json:
    arguments = json_input(options)
    for word in options.words:
        name, equals, value = word.partition("=")
        if not equals:
            raise CallError(ErrorCode.INPUT_INVALID, f"{word!r} is not key=value. Give each input as in query=boots.")
        arguments[name] = value
    return arguments
