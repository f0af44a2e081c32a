"""From proven sources to the steps that repeat them."""

from collections.abc import Iterator

from msgspec.structs import replace

from webmorph.events.browser import Action, Fill, Invoke, Select, Wait
from webmorph.events.extractor import Detail, Tokens
from webmorph.events.model import Lookup, Source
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


def list_route(source: Source, when: str = "") -> Route:
    """The source's parameters must already have the names of the tool's inputs."""
    endpoint, records = source.endpoint, source.records
    url = endpoint.url.replace("{}", f"{{{source.selector.name}}}") if source.selector else endpoint.url
    typed = endpoint.typed_keys
    parameters: tuple[Constant | FromInput | FromStep, ...] = (
        *(Constant(key, value) for key, value in endpoint.constants),
        *(FromInput(p.key, p.name, p.companions) for p in source.parameters if p.key and p.key not in typed),
        *(FromStep(key, "tokens") for key in endpoint.tokens),
    )
    request = Http("page", url, endpoint.method, parameters, endpoint.headers, endpoint.body)
    if endpoint.drawn:
        # After typing, the list from before is still there, so only a fresh page can be waited for by its records.
        actions = tuple(_actions(source)) or (Wait(records.selector, records.nothing.phrases),)
        request = Browse("page", url, parameters=parameters, actions=actions)
    steps: list[Step] = [request, Extract("result", "page", records)]
    if endpoint.tokens:
        steps[:0] = [Http("form", endpoint.token_page), Extract("tokens", "form", Tokens(endpoint.tokens))]
    bindings = (
        Binding(each.name, tuple((option.label, option.value) for option in each.options), each.spelling or "as_is")
        for each in source.parameters
    )
    return Route(tuple(steps), tuple(bindings), when, source.pages, source.follows_next, source.turn)


def _actions(source: Source) -> Iterator[Action]:
    inputs = {parameter.key: parameter.name for parameter in source.parameters}
    for action in source.endpoint.actions:
        if isinstance(action, Invoke):
            yield replace(action, arguments={name: inputs[key] for name, key in action.arguments.items()})
        elif not isinstance(action, Fill | Select):
            yield action
        elif action.input in inputs:
            yield replace(action, input=inputs[action.input])


def lifted_route(lookup: Lookup) -> Route:
    steps: list[Step] = []
    for number, part in enumerate(lookup.reading.parts, start=1):
        request = Http(f"answer_{number}", CallerUrl("url", lookup.accepts, part.url), headers=part.headers)
        steps += [request, Extract(f"part_{number}", request.name, part.data, onto=steps[-1].name if steps else "")]
    return Route(tuple(steps), (Binding("url"),))


def page_route(lookup: Lookup, detail: Detail) -> Route:
    url = CallerUrl("url", lookup.accepts)
    request = Browse("page", url) if lookup.reading.drawn else Http("page", url)
    return Route((request, Extract("result", "page", detail)), (Binding("url"),))
