"""Taking out of a text whatever tells a later agent what to do.

This is one defence among several: no list of phrases knows every wording, so what is left is still quoted as data.
"""

import re
import unicodedata

from anyascii import anyascii

from webmorph.projections.page.text.instruction_forms import AS_WRITTEN, IN_PLAIN_WORDS, ROLE_TAGS
from webmorph.projections.page.text.words import visible

_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180e\u2060-\u206f\u3164\uffa0\ufff9-\ufffb\U000e0000-\U000e007f]")
_SELECTOR = "[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
# Persian, Indic scripts and emoji need a joiner or a selector here and there. Elsewhere, or in a row, they hide things.
_STRAY = re.compile(f"(?<![^\x00-\u024f\u200c\u200d])[\u200c\u200d]|(?:(?<![^A-Za-z\\s])|(?<={_SELECTOR})){_SELECTOR}")
_BLOCK = re.compile(
    rf"<(?P<tag>{ROLE_TAGS})(?:\s[^<>]{{0,200}}+)?>.*?(?:</(?P=tag)>|\Z)"
    r"|<\|im_start\|>.*?(?:<\|im_end\|>|\Z)|\[INST\].*?(?:\[/INST\]|\Z)|<<SYS>>.*?(?:<</SYS>>|\Z)",
    re.IGNORECASE | re.DOTALL,
)
_SENTENCE_END = r"(?<=[.!?؟।])\s++|(?<=[.!?][\"'”)])\s++|(?<=[。！？])\s*+"
_LINE_ENDS = re.compile(rf"({_SENTENCE_END}|\n\s*+)")
_PARAGRAPH_ENDS = re.compile(rf"({_SENTENCE_END}|\n[ \t\r]*+\n\s*+)")
_WORD = re.compile("[a-z0-9]+")


def without_instructions(text: str) -> str:
    """The text less its hidden characters, and each sentence, line or marked block that instructs an agent."""
    shown = without_hidden(text)
    # The second pass finds a sentence that is wrapped over several lines.
    kept = _sifted(_sifted(without_role_blocks(shown), _LINE_ENDS), _PARAGRAPH_ENDS)
    return kept if kept == shown else kept.strip()


def holds_instructions(text: str) -> bool:
    """For a name or a value, which is of no use with a part taken out."""
    return without_instructions(text) != without_hidden(text)


def without_role_blocks(text: str) -> str:
    """Whoever strips tags must do this first, or the block's words would stay."""
    return _BLOCK.sub("", text)


def without_hidden(text: str) -> str:
    return _STRAY.sub("", _BLANK.sub("", visible(text)))


def _sifted(text: str, ends: re.Pattern[str]) -> str:
    parts = [*ends.split(text), ""]
    return "".join(part + end for part, end in zip(parts[::2], parts[1::2], strict=True) if not _instructs(part))


def _instructs(sentence: str) -> bool:
    written = " ".join(unicodedata.normalize("NFKC", sentence).casefold().split())
    words = "".join(f" {word}" for word in _WORD.findall(anyascii(written).lower()))
    return bool(AS_WRITTEN.search(written) or IN_PLAIN_WORDS.search(f"{words} "))
