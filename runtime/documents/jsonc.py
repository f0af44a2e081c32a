"""Editing JSON that may have comments and trailing commas. A value is spliced in, so every other byte stays."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webmorph.events.base import Json

# What is never closed is passed over to the end. Trying again from each later opening would take quadratic time.
_STRING = r'"(?:[^"\\]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING}|/\*(?!.*?\*/).*)|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    key: str
    start: int
    end: int


def parse(text: str) -> Json:
    try:
        settings = json.loads(without_extras(text).rstrip() or "{}")
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON ({error.msg}, on line {error.lineno})") from error
    if not isinstance(settings, dict):
        raise ValueError("it holds no JSON object")
    return settings


def with_value(text: str, keys: Sequence[str], value: object) -> str:
    """Objects that are missing on the way are made."""
    newline = "\r\n" if "\r\n" in text else "\n"
    if not without_extras(text).strip():
        text = f"{text.rstrip()}{newline}{{}}{newline}".lstrip()
    plain = without_extras(text)
    start = plain.index("{")
    for depth, key in enumerate(keys, start=1):
        members = list(_members(plain, start))
        member = next((each for each in reversed(members) if each.key == key), None)  # Of two, the last counts.
        if member is None:
            for inner in reversed(keys[depth:]):
                value = {inner: value}
            return _with_member(text, start, members, _laid_out(key, value, plain, depth), newline)
        start, end = member.start, member.end
    return text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]


def without_extras(text: str) -> str:
    """Strict JSON of the same length, so that a position in the one is a position in the other."""
    return _TRAILING_COMMA.sub(_blank, _COMMENT.sub(_blank, text))


def _blank(match: re.Match[str]) -> str:
    return match[1] or re.sub(r"[^\r\n]", " ", match[0])


def _members(plain: str, opening: int) -> Iterator[_Member]:
    position = _skip(plain, opening + 1)
    while plain[position] != "}":
        key, after_key = _DECODER.raw_decode(plain, position)
        start = _skip(plain, after_key)
        _, end = _DECODER.raw_decode(plain, start)
        yield _Member(key, start, end)
        position = _skip(plain, end)


def _skip(plain: str, position: int) -> int:
    between = _BETWEEN.match(plain, position)
    return between.end() if between else position


def _laid_out(key: str, value: object, plain: str, depth: int) -> list[str]:
    """The member's lines, indented as the file is, and then the indentation of the brace that follows."""
    unit = first[1] if (first := re.search(r'(?m)^([ \t]+)"', plain)) else "  "
    member = f"{json.dumps(key)}: {json.dumps(value, indent=unit, ensure_ascii=False)}"
    return [*(unit * depth + line for line in member.split("\n")), unit * (depth - 1)]


def _with_member(text: str, opening: int, members: Sequence[_Member], lines: Sequence[str], newline: str) -> str:
    """It comes last, after any comments, so none of them seems to be about it."""
    last = members[-1].end if members else opening + 1
    closing = _skip(without_extras(text), last)
    needs_comma = bool(members) and "," not in _COMMENT.sub(_blank, text[last:closing])
    comments = text[last:closing].rstrip()
    return text[:last] + "," * needs_comma + comments + newline + newline.join(lines) + text[closing:]
