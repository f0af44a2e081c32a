"""Which names, and which shapes of value, mark a secret."""

import re
from functools import lru_cache

from webmorph.projections.page.text.words import words_of

_SECRET = re.compile(
    r"(^| )(pass(word|wd|phrase)?|pwd|secret|auth|authorization|credentials?|jwt|signature|sig|otp|sid|sectok|sesskey"
    r"|session( id| key)?|sessionid|phpsessid|jsessionid|(api|access|private|secret|form) ?key|\w*token|\w*nonce)$"
    r"|[cx]srf|^viewstate|^eventvalidation"
)
# A token that turns pages is no secret, and paging breaks without it.
_PAGING = re.compile(
    r"(^| )(next ?)?(page|paging|pagination|next|prev(ious)?|after|before|continu\w*|resumption|scroll|cursor) ?token$"
)
_PLACE = re.compile(
    r"(^| )(\w*cursors?|after|before|next|prev(ious)?|pag(e|ing|ination)|continu\w*|marker|offset)( |$)"
)
_SECRETS = re.compile(
    r"(^| )(\w*tokens|secrets|passwords|jwts|(api|access|private|secret) ?keys|(recovery|backup) codes)$"
)
_OPAQUE = re.compile(r"(?!\d{4}-\d\d-\d\d|/)(?=.*\d)[\w+/=.%-]{16,}", re.ASCII)


@lru_cache(maxsize=4096)
def is_secret(name: str) -> bool:
    words = " ".join(words_of(name))
    return bool(_SECRET.search(words)) and not _PAGING.search(words)


@lru_cache(maxsize=4096)
def holds_secrets(name: str) -> bool:
    """Whether it is the plural of a secret's name. `sessions` is not: a conference has them too."""
    return bool(_SECRETS.search(" ".join(words_of(name)))) and not marks_place(name)


@lru_cache(maxsize=4096)
def marks_place(name: str) -> bool:
    """Whether it names a place in a list, whose value may look just like a secret."""
    return bool(_PLACE.search(" ".join(words_of(name)))) and not is_secret(name)


def is_serial_number(name: str, value: str) -> bool:
    """`sid=12` is the number of a story or a section, and no session."""
    return name.lower() in ("sid", "session") and value.isdecimal() and len(value) < 10


def is_opaque(value: str) -> bool:
    """Whether it looks like a key. A word or a small number would be found all over a page."""
    return bool(_OPAQUE.fullmatch(value))
