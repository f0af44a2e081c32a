"""Tries to meet a site's needs through its MCP tools, knowing only their names and schemas.

It guesses as an impatient agent would: likely tools and inputs first, and only so many tries.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice, product

from kit.answers import LINK, Record, about, leaves, outside_lists, records
from kit.catalog import Item, plain
from kit.client import Answer, Client, Json
from kit.needs import Need

TRIES = 30
PAGES = 30
QUERY = re.compile(r"^(q|s|term|text)$|query|search|keyword", re.I)
PAGING = re.compile(r"page|cursor|next|after|offset|start|continu", re.I)
SIZE = re.compile(r"limit|size|per_?page|count|max", re.I)
COUNTED = re.compile(r"^(?!.*(cursor|token)).*(page|offset|start)", re.I)
NUMBER = re.compile(r"id$|index|number", re.I)
FORMER = re.compile(r"(^|_)(old|was|regular|original)(_|$)", re.I)
Call = tuple[str, dict[str, Json]]


class Judge:
    def __init__(self, client: Client, tools: Sequence[Json], items: Sequence[Item]) -> None:
        self._client, self._items = client, items
        self._tools = sorted(tools, key=lambda tool: tool["name"].endswith("_browser"))
        self._asked: dict[str, Answer] = {}
        self._filters: list[Call] = []

    def meet(self, need: Need) -> Answer | None:
        """The call that meets the need. Ask for `detail` and `field` last: they start from earlier answers."""
        return getattr(self, f"_{need.kind}")(need)

    def nothing(self, search: Answer) -> Answer | None:
        """A search that finds nothing is an empty list: no error, and no page furniture."""
        word = next(name for name, value in search.arguments.items() if any(value == i.noun for i in self._items))
        answer = self._call(search.tool, {**search.arguments, word: "zqxjvkwpy"})
        place = next(record.path for record in self._records(search) if record.item)
        return answer if answer.ok and not any(r.item or r.path == place for r in self._records(answer)) else None

    def dead(self) -> list[str]:
        """The tools that fail when called with their own examples."""
        calls = {tool["name"]: _call(tool, {}) for tool in self._tools}
        return [name for name, call in calls.items() if not (call and self._call(*call).ok)]

    def _search(self, need: Need) -> Answer | None:
        slots = [(tool, name) for tool, name, schema in self._slots() if _takes_text(schema)]
        slots.sort(key=lambda slot: (not QUERY.search(slot[1]), "search" not in slot[0]["name"].lower()))
        for answer in self._try(_call(tool, {name: need.values[0]}) for tool, name in slots):
            found = self._records(answer)
            place = next((record.path for record in found if record.item), None)
            strays = sum(record.path == place and not record.item for record in found)
            if self._found(answer) == set(need.items) and strays <= 2 * len(need.items):
                return answer
        return None

    def _listing(self, need: Need) -> Answer | None:
        enough = min(5, len(need.items))
        return next((a for a in self._try(self._lists()) if len(self._found(a) & set(need.items)) >= enough), None)

    def _filter(self, need: Need) -> Answer | None:
        spellings = {plain(str(value)) for value in need.values}
        lists = list(self._try(self._lists()))
        listers = {answer.tool for answer in self._asked.values() if answer.ok and self._found(answer)}
        rows = [record.fields for answer in lists for record in self._records(answer) if not record.item]
        links = _links(pair for row in rows if holds(row, need.values[0]) for pair in outside_lists(row))
        hint = re.compile(f"{need.label}|categor|tag|label|section|component|forum|namespace|topic", re.I)
        guesses = []
        for tool, name, schema in self._slots():
            searches = QUERY.search(name) and name != need.label  # a tracker may call its categories keywords
            if PAGING.search(name) or SIZE.search(name) or (searches and "search=" not in need.proof):
                continue  # a search for the category's name is no filter, unless the site itself filters so
            one = schema.get("items", schema)
            options = [value for value in one.get("enum", []) if plain(str(value)) in spellings]
            rank = (not options, tool["name"] not in listers, not hint.search(name), not hint.search(tool["name"]))
            for value in options if "enum" in one else [*links[:2] * (_kind(name, one) == "link"), *need.values]:
                guesses.append((rank, name, schema, _call(tool, {name: _fit(value, schema)})))
        guesses.sort(key=lambda guess: guess[0])
        for answer in self._try(call for *_, call in guesses):
            found, call = self._found(answer), (answer.tool, answer.arguments)
            right = len(found) >= min(5, len(need.items)) and found <= set(need.items)
            if right and self._heeds(answer, *next(guess[1:3] for guess in guesses if guess[3] == call)):
                self._filters.append(call)
                return answer
        return None

    def _heeds(self, answer: Answer, name: str, schema: Json) -> bool:
        """Another value must give other items; else the tool is stuck on a category that it once saw."""
        offers = [_fit(value, schema) for value in [*schema.get("items", schema).get("enum", []), 999_999]]
        calls = [(answer.tool, {**answer.arguments, name: v}) for v in offers if v != answer.arguments[name]]
        return any(self._found(self._call(*call)) != self._found(answer) for call in calls[:2])

    def _paging(self, need: Need) -> Answer | None:
        for first in self._try([*self._filters, *self._lists()]):
            if not self._found(first):
                continue
            names = _properties(next(tool for tool in self._tools if tool["name"] == first.tool))
            for name in (name for name in names if PAGING.search(name) and not SIZE.search(name)):
                if self._turn(first, name, names[name]) == set(need.items):
                    return first
            if self._found(first) == set(need.items):
                return first
        return None

    def _turn(self, answer: Answer, name: str, schema: Json) -> set[Item]:
        seen, rows = self._found(answer), 0
        for page in range(2, PAGES):
            rows += len(self._found(answer))
            guesses = [v for key, v in outside_lists(answer.data) if re.search("next|cursor", key, re.I)]
            if COUNTED.search(name):
                guesses.append(rows if re.search("offset|start", name, re.I) else page)
            values = [_fit(guess, schema) for guess in guesses if guess and guess is not True]
            calls = [(answer.tool, {**answer.arguments, name: value}) for value in values if value is not None]
            following = next((a for a in self._try(calls) if self._found(a) - seen), None)
            if following is None:
                break
            answer = following
            seen |= self._found(answer)
        return seen

    def _detail(self, need: Need) -> Answer | None:
        item = need.items[0]
        in_lists = (answer for answer, record in self._known(item) if item.serial in json.dumps(record.fields))
        return next(chain(self._own(item), in_lists), None)

    def _field(self, need: Need) -> Answer | None:
        item = need.items[0]
        listed = [(answer, record.fields) for answer, record in self._known(item)]
        places = chain(listed, ((answer, about(answer.data, item, self._items)) for answer in self._own(item)))
        return next((a for a, data in places if any(holds(data, value) for value in need.values)), None)

    def _own(self, item: Item) -> Iterator[Answer]:
        """The answers to hand-offs that hold the item's serial and no other."""
        answers = self._try(self._lookups(item))
        return (a for a in answers if set(re.findall(r"QX\d{5}Z", json.dumps(a.data))) == {item.serial})

    def _lookups(self, item: Item) -> list[Call | None]:
        """Hand-offs from the item's record: fields to inputs of the same name, then of the same kind, then to any."""
        known = [record.fields for _, record in self._known(item)]
        fields = [(key, v) for row in known for key, v in row.items() if isinstance(v, str | int)] + [*leaves(known)]
        by_name = dict(reversed(fields))
        numbers = [*dict.fromkeys(value for key, value in fields if NUMBER.search(key))]
        handles = {"link": _links(fields)[:3], "number": numbers[:2], "name": [item.title, item.slug]}
        guesses = []
        for tool in (tool for tool in self._tools if not any(map(QUERY.search, _required(tool)))):
            inputs = {name: s for name, s in _properties(tool).items() if name in _required(tool) and "enum" not in s}
            shared = {name: v for name in inputs if name in by_name and (v := _fit(by_name[name], inputs[name]))}
            if (call := _call(tool, shared)) != _call(tool, {}):
                guesses.append(((), call))
            for name, kind in product(inputs, handles):
                for place, value in enumerate(handles[kind]):
                    rank = (kind != _kind(name, inputs[name]), kind == "name" and len(inputs) > 1, place)
                    guesses.append((rank, _call(tool, {**shared, name: _fit(value, inputs[name])})))
        return [call for _, call in sorted(guesses, key=lambda guess: guess[0])]

    def _known(self, item: Item) -> list[tuple[Answer, Record]]:
        return [(a, r) for a in list(self._asked.values()) if a.ok for r in self._records(a) if r.item == item]

    def _lists(self) -> list[Call | None]:
        tools = [tool for tool in self._tools if not any(map(QUERY.search, _required(tool)))]
        return [_call(tool, {}) for tool in sorted(tools, key=lambda tool: len(_required(tool)))]

    def _slots(self) -> Iterator[tuple[Json, str, Json]]:
        return ((tool, name, schema) for tool in self._tools for name, schema in _properties(tool).items())

    def _try(self, calls: Iterable[Call | None]) -> Iterator[Answer]:
        distinct = {json.dumps(call, sort_keys=True): call for call in calls if call}
        answers = (self._call(*call) for call in islice(distinct.values(), TRIES))
        return (answer for answer in answers if answer.ok)

    def _call(self, tool: str, arguments: dict[str, Json]) -> Answer:
        key = json.dumps([tool, arguments], sort_keys=True)
        if key not in self._asked:
            self._asked[key] = self._client.call(tool, arguments)
        return self._asked[key]

    def _records(self, answer: Answer) -> list[Record]:
        return list(records(answer.data, self._items))

    def _found(self, answer: Answer) -> set[Item]:
        return {record.item for record in self._records(answer) if record.item}


def _properties(tool: Json) -> dict[str, Json]:
    """Each input's schema; one that may also be null counts as its other kind."""
    schemas = tool["inputSchema"].get("properties", {})
    return {name: {**schema, **schema.get("anyOf", [{}])[0]} for name, schema in schemas.items()}


def _required(tool: Json) -> list[str]:
    return tool["inputSchema"].get("required", [])


def _call(tool: Json, given: dict[str, Json]) -> Call | None:
    """The call with its other required inputs taken from the schema's defaults, examples or enums."""
    arguments = dict(given)
    for name in _required(tool):
        schema = _properties(tool).get(name, {})
        offers = [schema.get("default"), *schema.get("examples", []), *schema.get("enum", [])]
        arguments.setdefault(name, next((value for value in offers if value is not None), None))
    return None if None in arguments.values() else (tool["name"], arguments)


def _kind(name: str, schema: Json) -> str:
    example = str([*schema.get("examples", []), ""][0])
    if LINK.match(example) or re.search("url|link|href", name, re.I):
        return "link"
    return "number" if example.isdigit() or NUMBER.search(name) or not _takes_text(schema) else "name"


def _links(fields: Iterable[tuple[str, Json]]) -> list[str]:
    """The addresses among the fields, those called `url` first."""
    ranked = sorted(fields, key=lambda pair: pair[0] != "url")
    return [*dict.fromkeys(value for _, value in ranked if isinstance(value, str) and LINK.match(value))]


def _takes_text(schema: Json) -> bool:
    return "enum" not in schema and "string" in schema.get("type", "string")


def _fit(value: Json, schema: Json) -> Json:
    kind = schema.get("type", "string")
    if "array" in kind:
        return None if (one := _fit(value, schema.get("items", {}))) is None else [one]
    if "string" in kind:
        return str(value)
    return int(value) if ("integer" in kind or "number" in kind) and str(value).isdigit() else None


def holds(data: Json, wanted: str | float | date) -> bool:
    return any(_equal(value, wanted) for key, value in leaves(data) if not FORMER.search(key))


def _equal(value: Json, wanted: str | float | date) -> bool:
    if isinstance(wanted, date):
        return isinstance(value, str) and value.startswith(wanted.isoformat())
    if isinstance(wanted, str):
        return isinstance(value, str) and plain(value) == plain(wanted)
    return isinstance(value, int | float) and abs(value - wanted) < 0.005
