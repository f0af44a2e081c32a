"""Choosing the routes of the language that a call asks for, or that its URL or cursor is in."""

from webmorph.events.base import Json
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.program import CallerUrl, Http, Program, Route, Translation
from webmorph.events.urls import origin_of, resolve
from webmorph.projections.page.addresses.templates import fits
from webmorph.runtime.interpreter.cursors import Cursor


def in_language(program: Program, arguments: Json, cursor: Cursor) -> tuple[Program, Json]:
    """The program in one language, and the arguments that are left for its routes."""
    asked = arguments.get(program.language_input)
    rest = {name: value for name, value in arguments.items() if name != program.language_input}
    implied = [each for each in program.translations if any(_owns(route, rest, cursor) for route in each.routes)]
    chosen = [each for each in program.translations if each.language == asked] if asked else implied[:1]
    if implied and not any(each in implied for each in chosen):
        raise CallError(ErrorCode.INPUT_INVALID, "That cursor is from a call in another language. Leave it out.")
    if not chosen:
        return program, rest
    _check_inputs(chosen[0], rest)
    return Program(chosen[0].routes), rest


def _owns(route: Route, arguments: Json, cursor: Cursor) -> bool:
    first = route.steps[0]
    if isinstance(first, Http) and isinstance(first.url, CallerUrl):
        url = resolve(arguments[first.url.input], origin_of(first.url.accepts.templates[0]))
        return url is not None and fits(url, first.url.accepts)
    return bool(cursor.target and cursor.url_in(route))


def _check_inputs(translation: Translation, arguments: Json) -> None:
    honoured = {binding.input for route in translation.routes for binding in route.bindings}
    if others := sorted(name for name, value in arguments.items() if name not in honoured and value is not False):
        message = f"The site does not take `{others[0]}` in the language {translation.language}. Leave one of them out."
        raise CallError(ErrorCode.INPUT_INVALID, message)
