"""The ways to where a demonstration ended, and its inputs as the parameters of each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webmorph.actors.prober.experiments.options import MOST_OPTIONS, distinct_labels
from webmorph.actors.prober.experiments.traffic import endpoint_of, key_of
from webmorph.actors.prober.teaching.lesson import Lesson, value_of
from webmorph.events.api import Operation
from webmorph.events.base import Pairs
from webmorph.events.http import REDACTED, Request
from webmorph.events.model import Endpoint, Parameter, Role
from webmorph.events.outline import Option
from webmorph.events.teaching import QUERY, Move
from webmorph.events.urls import has_route, query_of, without_keys
from webmorph.projections.page.addresses.parameters import turns_pages
from webmorph.projections.page.addresses.templates import with_opening
from webmorph.projections.page.data.answers import values_in
from webmorph.projections.page.outline import outline_of


class Way(NamedTuple):
    endpoint: Endpoint
    keys: Mapping[str, str]  # By input.

    def values(self, lesson: Lesson) -> Pairs:
        """Those that were shown."""
        return tuple((self.keys[move.input], value_of(move)) for move in lesson.inputs)

    def operation(self, lesson: Lesson, words: Sequence[str], is_list: bool) -> Operation:
        """`words` are more to search for."""
        searches = is_list and QUERY in self.keys
        parameters = (_parameter(move, self.keys[move.input], words, searches) for move in lesson.inputs)
        return Operation(lesson.shown.name, "observed", self.endpoint, tuple(parameters))


def by_request(request: Request, lesson: Lesson) -> Way | None:
    """None unless the request carries every input."""
    url, keys = request.url, dict[str, str]()
    for move in lesson.inputs:
        value, own = value_of(move), move.given.key if move.given else ""
        key = own if (own, value) in values_in(request) else key_of(request, value)
        if key == "" or (key is None and has_route(url)):
            opened = with_opening(url, value)
            url, key = (opened.replace("{}", f"{{{move.input}}}"), f"{{{move.input}}}") if opened else (url, None)
        if key is None or key in keys.values():
            return None
        keys[move.input] = key
    endpoint = endpoint_of(replace(request, url=without_keys(url, keys.values())))
    constants = tuple(pair for pair in endpoint.constants if pair[0] not in keys.values())
    return Way(replace(endpoint, constants=constants), keys)


def by_address(lesson: Lesson) -> Way | None:
    """The last page's own, if that says all that the steps did. Of a list, it is the first page."""
    url = lesson.arrival
    passing = [key for key, value in query_of(url) if value == REDACTED or (turns_pages(key) and value.isdecimal())]
    return by_request(Request(without_keys(url, passing)), lesson)


async def by_posted_form(lesson: Lesson) -> Way | None:
    keys = {move.input: move.given.key for move in lesson.inputs if move.given}
    page = lesson.scenes[lesson.moves.index(lesson.inputs[0])].page if keys else None
    forms = (await lesson.lab.ports.read(outline_of, page)).forms if page else ()
    form = next((f for f in forms if f.method == "POST" and {c.name for c in f.controls} >= {*keys.values()}), None)
    if page is None or form is None:
        return None
    tokens = tuple(each.name for each in form.controls if each.secret and each.type == "hidden")
    fixed = tuple((m.given.key, value_of(m)) for m in lesson.moves if m.given and m.given.key and not m.input)
    constants = {key: value for key, value in (*form.defaults, *fixed) if key not in keys.values()}
    endpoint = Endpoint(form.action, "POST", tuple(constants.items()), tokens, page.response.url * bool(tokens))
    return Way(endpoint, keys)


def in_browser(lesson: Lesson) -> Iterator[Way]:
    if address := by_address(lesson):
        yield address._replace(endpoint=replace(address.endpoint, drawn=True))
    steps = Way(lesson.in_browser(), {move.input: move.input for move in lesson.inputs})
    if steps.endpoint.actions:
        yield steps


def _parameter(move: Move, key: str, words: Sequence[str], searches: bool) -> Parameter:
    """Beside a search's words a choice is optional, as a box always is. An experiment then tells what it does."""
    assert move.given, "only a field is an input"
    field, value = move.given.field, value_of(move)
    if field.is_lone_box:
        return Parameter(field.name, key, type="boolean", options=(Option(value, "true"),), examples=("true",))
    if offered := [Option(each.value, each.label or each.value) for each in field.options if each.value]:
        offered.sort(key=lambda each: each.value != value)
        options = distinct_labels(offered[:MOST_OPTIONS])
        examples = tuple(each.label for each in options[:4])
        role: Role = "nothing" if searches else "filter"
        return Parameter(field.name, key, role, options=options, examples=examples, required=not searches)
    is_query = field.name == QUERY
    return Parameter(
        name=field.name,
        key=key,
        role="search" if is_query and searches else "filter",
        type=field.type if field.type in ("number", "date") and not is_query else "string",
        spelling="as_is",
        examples=tuple(dict.fromkeys(filter(None, [value, move.given.other, *(words if is_query else ())]))),
        description="" if is_query else str(move.given.schema.get("description", "")),
        required=True,
    )
