"""Percent-encoding that loses nothing, whatever encoding a site writes its URLs in.

A URL does not say its encoding. So bytes that are no UTF-8 are read as stand-ins, which are written back as the same
bytes. They are private-use characters, because the log cannot hold the lone surrogates that Python uses for this.
"""

import re
from urllib.parse import quote_from_bytes, unquote_to_bytes

_FIRST_STAND_IN = 0x10FE00
_STAND_INS = {byte: _FIRST_STAND_IN + byte for byte in range(0x80, 0x100)}
_BYTES = {stand_in: byte for byte, stand_in in _STAND_INS.items()}
_RUN_OF_STAND_INS = re.compile(f"([{chr(min(_BYTES))}-{chr(max(_BYTES))}]+)")


def unescape(text: str) -> str:
    return _text_of(unquote_to_bytes(_bytes_of(text))) if "%" in text else text


def unescape_plus(text: str) -> str:
    return unescape(text.replace("+", " "))


def escape(text: str, safe: str = "") -> str:
    return quote_from_bytes(_bytes_of(text), safe)


def escape_plus(text: str, safe: str = "") -> str:
    return escape(text, f"{safe} ").replace(" ", "+")


def transcoded(text: str, encoding: str) -> str:
    """The text that `escape` writes as this one's bytes in that encoding."""
    return _text_of(_bytes_of(text, encoding))


def _text_of(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1").translate(_STAND_INS)


def _bytes_of(text: str, encoding: str = "utf-8") -> bytes:
    """A character that the encoding lacks becomes `&#8364;`, as in a browser."""
    return b"".join(
        part.translate(_BYTES).encode("latin-1") if index % 2 else part.encode(encoding, "xmlcharrefreplace")
        for index, part in enumerate(_RUN_OF_STAND_INS.split(text))
    )
