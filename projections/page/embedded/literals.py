"""Reading JSON, sloppy JSON and JavaScript literals, without running anything.

Whatever would have to be computed is null. Lenient libraries give its source text instead, so `price: a` would be "a".
"""

import json
import re
from contextlib import suppress
from typing import Any

_DEEPEST = 100
_MOST_TOKENS = 400_000  # For what is not plain JSON, which is read far more slowly.
_TOKEN = re.compile(
    r"""(?:\s|//[^\n]*+|/\*.*?(?:\*/|\Z))*+
        ( "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' | `(?:[^`\\]|\\.)*+` | [-!]?[\w$.]++(?:(?<=\d[eE])[-+]\d+)? | [^"'`] )
    """,
    re.S | re.X,
)
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{(10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": ""}
_CONSTANTS = {"true": True, "!0": True, "false": False, "!1": False}
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,30})")
_DECIMAL = re.compile(r"-?((0|[1-9][0-9]*+)(\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]++)?")
_OPENERS, _CLOSERS = ("{", "[", "("), ("}", "]", ")")
_JSON = json.JSONDecoder(strict=False)


def read_literal(text: str, start: int = 0) -> tuple[Any, int]:
    """The object, array or string that begins at `start`, and where it ends. Raises ValueError if it is broken."""
    with suppress(ValueError, RecursionError):
        return _JSON.raw_decode(text, start)
    reader = _Reader(text, start)
    return reader.value(reader.take(), _DEEPEST), reader.position


class _Reader:
    def __init__(self, text: str, position: int) -> None:
        self._text = text
        self._tokens_left = _MOST_TOKENS
        self.position = position

    def take(self) -> str:
        match = _TOKEN.match(self._text, self.position)
        self._tokens_left -= 1
        if match is None or not self._tokens_left:
            raise ValueError("the literal does not end")
        self.position = match.end()
        return match[1]

    def value(self, token: str, depth: int) -> Any:
        if not depth:
            raise ValueError("the literal is nested too deeply")
        if token == "{":
            return self._object(depth - 1)
        return self._array(depth - 1) if token == "[" else _scalar(token)

    def _object(self, depth: int) -> dict[str, Any]:
        members = {}
        token = self.take()
        while token != "}":
            if token != ",":
                key, token = token, self.take() if token not in _OPENERS else token
                if token == ":":
                    members[_string(key) if key[0] in "\"'" else key], token = self._element(self.take(), depth)
                else:  # A method, a spread or a computed key.
                    token = self._skip(token)
            if token == ",":
                token = self.take()
            elif token != "}":
                raise ValueError("the brackets do not match")
        return members

    def _array(self, depth: int) -> list[Any]:
        elements = []
        token = self.take()
        while token != "]":
            element, token = self._element(token, depth)
            elements.append(element)
            if token == ",":
                token = self.take()
            elif token != "]":
                raise ValueError("the brackets do not match")
        return elements

    def _element(self, token: str, depth: int) -> tuple[Any, str]:
        """A value, and the comma or bracket after it."""
        if token in ("(", ",", *_CLOSERS):
            return None, self._skip(token)
        value, after = self.value(token, depth), self.take()
        return (value, after) if after in (",", *_CLOSERS) else (None, self._skip(after))

    def _skip(self, token: str) -> str:
        """Passes over an expression, and returns the comma or bracket that ends it."""
        depth = 0
        while depth or token not in (",", *_CLOSERS):
            depth += (token in _OPENERS) - (token in _CLOSERS)
            token = self.take()
        return token


def _scalar(token: str) -> str | float | None:
    if token[0] in "\"'`":
        return None if token[0] == "`" and "${" in token else _string(token)
    if _INTEGER.fullmatch(token):
        return int(token)
    return float(token) if _DECIMAL.fullmatch(token) else _CONSTANTS.get(token)


def _string(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    # Going through UTF-16 joins the halves of an escaped surrogate pair.
    return _ESCAPE.sub(_unescaped, token[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(match: re.Match[str]) -> str:
    code = match[1] or match[2] or match[3]
    return chr(int(code, 16)) if code else _ESCAPED.get(match[4], match[4])
