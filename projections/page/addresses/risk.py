"""Which links and controls act. A GET can log out, buy or delete, so the method proves nothing."""

import re
from collections.abc import Sequence
from functools import lru_cache

from webmorph.events.actions import Hazard
from webmorph.events.urls import is_query_route, query_of, segments_of
from webmorph.projections.page.addresses.risk_words import (
    AMBIGUOUS,
    BUTTON_VERBS,
    COMMITTING,
    DESTROYING,
    DRASTIC,
    ENGLISH_OBJECTS,
    ENGLISH_VERBS,
    OTHER_OBJECTS,
    OTHER_VERBS,
    PHRASES,
    SIGN_IN,
    SIGN_OUT,
    folded_words,
)
from webmorph.projections.page.text.words import vocabulary, words_of

# Verbs are also ordinary words, so they count only among their own language's objects: "La Place" is no order.
_GRAMMARS = (
    (ENGLISH_VERBS | DRASTIC | SIGN_IN, ENGLISH_OBJECTS),
    (OTHER_VERBS | DRASTIC | SIGN_IN, ENGLISH_OBJECTS | OTHER_OBJECTS),
)
_FILE_ENDINGS = vocabulary("asp aspx cfm cgi htm html jsp php")
_COMMAND_KEYS = vocabulary("a act action cmd command do func function method mode op operation task")
_BUTTON_KEYS = vocabulary("submit submitx submity")  # Any form's button may be called so: its label tells.
_ROUTE_KEYS = vocabulary("controller module page path r route title view")
_SCREEN_KEYS = vocabulary("panel screen")
_FORGERY_TOKEN = re.compile(r"[cx]srf|nonce|sesskey|sectok|authenticity", re.I)
_ACTS_ON_A_THING = vocabulary("block close flag hide lock mark move reserve star")
_ALSO_READS = vocabulary("book post watch")
_ICONS = vocabulary("♡ ♥ ❤ ☆ ★ ⭐ 👍 👎 ▲ ▼ ✕ ✖ × 🗑 🛒")
_CLOSES_ORDER = OTHER_VERBS | BUTTON_VERBS | DRASTIC | SIGN_IN
_OPENS_ORDER = (_CLOSES_ORDER | ENGLISH_VERBS | {"order", "post"}) - {"submit", "update", "set"}


def _words(text: str) -> list[str]:
    joined = " ".join(folded_words(text))
    for phrase, word in PHRASES:
        joined = phrase.sub(word, joined)
    return [word for word in joined.split() if not word.isdigit() and word not in _FILE_ENDINGS]


@lru_cache(maxsize=4096)  # The links of a page share most of their segments.
def is_command(text: str) -> bool:
    """Whether a label or part of a URL is an order: "add-to-cart" is, and "how-to-delete-a-file" is not."""
    words = _words(text)
    if len(words) <= 2 and DRASTIC.intersection(words):
        return True
    if len(words) == 1 and words[0] in AMBIGUOUS:
        return False
    return any((rest := set(words) - objects) and rest <= verbs for verbs, objects in _GRAMMARS)


def starts_with_verb(label: str) -> bool:
    """For buttons, whose labels are always orders: "Pay invoice" acts, and "Search payments" does not."""
    words = _words(label)
    return bool(words) and words[0] in _OPENS_ORDER


def is_order(caption: str) -> bool:
    """Like `starts_with_verb`, also for the languages that put the verb last: "Newsletter abonnieren"."""
    return starts_with_verb(caption) or not _CLOSES_ORDER.isdisjoint(_words(caption)[-1:])


def acting_part(url: str) -> str | None:
    """The part of a URL which says that requesting it would change something."""
    address, _, fragment = url.partition("#")
    if is_query_route(f"#{fragment}"):
        return acting_part(address) or acting_part(f"/?{fragment}")
    segments = segments_of(url)
    for index, segment in enumerate(segments):
        # Servers route without a segment's parameters: `/logout;from=home`.
        if is_command(segment.partition(";")[0]) or (segment == "new" and 0 < index == len(segments) - 1):
            return segment
        if segment in _ACTS_ON_A_THING and index and segments[index - 1].isdecimal():  # `/issues/7/close`
            return segment
    # Some servers also part parameters at a semicolon.
    for key, value in query_of(url.replace(";", "&")):
        if _parameter_acts(key, value):
            return f"{key}={value}"
    return None


def _parameter_acts(key: str, value: str) -> bool:
    name = "".join(words_of(key))
    if not value:
        # `?logout` acts by being there, and `?edit=` is a field that a form left empty.
        return is_command(key) and not DRASTIC.isdisjoint(_words(key))
    if name in _BUTTON_KEYS:
        return starts_with_verb(value)
    if name in _COMMAND_KEYS:
        return is_command(value) or starts_with_verb(value) or value in _ACTS_ON_A_THING
    if name in _ROUTE_KEYS:
        return any(map(is_command, value.split("/")))
    if name in _SCREEN_KEYS:  # They name what is shown, so a word that may be a noun is one: "book_list".
        return is_command(" ".join(word for word in _words(value) if word not in AMBIGUOUS))
    return is_forgery_token(key) or (is_command(key) and "filter" not in name)


def acts(url: str, label: str) -> bool:
    """Whether discovery must leave a link alone."""
    return bool(acting_part(url)) or is_command(label)


def is_sign_in(label: str) -> bool:
    words = _words(label)
    return len(words) == 1 and words[0] in SIGN_IN


def is_sign_out(label: str) -> bool:
    words = _words(label)
    return len(words) <= 3 and not SIGN_OUT.isdisjoint(words)


def is_forgery_token(name: str) -> bool:
    return bool(_FORGERY_TOKEN.search(name))


def is_session_control(label: str, url: str) -> bool:
    """Signing in and out is the person's own business, and never an action."""
    return not (SIGN_IN | SIGN_OUT).isdisjoint(_words(f"{label} {' '.join(segments_of(url)[-2:]) if url else ''}"))


def hazard_of(order: str, fields: Sequence[str]) -> Hazard:
    """Of a form that is known to write, from its button's words and address, and its fields' names."""
    if DESTROYING.intersection(_words(order)):
        return "destructive"
    return "sensitive" if COMMITTING.intersection(_words(" ".join([order, *fields]))) else "write"


def is_button_label(label: str) -> bool:
    """For a label that every record has, on a link of its own. "Reserve" is then no name of a section."""
    words = _words(label)
    return (starts_with_verb(label) and words[0] not in _ALSO_READS) if words else label.strip("\ufe0f") in _ICONS


def leads_to_sign_in(url: str) -> bool:
    return bool(SIGN_IN.intersection(_words(acting_part(url) or "")))
