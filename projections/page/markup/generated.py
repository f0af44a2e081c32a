"""Class names and ids that a build made up, and that the next deployment will change."""

import re

# An author's name for a part with a hash after it: `Card_title__aB3dE`, `card-module--title--x1Yz9`, `_title_1x2y3_7`.
_SCOPED = re.compile(
    r"([A-Za-z][A-Za-z-]*_[A-Za-z-]+__|[A-Za-z-]+__[A-Za-z-]+___)(?P<hash>[\w-]{5,8})"
    r"|(_[A-Za-z-]+_)(?=[a-z]*\d)[a-z0-9]{5}_\d+"
)
_FROM_A_LIBRARY = re.compile(r"(css|sc|jsx|emotion)-[A-Za-z]{5,8}(-\w+)?")
_PIECE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
_SPEAKABLE = re.compile(r"(?!.*[^aeiouy]{5})(?=.*[aeiouy])[a-z]{3,}|btn|txt|lbl|lnk|pnl|msg|hdr|ctl|tbl|grd|lst|frm")
_SHORT_WORDS = frozenset(["as", "at", "by", "go", "id", "in", "is", "js", "my", "no", "of", "on", "to", "ui", "up"])


def authored_part(name: str) -> str:
    """The whole name, or its start up to an underscore if a hash follows, or nothing if it is all hash."""
    if scoped := _SCOPED.fullmatch(name):
        is_hashed = scoped[3] or name[0].isupper() or not scoped["hash"].isalpha() or not scoped["hash"].islower()
        return scoped[1] or scoped[3] if is_hashed and not _is_words(scoped["hash"] or "") else name
    is_hash = _FROM_A_LIBRARY.fullmatch(name) or any(map(_is_random, re.split(r"[-_]+", name)))
    return "" if is_hash else name


def _is_words(text: str) -> bool:
    """What follows two underscores may also be a part's own name, as in `site_nav__subMenu`."""
    return len(text) != 5 and bool(re.fullmatch(r"[A-Za-z]+(-[a-z]+)*", text)) and not _is_random(text)


def _is_random(word: str) -> bool:
    """Letters that make no words, however they are parted: `kXyZab` and `qwxzpt`, but not `navBar` or `postID`."""
    if not (5 <= len(word) <= 8 and word.isascii() and word.isalpha()):
        return False
    pieces = _PIECE.findall(word)
    if len(pieces) == 1:
        return not re.search(r"[aeiouy]", word, re.I)
    odd = [piece for piece in pieces if not (_SPEAKABLE.fullmatch(piece.lower()) or piece.lower() in _SHORT_WORDS)]
    return bool(odd) and max(map(len, pieces)) < 5
