"""Replacing secrets in markup, scripts and URLs, which no one parser reads."""

import re
from functools import lru_cache
from urllib.parse import unquote

from webmorph.events.http import REDACTED
from webmorph.projections.page.secrets.names import is_secret, is_serial_number, marks_place
from webmorph.projections.page.text.entities import without_entities

_NAME = rb"(?P<name>[\w.@$%\[\]-]{1,60})"
_QUOTE = rb"\\?\"|['`]|&quot;|&#34;"
_IN_URL = rb"[^&;\"'`\s<>#\\]"
# Each is what leads up to a value, and the value. A value that is no secret is searched too: it may be a URL.
_BARE_VALUES = [
    (re.compile(opening, re.I), re.compile(value, re.I))
    for opening, value in (
        (rb"(?:[?&;#\"'`]|\\u0026|\s(?=data-))" + _NAME + b"=", _IN_URL + b"+"),
        (rb"%(?:3F|26)(?P<name>[\w.-]{1,60})%3D", rb"(?:(?!%26)" + _IN_URL + b")+"),
        (rb"<textarea\s(?>[^<>]*?\bname=[\"']?" + _NAME + rb")[^<>]*>", rb"[^<]+"),
    )
]
_ASSIGNMENT = re.compile(
    rb"(?<![\w.@$%%\[\]?&-])(?<!&amp;)%b(?:%b)?\]?\s{0,3}[:=]\s{0,3}(?P<quote>%b)" % (_NAME, _QUOTE, _QUOTE)
)
_ARGUMENT = re.compile(rb"\((?:%b)%b(?:%b),\s{0,3}(?P<quote>%b)" % (_QUOTE, _NAME, _QUOTE, _QUOTE))
_URL_PASSWORD = re.compile(rb"(:\\?/\\?/[^\s/@:\"'<>]{0,100}:)[^\s/@\"'<>]{1,200}(?=@)")
_TAG = re.compile(rb"<(?:input|meta|button)\s(?:=\s?\"[^\"]*\"|=\s?'[^']*'|[^<>])*+>", re.I)
_ATTRIBUTE = re.compile(rb"\s([\w-]{1,30})\s{0,3}=\s{0,3}(\"[^\"]*\"|'[^']*'|[^\s>]+)")
_JWT = re.compile(rb"eyJ(?<![A-Za-z]{2}eyJ)[\w-]{8,2000}+(?:\.[\w-]*+){2}(?:(?:\.[\w-]++){2})?")
_NAME_BEFORE = re.compile(rb"([\w-]{1,60})(?:%b)?\s{0,3}(?:[:=]|%%3D)\s{0,3}(?:%b)?$" % (_QUOTE, _QUOTE))
_BEARER = re.compile(rb"(Bearer )(?=[\w+/=.~-]{0,100}\d)[\w+/=.~-]{16,}")
# As in YAML, an HTTP header or a shell. A value needs a digit, or prose would lose the word after "token:".
_LABEL = re.compile(rb"(?<![\w.@$%%\[\]-])%b(?:: {1,3}|=)(?:(?:Bearer|Basic|Token) )?" % _NAME)
_LABELLED = re.compile(rb"(?=[\w+/=.~-]{0,100}\d)[\w+/=.~-]{8,}")
_PLACEHOLDER = REDACTED.encode()


def redact_markup(body: bytes, fields: dict[str, str]) -> bytes:
    """The values of the form fields that it replaces are put in `fields`, by name."""
    body = _TAG.sub(lambda tag: _in_tag(tag[0], fields), body)
    for opening, value in _BARE_VALUES:
        body = _after_names(body, opening, value)
    for opening in (_ASSIGNMENT, _ARGUMENT):
        body = _after_names(body, opening)
    for pattern in (_URL_PASSWORD, _BEARER):
        body = pattern.sub(rb"\1" + _PLACEHOLDER, body)
    return _JWT.sub(_unless_cursor, body)


def redact_manual(body: bytes) -> bytes:
    """For text about an API, which also shows headers and commands."""
    return _after_names(redact_markup(body, {}), _LABEL, _LABELLED)


def _unless_cursor(jwt: re.Match[bytes]) -> bytes:
    name = _NAME_BEFORE.search(jwt.string, max(0, jwt.start() - 80), jwt.start())
    return jwt[0] if name and marks_place(name[1].decode()) else _PLACEHOLDER


def _in_tag(tag: bytes, fields: dict[str, str]) -> bytes:
    attributes = {match[1].lower(): match for match in _ATTRIBUTE.finditer(tag)}

    def text_of(*keys: bytes) -> str:
        raw = next((attributes[key][2] for key in keys if key in attributes), b"")
        return without_entities(raw.decode(errors="replace").strip("\"'"))

    name, value = text_of(b"name", b"property", b"id"), attributes.get(b"value") or attributes.get(b"content")
    if not (value and (is_secret(name) or text_of(b"type").lower() == "password")):
        return tag
    fields[name] = text_of(b"value", b"content")
    return tag[: value.start(2)] + b'"' + _PLACEHOLDER + b'"' + tag[value.end(2) :]


@lru_cache
def _quoted(quote: bytes) -> re.Pattern[bytes]:
    """The rest of a string. A tag in it shows that the quote was prose, and opened none."""
    closing = re.escape(quote)
    return re.compile(rb"(?:(?!%b|<[^<>]{0,500}>)(?:\\.|.)){1,8000}+(?=%b)" % (closing, closing), re.S)


def _after_names(body: bytes, opening: re.Pattern[bytes], bare: re.Pattern[bytes] | None = None) -> bytes:
    """Replaces the value after each opening with a secret's name: a bare one, or else the string that it opened."""
    parts, done = [], 0
    for match in opening.finditer(body):
        name = unquote(match["name"])
        if match.start() < done or not is_secret(name):
            continue
        value = (bare or _quoted(match["quote"])).match(body, match.end())
        if value and not is_serial_number(name, value[0].decode(errors="replace")):
            parts += [body[done : match.end()], _PLACEHOLDER]
            done = value.end()
    return b"".join([*parts, body[done:]])
