"""HTML's character references, in text that no HTML parser has read."""

import html
import re

_ENDLESS_NUMBER = re.compile(r"&#[0-9]{100,}+;?")


def without_entities(text: str) -> str:
    """`html.unescape` alone raises on a number of thousands of digits."""
    return html.unescape(_ENDLESS_NUMBER.sub("\ufffd", text))
