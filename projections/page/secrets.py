"""Finding sensitive values by their names, and replacing them before anything is stored."""

import html
import re
from functools import lru_cache

from webmorph.events.http import REDACTED
from webmorph.projections.page.words import words_of

_SECRET = re.compile(
    r"(^| )(pass(word|wd|phrase)?|pwd|secret|auth|authorization|credentials?|jwt|signature|sig|otp|sid|sectok|sesskey"
    r"|session( id| key)?|sessionid|phpsessid|jsessionid|(api|access|private|secret|form) ?key|\w*token|\w*nonce)$"
    r"|[cx]srf|^viewstate|^eventvalidation"
)
# A token that turns pages is no secret, and paging breaks without it.
_PAGING = re.compile(r"page|next|continu|cursor")
_NAME = rb"[\w.@$\[\]-]{1,60}"
_IN_QUERY = re.compile(rb"(?<=[?&;])(" + _NAME + rb")=([^&;\"'\s<>#\\]+)")
_QUOTE = rb"\\?\"|'|&quot;|&#34;"
_IN_SCRIPT = re.compile(rb"(?<![\w.@$\[\]-])(" + _NAME + rb")(?:" + _QUOTE + rb")?\s{0,3}[:=]\s{0,3}(" + _QUOTE + rb")")
_TAG = re.compile(rb"<(?:input|meta)\s[^<>]*>", re.I)
_ATTRIBUTE = re.compile(rb"\s([\w-]{1,30})\s{0,3}=\s{0,3}(\"[^\"]*\"|'[^']*'|[^\s>]+)")
_LONGEST_SECRET = 8000
_PLACEHOLDER = REDACTED.encode()


@lru_cache(maxsize=4096)
def is_secret(name: str) -> bool:
    words = " ".join(words_of(name))
    return bool(_SECRET.search(words)) and not _PAGING.search(words)


def redact_text(text: str) -> str:
    return redact(text.encode())[0].decode()


def redact(body: bytes) -> tuple[bytes, dict[str, str]]:
    """The body without its secrets, and by name those of its form fields, which a search may have to send back."""
    fields: dict[str, str] = {}

    def in_tag(tag: re.Match[bytes]) -> bytes:
        attributes = {match[1].lower(): match for match in _ATTRIBUTE.finditer(tag[0])}
        name, value = attributes.get(b"name"), attributes.get(b"value") or attributes.get(b"content")
        if not (name and value and is_secret(_unquoted(name[2]))):
            return tag[0]
        fields[_unquoted(name[2])] = _unquoted(value[2])
        return tag[0][: value.start(2)] + b'"' + _PLACEHOLDER + b'"' + tag[0][value.end(2) :]

    def in_query(pair: re.Match[bytes]) -> bytes:
        # `sid=12` is the number of a story or a section, and no session.
        is_number = pair[1].lower() in (b"sid", b"session") and pair[2].isdigit() and len(pair[2]) < 10
        return pair[1] + b"=" + _PLACEHOLDER if is_secret(pair[1].decode()) and not is_number else pair[0]

    return _in_scripts(_IN_QUERY.sub(in_query, _TAG.sub(in_tag, body))), fields


def _unquoted(value: bytes) -> str:
    return html.unescape(value.decode(errors="replace").strip("\"'"))


def _in_scripts(body: bytes) -> bytes:
    """Quoted values after a secret's name, as in JSON, scripts and data attributes."""
    parts, done = [], 0
    for match in _IN_SCRIPT.finditer(body):
        if match.start() >= done and is_secret(match[1].decode()):
            end = body.find(match[2], match.end(), match.end() + _LONGEST_SECRET)
            if end > match.end() and b"<" not in body[match.end() : end]:
                parts += [body[done : match.end()], _PLACEHOLDER]
                done = end
    return b"".join([*parts, body[done:]])
