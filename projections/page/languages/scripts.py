"""Writing systems, as ranges for character classes, and their digits."""

import re
import unicodedata

HAN = "\u3400-\u9fff"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc"
HANGUL = "\uac00-\ud7a3"
THAI = "\u0e01-\u0e4e"
HEBREW = "\u05d0-\u05ea"
ARABIC = "\u0621-\u064a\u066e-\u06d3"
UNSPACED = HAN + HIRAGANA + KATAKANA + THAI
# Vowel signs and accents are parts of words, though `\w` leaves them out.
MARKS = "".join(mark for mark in map(chr, range(0x300, 0x1100)) if unicodedata.category(mark) in ("Mn", "Mc"))

_BEYOND_LATIN = re.compile(r"(?![\u1e00-\u1eff])(?=[^\x00-\u036f])[^\W\d]")
_NATIVE_DIGIT = re.compile(r"(?![0-9])\d")
# The Arabic separator of thousands becomes the one that no locale reads as a decimal point.
_SIGNS = str.maketrans("٫٬٪，．／－：％＄￥￦￡،", ".’%,./-:%$¥₩£,")


def is_latin(text: str) -> bool:
    return text.isascii() or not _BEYOND_LATIN.search(text)


def with_ascii_digits(text: str) -> str:
    """Native and full-width digits, and the signs that go with them."""
    return text if text.isascii() else _NATIVE_DIGIT.sub(lambda digit: str(int(digit[0])), text).translate(_SIGNS)
