"""From the columns of JSON objects to a few flat, named and typed fields."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec.structs import replace

from webmorph.events.extractor import Field, FieldType
from webmorph.events.http import REDACTED
from webmorph.projections.page.data.json_pointers import ABSENT, at, leaves_of
from webmorph.projections.page.data.strings import with_notation
from webmorph.projections.page.fields import STAND_INS
from webmorph.projections.page.text.dates import read_date
from webmorph.projections.page.text.decoding import is_encodable
from webmorph.projections.page.text.words import free_name, identifier, plain, vocabulary, words_of

Columns: TypeAlias = Mapping[str, list[Any]]  # By pointer, each object's value or `ABSENT`.

NAME_KEYS = ("title", "name", "headline", "subject", "label", "display_name", "full_name", "login", "username")
TEXT_KEYS = ("rendered", "text", "value")  # An object with one of these may be no more than its wrapping.
_PLAIN_FIELDS = 10  # A record with more can spare those that never vary.
_NOISE_WORDS = vocabulary(
    """avatar avatars checksum etag gravatar guid hash icon integrity links permission permissions sha shasum typename
    uuid"""
)
_WRAPPERS = vocabulary("attributes data document fields item node properties source")
_PICTURE_WORDS = vocabulary("cover image photo picture poster thumbnail")
_TIME_WORDS = vocabulary("at created date modified published time timestamp updated")
_STATES = vocabulary("availability currency state status")
_OPAQUE = re.compile(rf"data:.*|[0-9a-f-]{{24,}}|{REDACTED}", re.S)
_RELATED_ID = re.compile(r"/relationships/([^/]+)/data(/\*)?/id")  # JSON:API
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ][\d:.]+ ?(Z|[+-][\d:]+)?)?")


def columns_in(objects: Sequence[Any]) -> Columns:
    """The values under each pointer that is filled in at least a fifth of the objects."""
    pointers = Counter(pointer for each in objects for pointer in dict(leaves_of(each, depth=4)))
    common = (pointer for pointer, count in pointers.items() if count >= len(objects) / 5 and is_encodable(pointer))
    return {pointer: [at(each, pointer) for each in objects] for pointer in common}


def scalars(values: Sequence[Any]) -> list[Any]:
    flat = (part for value in values for part in (value if isinstance(value, list) else [value]))
    return [value for value in flat if isinstance(value, str | int | float) and value != ""]


def last_key(pointer: str) -> str:
    return identifier(pointer.removesuffix("/*").rpartition("/")[2])


def fields_of(columns: Columns, title: str, shown: str, most: int) -> list[Field]:
    """The fields besides the title. Those whose values are in the `shown` text come first."""
    wrapper = wrapper_of(title, columns)
    ranked: list[tuple[int, int, Field]] = []
    # A title for want of better, such as an id, is a field too.
    seen = {"title": columns.get(title, [])} if {*NAME_KEYS, *TEXT_KEYS} & {last_key(title)} else {}
    for pointer in sorted(_flattened(columns, wrapper), key=lambda pointer: _depth(pointer, wrapper)):
        values, flat = columns[pointer], scalars(columns[pointer])
        name = _name_of(pointer.removeprefix(wrapper))
        kind = "text" if "*" in pointer else _type_of(flat, name)
        if name and flat and not _repeats(name, kind, values, seen) and not _is_noise(pointer, wrapper, flat):
            seen[name] = values
            field = with_notation(Field(name, pointer, type=kind, many="*" in pointer), flat, _names_time(name))
            ranked.append((_rank(name, values, flat, shown), len(ranked), field))
    worthy = [field for rank, _, field in sorted(ranked) if rank < (4 if len(ranked) <= _PLAIN_FIELDS else 3)]
    return _finished([*worthy[:most], *_position(columns)])


def _repeats(name: str, kind: FieldType, values: list[Any], seen: Columns) -> bool:
    """Numbers and dates may agree by chance, as `created` and `updated` do for what is new."""
    equals = [other for other, own in seen.items() if own == values]
    return any(kind == "text" or set(name.split("_")) >= set(other.split("_")) for other in equals)


def _depth(pointer: str, wrapper: str) -> tuple[int, bool]:
    return pointer.removeprefix(wrapper).count("/"), not pointer.startswith(wrapper) and last_key(pointer) != "id"


def wrapper_of(title: str, columns: Columns) -> str:
    """The object that holds a record's title stands for the record, if it holds much: `/properties` or `/node`."""
    holder = title.rpartition("/")[0]
    if last_key(holder) in NAME_KEYS:
        return wrapper_of(holder, columns)
    held = sum(pointer.startswith(f"{holder}/") for pointer in columns)
    return holder if last_key(holder) in _WRAPPERS or (held > 2 and held > len(columns) / 2) else ""


def _flattened(columns: Columns, wrapper: str) -> Iterator[str]:
    """Of a thing that a record refers to, such as its author, only the name is kept."""
    for pointer in columns:
        steps = pointer.removeprefix(wrapper).split("/")[1:]
        if len(steps) < 2 or _RELATED_ID.fullmatch(pointer):
            yield pointer
            continue
        root = pointer.removesuffix("/" + "/".join(steps))
        thing = f"{root}/{steps[0]}" + ("/*" if steps[1] == "*" else "")
        inside = {last_key(other): other for other in columns if other.rpartition("/")[0] == thing}
        name = next((inside[key] for key in (*NAME_KEYS, "rendered", "slug") if key in inside), None)
        if pointer == name or (name is None and len(steps) == 2 + ("*" in steps[:-1])):
            yield pointer


def _rank(name: str, values: Sequence[Any], flat: Sequence[Any], shown: str) -> int:
    words = [plain(value)[:60] for value in flat[:10] if isinstance(value, str) and len(value) > 2]
    if len(values) > 4 and all(value == values[0] for value in values):
        return 2 if name in _STATES else 3 if values[0] and name != "type" else 4
    return 0 if name in ("id", "number") or any(word and f" {word}" in shown for word in words) else 1


def _is_noise(pointer: str, wrapper: str, values: Sequence[Any]) -> bool:
    own = pointer.removeprefix(wrapper)
    words = words_of(own)
    if words in (["id"], ["uuid"]):  # It may be opaque, but other tools take it.
        return REDACTED in values
    is_private = "/_" in own or "/@" in own or words[:1] == ["can"] or bool(_NOISE_WORDS.intersection(words))
    texts = [value for value in values if isinstance(value, str)]
    is_plumbing = words[-1:] in (["url"], ["href"], ["self"], ["uri"]) and _PICTURE_WORDS.isdisjoint(words)
    is_geometry = "/geometry/" in pointer
    return is_private or is_geometry or (is_plumbing and bool(texts)) or any(map(_OPAQUE.fullmatch, texts))


def _position(columns: Columns) -> list[Field]:
    """Of a GeoJSON point (RFC 7946)."""
    if set(scalars(columns.get("/geometry/type", []))) != {"Point"}:
        return []
    axes = enumerate(("longitude", "latitude"))
    return [Field(name, f"/geometry/coordinates/{index}", type="number") for index, name in axes]


def _type_of(values: Sequence[Any], name: str) -> FieldType:
    words = set(name.split("_"))
    if all(isinstance(value, bool) for value in values):
        return "boolean"
    if words & _TIME_WORDS and all(type(value) is int and len(str(value)) in (10, 13) for value in values):
        return "date"
    if any(type(value) is int and abs(value) > 2**53 for value in values):
        return "text"  # Many clients would round it.
    is_price = "price" in words and all(re.fullmatch(r"\d+(\.\d+)?", str(value)) for value in values)
    if is_price or all(type(value) in (int, float) for value in values):
        return "number"
    texts = [str(value) for value in values]
    if any(len(text) > 40 for text in texts):
        return "url" if words & _PICTURE_WORDS and all(text.startswith("http") for text in texts) else "text"
    return "date" if all(_ISO_DATE.fullmatch(text) and read_date(text, "standard", "") for text in texts) else "text"


def _names_time(name: str) -> bool:
    return not _TIME_WORDS.isdisjoint(name.split("_"))


def _name_of(pointer: str) -> str:
    if related := _RELATED_ID.fullmatch(pointer):
        return identifier(f"{related[1]} id")
    *parents, last = [identifier(step) for step in pointer.split("/")[1:] if step != "*"] or [""]
    if not parents or last == "currency":
        return last
    return parents[-1] if last in (*NAME_KEYS, *TEXT_KEYS, "slug", "amount") else identifier(f"{parents[-1]} {last}")


def _finished(fields: Sequence[Field]) -> list[Field]:
    finished: dict[str, Field] = {}
    for field in fields:
        name = free_name(STAND_INS.get(field.name, field.name), finished)
        finished[name] = replace(field, name=name)
        if field.type == "money" and all(other.name != "currency" for other in (*fields, *finished.values())):
            finished["currency"] = replace(field, name="currency", type="currency")
    return list(finished.values())


def is_filled(values: Sequence[Any]) -> bool:
    return all(value is not ABSENT and value not in (None, "") for value in values)
