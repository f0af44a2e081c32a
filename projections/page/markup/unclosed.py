"""Closing the formatting tags that an author left open.

A parser opens such a tag again in every later block, so that each record of a list lies deeper than the one before.
"""

import re
from collections import Counter

_FORMATTING = ("b", "em", "font", "i", "small", "strong", "u")
_FORMATTING_TAG = re.compile(f"<(/?(?:{'|'.join(_FORMATTING)})[> ])")
_TAG = re.compile(
    r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)|<(?P<end>/?)(?P<name>[a-z][a-z0-9]*)", re.I | re.S
)
_BLOCKS = frozenset(["dd", "div", "dl", "dt", "h1", "h2", "h3", "h4", "li", "ol", "p", "table", "td", "tr", "ul"])


def with_formatting_closed(html: str) -> str:
    """Each is closed where its link or its block ends."""
    counts = Counter(_FORMATTING_TAG.findall(html.lower()))
    names = [name for name in _FORMATTING if counts[f"{name}>"] + counts[f"{name} "] > counts[f"/{name}>"]]
    if not names:
        return html
    tags = [tag for tag in _TAG.finditer(html) if tag["name"]]
    unclosed = _never_closed(tags, names)
    parts, done = [], 0
    waiting: list[str] = []
    is_in_new_link = False
    for tag in tags:
        name = tag["name"].lower()
        if waiting and (name in _BLOCKS or (name == "a" and tag["end"] and not is_in_new_link)):
            parts += [html[done : tag.start()], *(f"</{each}>" for each in reversed(waiting))]
            done, waiting = tag.start(), []
        if name == "a":
            is_in_new_link = bool(waiting) and not tag["end"]
        elif tag.start() in unclosed:
            waiting.append(name)
    return "".join([*parts, html[done:]])


def _never_closed(tags: list[re.Match[str]], names: list[str]) -> set[int]:
    """Where those start that no end tag answers."""
    opened: dict[str, list[int]] = {name: [] for name in names}
    for tag in tags:
        if (starts := opened.get(tag["name"].lower())) is None:
            continue
        if not tag["end"]:
            starts.append(tag.start())
        elif starts:
            starts.pop()
    return {start for starts in opened.values() for start in starts}
