"""Which links and controls act. A GET can log out, buy or delete, so the method proves nothing."""

import re

from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.words import vocabulary, words_of

_SIGN_IN = vocabulary("login logon signin signup register oauth sso anmelden connexion")
# Hardly ever the name of something to read.
_DRASTIC = vocabulary(
    """logout logoff signout delete destroy unsubscribe upvote downvote unvote unfollow unwatch unstar addtocart
    abmelden deconnexion déconnexion löschen supprimer eliminar"""
)
# Also ordinary words, so they count only among `_OBJECTS`.
_VERBS = vocabulary(
    """accept activate add agree approve ban block book buy cancel checkout clear close confirm consent create
    deactivate del disable dismiss donate edit empty enable flag follow join like lock mark move pay place publish
    purchase purge rate reject remove rename reopen reply reserve reset restore revert revoke rollback save send set
    star submit subscribe toggle undo update upload vote watch write kaufen acheter comprar"""
)
# The name of a section as often as a command: these count only with an object.
_AMBIGUOUS = vocabulary("block book close empty flag lock mark move place rate reserve set star update watch")
_OBJECTS = vocabulary(
    """a account all an and as asp aspx bag basket cart cfm cgi comment comments cookie cookies do down entry favorite
    favorites favourite favourites file for htm html i in issue it item items jsp lang language list me message my new
    newsletter now or order page password payment php post product profile read record review special the this thread to
    topic up user wish wishlist yes your"""
)
_FILE_ENDINGS = vocabulary("asp aspx cfm cgi htm html jsp php")
_COMMAND_KEYS = vocabulary("a act action cmd command do func function method mode op operation task")
_BUTTON_KEYS = vocabulary("submit submitx submity")  # Any form's button may be called so: its label tells.
_ROUTE_KEYS = vocabulary("controller module page path r route title view")
_FORGERY_TOKEN = re.compile(r"[cx]srf|nonce|sesskey|sectok|authenticity", re.I)
_PHRASES = re.compile(r"\b(log|sign) (in|on|up|out|off)\b")


def _words(text: str) -> list[str]:
    joined = _PHRASES.sub(r"\1\2", " ".join(words_of(text)))
    return [word for word in joined.split() if not word.isdigit() and word not in _FILE_ENDINGS]


def is_command(text: str) -> bool:
    """Whether a label or part of a URL is an order: "add-to-cart" is, and "how-to-delete-a-file" is not."""
    words = _words(text)
    if len(words) <= 2 and _DRASTIC.intersection(words):
        return True
    verbs = [word for word in words if word not in _OBJECTS]
    if len(words) == 1 and words[0] in _AMBIGUOUS:
        return False
    return bool(verbs) and all(verb in _VERBS or verb in _DRASTIC or verb in _SIGN_IN for verb in verbs)


def starts_with_verb(label: str) -> bool:
    """For buttons, whose labels are always orders: "Pay invoice" acts, and "Search payments" does not."""
    words = _words(label)
    return bool(words) and words[0] in (_VERBS | _DRASTIC | _SIGN_IN | {"order", "post"}) - {"submit", "update", "set"}


def acting_part(url: str) -> str | None:
    """The part of a URL which says that requesting it would change something."""
    segments = segments_of(url)
    for index, segment in enumerate(segments):
        # Servers route without a segment's parameters: `/logout;from=home`.
        if is_command(segment.partition(";")[0]) or (segment == "new" and 0 < index == len(segments) - 1):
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
        return is_command(key) and not _DRASTIC.isdisjoint(_words(key))
    if name in _BUTTON_KEYS:
        return starts_with_verb(value)
    if name in _COMMAND_KEYS:
        return is_command(value) or starts_with_verb(value)
    if name in _ROUTE_KEYS:
        return any(map(is_command, value.split("/")))
    return bool(_FORGERY_TOKEN.search(key)) or (is_command(key) and "filter" not in name)


def acts(url: str, label: str) -> bool:
    """Whether discovery must leave a link alone."""
    return bool(acting_part(url)) or is_command(label)


def leads_to_sign_in(url: str) -> bool:
    return bool(_SIGN_IN.intersection(_words(acting_part(url) or "")))
