"""Which language a page is in. Many declare none, and many the English of the template that they were made from."""

import re
from collections import Counter

from webmorph.projections.page.languages.particles import PARTICLES_OF
from webmorph.projections.page.languages.scripts import ARABIC, HAN, HANGUL, HEBREW, HIRAGANA, THAI

_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?![a-z\d])", re.I | re.ASCII)
_CODE = re.compile(r"[a-z]{2}([-_][a-z\d]{2,4}){0,2}", re.I | re.ASCII)
# Japanese has Han too, so it is asked first.
_BY_SCRIPT = {
    "ja": HIRAGANA, "ko": HANGUL, "zh": HAN, "th": THAI, "he": HEBREW, "ar": ARABIC, "el": "α-ω", "ru": "а-я",
    "hi": "\u0904-\u0939",
}  # fmt: skip
_SAMPLE = 5000
_LEAST_PARTICLES = 3


def language_tag(text: str) -> str:
    """`pt-BR` for `pt_br`; nothing for what is no tag."""
    match = _TAG.match(text.strip())
    parts = (match[1].lower(), (match[2] or "").title(), (match[3] or "").upper()) if match else ()
    return "-".join(filter(None, parts))


def is_language_code(text: str) -> bool:
    """By its shape alone."""
    return bool(_CODE.fullmatch(text))


def primary(tag: str) -> str:
    return tag.partition("-")[0]


def language_of(declared: str, text: str) -> str:
    tag = language_tag(declared)
    if tag and primary(tag) != "en":
        return tag
    guess = _guess(text[:_SAMPLE].lower())
    return guess if guess not in ("", "en") else tag or guess


def _guess(text: str) -> str:
    words = set(re.findall(r"\w{2,}", text))  # Lone letters are in every text.
    counts = Counter({language: len(words & particles) for language, particles in PARTICLES_OF.items()})
    language, count = counts.most_common(1)[0]
    if count >= _LEAST_PARTICLES and (language == "en" or count > 2 * counts["en"] + 1):
        return language
    latin = len(re.findall("[a-z]", text))
    shares = ((name, len(re.findall(f"[{script}]", text))) for name, script in _BY_SCRIPT.items())
    return next((name for name, count in shares if count > latin / 2), "")
