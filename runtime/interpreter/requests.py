"""From a step and a caller's inputs to a request, which the caller cannot steer anywhere else."""

import json
import re
from typing import Any
from urllib.parse import unquote_plus

from msgspec.structs import replace

from webmorph.events.base import Json, Pairs
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.escaping import transcoded
from webmorph.events.http import Request, Response
from webmorph.events.program import CallerUrl, Constant, FromInput, FromStep, Http, Open, Route, UrlRule
from webmorph.events.urls import authority_of, has_route, origin_of, resolve, segments_of, with_name
from webmorph.events.wire import SEVERAL, fill, overlaid, spell, spread, submission
from webmorph.projections.page.addresses.acting import is_among
from webmorph.projections.page.addresses.templates import fits, key_in, twin_of
from webmorph.projections.page.text.words import plain, shorten


def wire_values(route: Route, arguments: Json) -> dict[str, str]:
    """Each input as the site wants it written."""
    bindings = {binding.input: binding for binding in route.bindings}
    values = {}
    for name, value in arguments.items():
        binding = bindings.get(name)
        if value is False and (binding is None or binding.options):  # A box that is not ticked sends nothing.
            continue
        if binding is None:
            reason = f"The site cannot combine it with `{route.when}`" if route.when else "This route cannot honour it"
            raise CallError(ErrorCode.INPUT_INVALID, f"`{name}` must be left out. {reason}.")
        labels = (each if isinstance(each, str) else json.dumps(each) for each in _several(value))
        options = {known.casefold(): wire for known, wire in binding.options}
        values[name] = SEVERAL.join(options.get(each.casefold(), spell(each, binding.spelling)) for each in labels)
    return values


def _several(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def request_for(step: Http, values: dict[str, str], results: dict[str, Any], turn: Pairs = ()) -> Request:
    """`turn` asks for a later page."""
    if isinstance(step.url, CallerUrl):
        return Request(_twin_of(caller_url(step, values), step.url), headers=step.headers, credential=step.credential)
    url = step.url
    for name in _placed(step, values):
        url = _filled(url, name, values[name].replace(SEVERAL, ","))
    constants = tuple((each.key, each.value) for each in step.parameters if isinstance(each, Constant))
    given: dict[str, FromInput] = {}
    for each in step.parameters:
        if isinstance(each, FromInput) and each.input in values:
            if (rival := given.setdefault(each.key, each)) is not each:
                message = f"The site cannot combine `{each.input}` with `{rival.input}`. Give one."
                raise CallError(ErrorCode.INPUT_INVALID, message)
            constants = overlaid(constants, each.companions)
    earlier = {
        key: value
        for each in step.parameters
        if isinstance(each, FromStep)
        for key, value in results[each.step].items()
        if each.key in (key, "")
    }
    chosen = [pair for key, each in given.items() for pair in spread(key, values[each.input], each.delimiter)]
    blank = Request(url, step.method, headers=step.headers, body=step.body, credential=step.credential)
    request = submission(blank, overlaid(constants, (*chosen, *earlier.items(), *turn)), step.encodings)
    return replace(request, tokens=tuple(earlier))


def _twin_of(url: str, wanted: CallerUrl) -> str:
    for name in [key_in(url, wanted.accepts) or "", *segments_of(url)]:
        if re.search(r"\{\d*\}", wanted.becomes.partition("?")[0]):
            _check_segment("url", name)
    return twin_of(url, wanted.accepts, wanted.becomes)


def _filled(template: str, name: str, value: str) -> str:
    if "?" not in template.partition(f"{{{name}}}")[0]:
        _check_segment(name, value)
    return fill(template, name, value)


def _check_segment(name: str, value: str) -> None:
    """An escaped slash or a dot segment is a way out of the folder on some servers."""
    if not value.partition(";")[0].strip(".") or {"/", "\\"} & set(value):
        raise CallError(ErrorCode.INPUT_INVALID, f"`{name}` must be a name, and no path. Try one of its examples.")


def _placed(step: Http, values: dict[str, str]) -> list[str]:
    """The inputs that are part of the URL itself."""
    return [name for name in values if isinstance(step.url, str) and f"{{{name}}}" in step.url]


def placed_values(step: Http, values: dict[str, str]) -> list[str]:
    return [values[name] for name in _placed(step, values)]


def sent_inputs(step: Http, values: dict[str, str]) -> dict[str, str]:
    """The values of the inputs that are parameters, by key."""
    sent = (each for each in step.parameters if isinstance(each, FromInput) and each.input in values)
    return {each.key: transcoded(values[each.input], dict(step.encodings).get(each.key, "utf-8")) for each in sent}


def caller_url(step: Http, values: dict[str, str]) -> str:
    """The URL that the caller gave, if it is one that the step takes."""
    wanted = step.url
    assert isinstance(wanted, CallerUrl), "a detail's requests are made from its `url`"
    given = values[wanted.input]
    templates = wanted.accepts.templates
    if isinstance(step, Open):
        return _any_url(given, step, [origin_of(each) for each in templates])
    url = resolve(given, origin_of(templates[0]) if given.startswith("/") else None)
    if url and has_route(templates[0]) and not has_route(url) and has_route(given):
        url = with_name(url, given.partition("#")[2])
    if url is None:
        message = f"`{wanted.input}` must be a URL like {templates[0]}. Pass an item's `url` as it was given."
        raise CallError(ErrorCode.INPUT_INVALID, message)
    if "@" in url.split("/")[2] or not fits(url, wanted.accepts):
        message = f"This tool reads only pages like {' or '.join(templates[:3])}, and {shorten(url, 200)} is not one."
        raise CallError(ErrorCode.OUT_OF_SCOPE, f"{message} Pass an item's `url` as it was given.")
    return url


def _any_url(given: str, step: Open, origins: list[str]) -> str:
    """The policy judges it too, as it does every request."""
    url = resolve(given, origins[0] if given.startswith("/") else None)
    if url is None:
        raise CallError(ErrorCode.INPUT_INVALID, f"`url` must start with {origins[0]}/ or be a path such as /about.")
    if "@" in url.split("/")[2] or authority_of(url) not in map(authority_of, origins):
        message = f"This tool reads only pages on {' or '.join(origins)}, and {shorten(url, 200)} is not one."
        raise CallError(ErrorCode.OUT_OF_SCOPE, message)
    if is_among(url, step.avoids):
        message = f"The site uses addresses like {shorten(url, 200)} to change something, and WebMorph only reads."
        raise CallError(ErrorCode.PERMISSION_DENIED, f"{message} Open it in a browser if you mean to.")
    return url


def misdirection(step: Http, route: Route, values: dict[str, str], response: Response) -> CallError | None:
    """Sites send a visitor who asks for what is not there to some other page, which must not pass for the answer."""
    if isinstance(step, Open):
        return None  # Any page will do, and its extractor knows the ones that stand for "not found".
    rule = step.url.accepts if isinstance(step.url, CallerUrl) else route.pages
    if isinstance(step.url, CallerUrl) and step.url.becomes:
        twin = _twin_of(caller_url(step, values), step.url)
        rule = UrlRule((twin,) if "{page}" in step.url.becomes else (re.sub(r"\{\d+\}", "{}", step.url.becomes),))
    if not response.redirects or step.method == "POST" or rule is None or fits(response.url, rule):
        return None
    arrival = plain(unquote_plus(response.url))
    if isinstance(step.url, str) and any(plain(value) in arrival for value in values.values()):
        return None
    if isinstance(step.url, CallerUrl) or _placed(step, values):
        message = f"The site has no such page, and sent us to {response.url} instead. Check what you gave."
        return CallError(ErrorCode.NOT_FOUND, message)
    return CallError(
        ErrorCode.SITE_CHANGED,
        f"The site sent us to {response.url}, which is not this list. The site has changed.",
    )
