"""Editing TOML, with its comments and layout kept."""

import tomllib
from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from webmorph.events.base import Json


def parse(text: str) -> Json:
    """By another parser than the one that edits, so that each checks the other."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"it is not valid TOML ({error})") from error


def with_value(text: str, keys: Sequence[str], value: object) -> str:
    """A new table goes at the end, where it can capture no other's keys. Only an inline table forbids that."""
    if not isinstance(value, dict):
        return _replaced(text, keys, value)
    gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
    table = f"{gap}[{tomlkit.key(keys).as_string()}]\n{tomlkit.dumps(value)}"
    appended = text + (table.replace("\n", "\r\n") if "\r\n" in text else table)
    with suppress(ValueError):
        parse(appended)
        return appended
    inline = tomlkit.inline_table()
    inline.update(value)
    return _replaced(text, keys, inline)


def _replaced(text: str, keys: Sequence[str], value: object) -> str:
    try:
        document = tomlkit.parse(text)
        table: MutableMapping[str, Any] = document
        for key in keys[:-1]:
            table = table[key]
        table[keys[-1]] = value
    except TOMLKitError as error:
        raise ValueError(f"its TOML cannot be edited ({error})") from error
    return document.as_string()
