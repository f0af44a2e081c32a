"""Replacing secrets whose values we know, however a site spells them when it repeats them."""

import html
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote

from webmorph.events.http import REDACTED

_PLACEHOLDER = REDACTED.encode()
_SHORTEST = 3  # Anything less is all over every page.
_LONGEST_WORD = 11  # Up to here a value may be part of an innocent word, number or host name.
_WORD_START = r"(?:(?<![\w-])(?<!\w\.)(?<!\\)|(?<=%[0-9A-Fa-f]{2})|(?<=\\[nrt])|(?<=\\u[0-9A-Fa-f]{4}))"
_WORD_END = r"(?![\w-]|\.\w)"
_JSON_START = re.compile(rb'\s*[\[{]\s*["\[{\d]')
_JSON_TOKEN = re.compile(rb'(?P<string>"(?:[^"\\]|\\.)*+"?)(?P<colon>\s*:)?|[\w.+-]+', re.S)


def without_echoes(body: bytes, values: Iterable[str]) -> bytes:
    """JSON stays JSON, with its keys, even if a value is a word or a number."""
    # Longest first, because one may hold another.
    for value in sorted(set(values), key=lambda each: (-len(each), each)):
        if len(value) >= _SHORTEST and _plainest_part(value) in body:
            body = _without(value, body)
    return body


def echoed_in(texts: Iterable[bytes], values: Iterable[str]) -> list[str]:
    """Those that the texts may repeat. Of thousands, this leaves the few that are worth seeking in each."""
    words = b" ".join({word for text in texts for word in re.findall(rb"[A-Za-z0-9]+", text)})
    return [value for value in values if _plainest_part(value) in words]


def _without(value: str, body: bytes) -> bytes:
    echo, is_word = _spellings(value), len(value) <= _LONGEST_WORD

    def in_token(token: re.Match[bytes]) -> bytes:
        if not token["string"]:
            return b'"%b"' % _PLACEHOLDER if echo.search(token[0]) else token[0]
        return token[0] if token["colon"] and is_word else echo.sub(_PLACEHOLDER, token[0])

    if (is_word or value.isdecimal()) and _JSON_START.match(body):
        return _JSON_TOKEN.sub(in_token, body)
    return echo.sub(_PLACEHOLDER, body)


@lru_cache(maxsize=4096)
def _plainest_part(value: str) -> bytes:
    """What every spelling holds. Seeking it is far quicker than seeking them."""
    parts: list[str] = re.findall(r"[A-Za-z0-9]+", value)
    return max(parts, key=len, default="").encode()


@lru_cache(maxsize=256)
def _spellings(value: str) -> re.Pattern[bytes]:
    pattern = "".join(map(_spellings_of, value))
    return re.compile((pattern if len(value) > _LONGEST_WORD else _WORD_START + pattern + _WORD_END).encode())


def _spellings_of(character: str) -> str:
    """As it is, and as JSON, URLs and HTML escape it."""
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    percent = "".join(f"%{byte:02X}" for byte in character.encode())
    in_json = (json.dumps(character)[1:-1], f"\\u{code:04x}", f"\\{character}")
    in_url = (quote(percent), percent, "+" if character == " " else percent)
    in_html = (html.escape(character), f"&#{code};", f"&#{code:03};", f"&#x{code:x};")
    spellings = sorted({*in_json, *in_url, *in_html, character}, key=len, reverse=True)
    return f"(?i:{'|'.join(map(re.escape, spellings))})"
