"""Finding sensitive values by their names, and replacing them before anything is stored."""

import html
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from webmorph.events.http import REDACTED
from webmorph.projections.page.words import words_of

_SECRET = re.compile(
    r"(^| )(pass(word|wd|phrase)?|pwd|secret|auth|authorization|credentials?|jwt|signature|sig|otp|sid|sectok|sesskey"
    r"|session( id| key)?|sessionid|phpsessid|jsessionid|(api|access|private|secret|form) ?key|\w*token|\w*nonce)$"
    r"|[cx]srf|^viewstate|^eventvalidation"
)
# A token that turns pages is no secret, and paging breaks without it.
_PAGING = re.compile(r"(^| )(next ?)?(page|paging|pagination|next|continu\w*|cursor) ?token$")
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
# Only such a value is sought without its name, because a word or a small number would be found all over the page.
_UNMISTAKABLE = re.compile(r"(?=.*\d)[\w+/=.%-]{16,}", re.ASCII)
_PLACEHOLDER = REDACTED.encode()


@lru_cache(maxsize=4096)
def is_secret(name: str) -> bool:
    words = " ".join(words_of(name))
    return bool(_SECRET.search(words)) and not _PAGING.search(words)


def redact_text(text: str) -> str:
    return redact(text.encode(errors="replace"))[0].decode()


def redact(body: bytes, known: Iterable[str] = ()) -> tuple[bytes, dict[str, str]]:
    """The body without its secrets, and by name those of its form fields, which a search may have to send back.

    `known` are secrets from elsewhere, such as cookies, which the body may repeat under any name.
    """
    fields: dict[str, str] = {}
    body = _TAG.sub(lambda tag: _in_tag(tag[0], fields), body)
    for opening, value in _BARE_VALUES:
        body = _after_names(body, opening, value)
    for opening in (_ASSIGNMENT, _ARGUMENT):
        body = _after_names(body, opening)
    body = _URL_PASSWORD.sub(rb"\1" + _PLACEHOLDER, body)
    for secret in filter(_UNMISTAKABLE.fullmatch, [*known, *fields.values()]):
        body = body.replace(secret.encode(), _PLACEHOLDER)
    return body, fields


def _in_tag(tag: bytes, fields: dict[str, str]) -> bytes:
    attributes = {match[1].lower(): match for match in _ATTRIBUTE.finditer(tag)}

    def text_of(*keys: bytes) -> str:
        raw = next((attributes[key][2] for key in keys if key in attributes), b"")
        return html.unescape(raw.decode(errors="replace").strip("\"'"))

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
        # `sid=12` is the number of a story or a section, and no session.
        if value and not (name.lower() in ("sid", "session") and value[0].isdigit() and len(value[0]) < 10):
            parts += [body[done : match.end()], _PLACEHOLDER]
            done = value.end()
    return b"".join([*parts, body[done:]])
