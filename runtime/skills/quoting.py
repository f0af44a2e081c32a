"""Keeping text as text, in Markdown and YAML."""

import json
import re
from collections.abc import Iterable

# A name in backticks stays one. An underscore inside a word is no emphasis.
_MARKUP = re.compile(r"(`\w+`)|[\\`*<>\[\]|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def prose(text: str) -> str:
    """One line that opens no block, link, image, tag or code."""
    escaped = _MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def as_json(value: object) -> str:
    """On one line, and with no backtick, so that it cannot end the code that it stands in."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() and each != "`" else _escaped(each) for each in text)


def _escaped(character: str) -> str:
    return f"\\u{ord(character):04x}" if character.isascii() else json.dumps(character)[1:-1]


def code(value: object) -> str:
    return f"`{as_json(value)}`"


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def yaml_scalar(text: str) -> str:
    """Some readers end the front matter at any `---`, and some hosts refuse a description with angle brackets."""
    shown = "".join(each if each.isprintable() and each not in "<>" else " " for each in text)
    return json.dumps(" ".join(shown.split()), ensure_ascii=False).replace("---", r"\x2d\x2d\x2d")
