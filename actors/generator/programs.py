"""From proven sources to the steps that repeat them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from webmorph.events.browser import Action, Fill, Invoke, Select, Wait
from webmorph.events.extractor import Detail, Tokens
from webmorph.events.model import Endpoint, Getter, Lookup, Parameter, Source
from webmorph.events.program import (
    Binding,
    Browse,
    CallerUrl,
    Constant,
    Extract,
    FromInput,
    FromStep,
    Http,
    Route,
    Step,
)
from webmorph.events.wire import is_place


def list_route(source: Source, when: str = "") -> Route:
    """The source's parameters must already have the names of the tool's inputs."""
    endpoint, records = source.endpoint, source.records
    request = _request(endpoint, source.parameters)
    if isinstance(request, Browse) and not request.actions:
        # After typing, the list from before is still there, so only a fresh page can be waited for by its records.
        request = replace(request, actions=(Wait(records.selector, records.nothing.phrases),))
    steps: list[Step] = [request, Extract("result", "page", records)]
    if endpoint.tokens:
        tokens = Tokens(endpoint.tokens, source.query.key if source.query else "")
        steps[:0] = [Http("form", endpoint.token_page), Extract("tokens", "form", tokens)]
    route = Route(tuple(steps), _bindings(source.parameters), when, source.pages, source.follows_next, source.turn)
    return route if endpoint.drawn else replace(route, resuming=source.resuming, things=source.things)


def getter_route(getter: Getter) -> Route:
    steps = (_request(getter.endpoint, getter.parameters), Extract("result", "page", getter.data))
    return Route(steps, _bindings(getter.parameters))


def _request(endpoint: Endpoint, inputs: Sequence[Parameter]) -> Http:
    places = {each.key or "{}": f"{{{each.name}}}" for each in inputs if not each.key or is_place(each.key)}
    url = re.sub(r"\{\w*\}", lambda place: places.get(place[0], place[0]), endpoint.url)
    sent = (each for each in inputs if each.key and each.key not in {*places, *endpoint.typed_keys})
    parameters: tuple[Constant | FromInput | FromStep, ...] = (
        *(Constant(key, value) for key, value in endpoint.constants),
        *(FromInput(each.key, each.name, each.companions, each.delimiter) for each in sent),
        *(FromStep(key, "tokens") for key in endpoint.tokens),
    )
    if endpoint.drawn:
        actions = tuple(renamed_actions(endpoint.actions, {each.key: each.name for each in inputs}))
        return Browse("page", url, parameters=parameters, actions=actions)
    request = Http("page", url, endpoint.method, parameters, endpoint.headers, endpoint.body, endpoint.credential)
    return replace(request, encodings=endpoint.encodings)


def _bindings(inputs: Sequence[Parameter]) -> tuple[Binding, ...]:
    return tuple(
        Binding(each.name, tuple((option.label, option.value) for option in each.options), each.spelling or "as_is")
        for each in inputs
    )


def renamed_actions(actions: Sequence[Action], inputs: Mapping[str, str]) -> Iterator[Action]:
    """With their inputs under the new names, less the steps whose input has none."""
    for action in actions:
        if isinstance(action, Invoke):
            # One that is no input keeps its key, by which a cursor can set it.
            yield replace(action, arguments={name: inputs.get(key, key) for name, key in action.arguments.items()})
        elif not (isinstance(action, Fill | Select) and action.input):
            yield action
        elif action.input in inputs:
            yield replace(action, input=inputs[action.input])


def lifted_route(lookup: Lookup) -> Route:
    steps: list[Step] = []
    for number, part in enumerate(lookup.reading.parts, start=1):
        url = CallerUrl("url", lookup.accepts, part.url)
        request = Http(f"answer_{number}", url, headers=part.headers, credential=part.credential)
        steps += [request, Extract(f"part_{number}", request.name, part.data, onto=steps[-1].name if steps else "")]
    return Route(tuple(steps), (Binding("url"),))


def page_route(lookup: Lookup, detail: Detail) -> Route:
    url = CallerUrl("url", lookup.accepts)
    request = Browse("page", url) if lookup.reading.drawn else Http("page", url)
    if lookup.reading.tab is None:
        return Route((request, Extract("result", "page", detail)), (Binding("url"),))
    becomes, text = lookup.reading.tab
    tab = (Http("tab", replace(url, becomes=becomes)), Extract("text", "tab", text, optional=True))
    return Route((*tab, request, Extract("result", "page", detail, onto="text")), (Binding("url"),))
