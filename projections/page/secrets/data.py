"""Replacing secrets in parsed data, where a name speaks for all that is beneath it."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from webmorph.events.http import REDACTED
from webmorph.projections.page.secrets.echoes import without_echoes
from webmorph.projections.page.secrets.names import holds_secrets, is_opaque, is_secret, is_serial_number, marks_place
from webmorph.projections.page.secrets.text import redact_manual, redact_markup

# What the names above a value say of it. It is a "secret"; or is "among" secrets, as in `tokens`; or is "within" the
# object of one, beside its type and expiry; or is "beside" a secret's name, as in `{"name": "api_key", "value": …}`;
# or it is a "place" in a list, however much it looks like a secret.
_Standing: TypeAlias = Literal["plain", "secret", "among", "within", "beside", "place"]
_Clean: TypeAlias = Callable[[bytes], bytes]

_CARRIERS = frozenset({"value", "example", "examples", "x-example", "default", "const", "enum"})
_PARTS = _CARRIERS | {"key", "raw", "access", "refresh", "bearer", "code", "hash", "data"}
_NAME = re.compile(r"[\w.@$%\[\] -]{1,60}")
_START = re.compile(rb"(?:%b)?\s*[\[{]" % codecs.BOM_UTF8)
_WORTH_READING = re.compile(r"""[=<@]|[:,]\s{0,3}\\?["'`&]|%3D|eyJ|Bearer |: \S{0,100}\d""", re.I)
_SHORTEST_NUMBER = 4  # Less is a count or a flag.
_SHORTEST_AMONG = 8  # A tokeniser's `tokens` are words.


class Finding(NamedTuple):
    """`holder[key]` is to become `replacement`."""

    holder: Any
    key: str | int
    replacement: str


def redact_json(body: bytes, fields: dict[str, str]) -> bytes | None:
    """None if the body is no JSON. `fields` is as in `redact_markup`."""
    try:
        data = json.loads(body, strict=False) if _START.match(body) else None
        is_manual = isinstance(data, dict) and ("openapi" in data or "swagger" in data)
        found = list(findings(data, redact_manual if is_manual else partial(redact_markup, fields=fields)))
    except (ValueError, RecursionError):
        return None
    if not found:
        return None if data is None else body
    repeatable = opaque_values(found)
    for holder, key, replacement in found:
        holder[key] = replacement
    # ASCII stays ASCII, whatever charset was declared. Half a character comes out as the escape that JSON has for it.
    return without_echoes(json.dumps(data, ensure_ascii=body.isascii()).encode(errors="backslashreplace"), repeatable)


def opaque_values(found: list[Finding], most: int = 200) -> list[str]:
    """The secrets that would be known under any other name too. Each costs a pass over the text."""
    values = (str(holder[key]) for holder, key, replacement in found if replacement == REDACTED)
    return list(dict.fromkeys(filter(is_opaque, values)))[:most]


def findings(data: object, clean: _Clean, standing: _Standing = "plain", name: str = "") -> Iterator[Finding]:
    """`clean` is for the secrets within a text."""
    members: list[tuple[str | int, str, _Standing]] = []
    if isinstance(data, dict):
        standing = _standing_of_object(data, standing)
        members = [(key, key, _standing_of_member(key, standing)) for key in data]
    elif isinstance(data, list):
        members = [(index, name, standing) for index in range(len(data))]
    holder: Any = data
    for key, own_name, own in members:
        value = holder[key]
        if isinstance(value, dict | list):
            yield from findings(value, clean, own, own_name)
        elif own != "plain" and _is_secret_value(value, own_name, own):
            yield Finding(holder, key, REDACTED)
        elif isinstance(value, str) and (text := _cleaned(value, clean, own)) != value:
            yield Finding(holder, key, text)


def _standing_of_object(data: dict[str, Any], standing: _Standing) -> _Standing:
    if standing in ("secret", "among"):
        return "within"
    label = data.get("name", data.get("key"))
    is_labelled = isinstance(label, str) and " " not in label and _NAME.fullmatch(label) and is_secret(label)
    return "beside" if is_labelled and standing != "within" else standing


def _standing_of_member(name: str, above: _Standing) -> _Standing:
    if not _NAME.fullmatch(name) or name == "properties":  # A path, or a schema's own names.
        return "plain"
    if above == "place" and name.lower() in ("token", "value"):
        return "place"
    if is_secret(name) or (above == "within" and name in _PARTS) or (above == "beside" and name in _CARRIERS):
        return "secret"
    if holds_secrets(name):
        return "among"
    if above == "within" or (above == "beside" and name == "schema"):
        return above
    return "place" if marks_place(name) else "plain"


def _is_secret_value(value: object, name: str, standing: _Standing) -> bool:
    if isinstance(value, bool) or not isinstance(value, str | int) or value in ("", REDACTED):
        return False
    if standing == "secret":
        return not is_serial_number(name, str(value)) and (
            isinstance(value, str) or len(str(value)) >= _SHORTEST_NUMBER
        )
    if standing == "among":
        return isinstance(value, str) and len(value) >= _SHORTEST_AMONG and " " not in value
    return standing == "within" and is_opaque(str(value))


def _cleaned(text: str, clean: _Clean, standing: _Standing) -> str:
    if not _WORTH_READING.search(text) or (standing == "place" and is_opaque(text)):
        return text
    return clean(text.encode(errors="surrogatepass")).decode(errors="surrogatepass")
