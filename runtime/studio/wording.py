"""A tool's program in plain words."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import assert_never

import msgspec

from webmorph.events import browser
from webmorph.events.extractor import AnyPage, Data, Detail, Extractor, Field, FirstHit, Outcome, Records, Tokens
from webmorph.events.program import Browse, CallerUrl, Constant, Extract, FromInput, FromStep, Http, Open, Route
from webmorph.events.tool import Tool
from webmorph.projections.registry import Registry
from webmorph.projections.standing import steps_of, tool_of

_SYNTAXES = {"html": "the page", "json": "the JSON", "feed": "the feed", "llms": "llms.txt", "embedded": "its data"}


class Sentence(msgspec.Struct, frozen=True):
    """The words are ours, with `{}` for each value. So nothing of a site's can pass for them."""

    depth: int
    words: str
    values: tuple[str, ...]


def _say(depth: int, words: str, *values: object) -> Sentence:
    return Sentence(depth, words, tuple(map(str, values)))


def program_of(tool: Tool, registry: Registry) -> list[Sentence]:
    return list(_program(tool, registry))


def side_by_side(before: Sequence[Sentence], after: Sequence[Sentence]) -> list[tuple[Sentence | None, ...]]:
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [pair for _, a, b, c, d in blocks for pair in zip_longest(before[a:b], after[c:d])]


def _program(tool: Tool, registry: Registry) -> Iterator[Sentence]:
    program = tool.program
    for step in steps_of(tool):
        yield _say(1, "Call {}, and name its result {}", tool_of(step, registry).name, step.name)
        if step.loop:
            yield _say(2, "once for each of the first {} of {}", step.loop.limit, step.loop.over)
        yield from (_say(2, "with {} set to {}", name, term) for name, term in step.arguments)
    for route in program.routes:
        if len(program.routes) > 1:
            yield _say(0, "When {} is given", route.when) if route.when else _say(0, "By default")
        yield from _route(route)
    if program.translations:
        yield _say(0, "It does likewise in {}", ", ".join(each.language for each in program.translations))
    if program.lost:
        yield _say(0, "The site no longer shows {}, so that is null", ", ".join(program.lost))


def _route(route: Route) -> Iterator[Sentence]:
    for step in route.steps:
        yield from _extraction(step.extractor) if isinstance(step, Extract) else _request(step)
    if route.turn:
        yield _say(1, "For more records")
        yield from _action(route.turn.action)


def _request(step: Http) -> Iterator[Sentence]:
    verb = "Open in a browser" if isinstance(step, Browse) else "Post to" if step.method == "POST" else "Request"
    if isinstance(step.url, CallerUrl):
        yield _say(1, verb + " the address in {}", step.url.input)
        yield _say(2, "which must be like {}", " or ".join(step.url.accepts.templates))
        yield from [_say(2, "turned into {}", step.url.becomes)] if step.url.becomes else []
    else:
        yield _say(1, verb + " {}", step.url)
    for parameter in step.parameters:
        match parameter:
            case Constant(key=key, value=value):
                yield _say(2, "with {} set to {}", key, value or '""')
            case FromInput(key=key, input=name):
                yield _say(2, "with {} from the input {}", key, name)
            case FromStep(key=key, step=name):
                yield _say(2, "with {} from the step {}", key or "all", name)
    if step.body:
        yield _say(2, "with the body {}", step.body)
    if step.credential:
        yield _say(2, "with the credential {}", step.credential)
    if isinstance(step, Open):
        yield _say(2, "in a browser, if only scripts draw it")
    for action in step.actions if isinstance(step, Browse) else ():
        yield from _action(action)


def _action(action: browser.Action) -> Iterator[Sentence]:
    match action:
        case browser.Fill(target=target) | browser.Select(target=target):
            value = "the input {}" if action.input else "{}"
            yield _say(2, "set {} to " + value, _control(target), action.input or action.value)
        case browser.Click(target=target) | browser.Follow(target=target):
            yield _say(2, "click {}", _control(target))
        case browser.Press(target=target, key=key):
            yield _say(2, "press {} in {}", key, _control(target))
        case browser.Commit(target=target, fields=fields, destination=destination):
            yield from (sentence for each in fields for sentence in _action(each))
            yield _say(2, "once a person has confirmed, send it with {}", _control(target))
            yield from [_say(2, "only if it still goes to {}", destination)] if destination else []
        case browser.Navigate(url=url):
            yield _say(2, "go to {}", url)
        case browser.Invoke(tool=name):
            yield _say(2, "call the page's own tool {}", name)
        case browser.Wait(selector=selector):
            yield _say(2, "wait for {}", selector)
        case browser.Scroll():
            yield _say(2, "scroll to the end")
        case browser.OnlyRead():
            yield _say(2, "from here on, let the page only read")
        case _:  # A person approves an action by these words, so they may leave out no step.
            assert_never(action)


def _control(target: browser.Target) -> str:
    return target.fingerprint.name or target.fingerprint.role or target.fingerprint.tag


def _extraction(extractor: Extractor) -> Iterator[Sentence]:
    match extractor:
        case Records(selector=selector, fields=fields, syntax=syntax, turning=turning, nothing=nothing):
            yield _say(1, "Read an item from each {} of " + _SYNTAXES[syntax], selector or "element")
            yield from map(_field, fields)
            if turning:
                yield _say(2, "later pages are asked for by {}", turning.key or turning.by)
            yield from (_say(2, "the list is empty if the site says {}", each) for each in nothing.phrases)
        case Detail(fields=fields, content=content, omit=omit):
            yield _say(1, "Read one thing from the page")
            yield from map(_field, fields)
            yield from [_say(2, "{} is the text of {}", "content", content)] if content else []
            yield from [_say(2, "leaving out {}", ", ".join(omit))] if omit else []
        case Data(fields=fields, content=content):
            yield _say(1, "Read one thing from the answer")
            yield from map(_field, fields)
            yield from [] if content is None else [_say(2, "{} is the text of {}", "content", content or "all")]
        case FirstHit(records=records):
            yield _say(1, "Take the address of the first {}", records.selector)
        case Tokens(names=names):
            yield _say(1, "Keep the form's hidden {}, to send back", ", ".join(filter(None, names)) or "token")
        case AnyPage():
            yield _say(1, "Read all of the page as Markdown")
        case Outcome():
            yield _say(1, "Report what the page then shows")
        case _:
            assert_never(extractor)


def _field(field: Field) -> Sentence:
    kind = f"each {field.type}" if field.many else f"the {field.type}"
    if field.of_file:
        return _say(2, "{} is that of the file", field.name)
    if field.label:
        return _say(2, "{} is " + kind + " labelled {}", field.name, field.label)
    words, values = ("in {}", [field.selector]) if field.selector else ("in the item itself", [])
    if field.attribute:
        words, values = "in the {} of " + words.removeprefix("in "), [field.attribute, *values]
    return _say(2, f"{{}} is {kind} {words}" + " of the page's data" * field.embedded, field.name, *values)
