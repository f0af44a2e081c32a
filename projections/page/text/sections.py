"""Finding the sections of a Markdown text that have some words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_HEADING = re.compile(r"(#{1,6}) +\S")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_RULE = "---"
_TABLE_RULE = re.compile(r"\|[ :|-]+")
_ENTRY = re.compile(r"\n(?=[-*+] |\d+\. )")
_LINK_TARGET = re.compile(r"\]\(https?://\S*\)")
_LINK = re.compile(r"\[([^\[\]]*)\]\(\S*\)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SHORT = 600  # Of a longer section only the paragraphs that match are given, and of a longer paragraph the lines.
_GAP = "[…]"


class Found(NamedTuple):
    text: str  # Empty if nothing matches.
    headings: list[str]  # All that there are.


@dataclass(eq=False)
class _Section:
    """What stands under a heading, up to the next heading or rule. A rule parts the posts of a thread."""

    heading: str = ""
    level: int = 0
    above: tuple["_Section", ...] = ()
    blocks: list[str] = field(default_factory=list)


def sections_with(markdown: str, query: str) -> Found:
    """Those that have every word, in any case and with any accents, each under the headings that it belongs to."""
    words = [word for each in _folded(query).split() if (word := each.strip("\"'“”„«»,;?") or each)]
    sections = _sections(markdown)
    named = {section for section in sections if section.heading and _has(section.heading, words)}
    told: set[_Section] = set()
    parts: list[str] = []
    for section in sections:
        is_named = not named.isdisjoint((*section.above, section))
        blocks = section.blocks if is_named else _matching(section, words)
        if blocks or (is_named and section.heading):
            headings = [each.heading for each in (*section.above, section) if each.heading and each not in told]
            parts += [*(headings or [_RULE] * bool(parts)), *blocks]
            told.update((*section.above, section))
    titles = (_LINK.sub(r"\1", section.heading.lstrip("# ")) for section in sections if section.heading)
    return Found("\n\n".join(parts), list(dict.fromkeys(titles)))


def _folded(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", _LINK_TARGET.sub("]", text)).casefold())


def _has(text: str, words: Sequence[str]) -> bool:
    folded = _folded(text)
    return all(word in folded for word in words)


def _matching(section: _Section, words: Sequence[str]) -> list[str]:
    headings = " ".join(each.heading for each in (*section.above, section))
    wanted = [word for word in words if not _has(headings, [word])] or words
    text = "\n".join(section.blocks)
    if not _has(text, wanted):
        return []
    if len(text) <= _SHORT:
        return section.blocks
    return [_narrowed(block, wanted) for block in _kept(section.blocks, wanted)]


def _kept(pieces: Sequence[str], words: Sequence[str]) -> list[str]:
    """Those with all the words, or else with any. A mark stands where others are left out."""
    chosen = {at for at, piece in enumerate(pieces) if _has(piece, words)}
    chosen = chosen or {at for at, piece in enumerate(pieces) if any(_has(piece, [word]) for word in words)}
    # A sentence that ends in a colon, and the list or code that it introduces, say little apart.
    leads = {at for at, piece in enumerate(pieces[:-1]) if piece.endswith(":") and {at, at + 1} & chosen}
    chosen |= leads | {at + 1 for at in leads}
    return [piece if at in chosen else _GAP for at, piece in enumerate(pieces) if {at - 1, at} & chosen or not at]


def _narrowed(block: str, words: Sequence[str]) -> str:
    """A long table keeps its head and the rows that match, a long list such entries, and other text such lines."""
    if len(block) <= _SHORT or not any(_has(block, [word]) for word in words):
        return block
    lines = block.split("\n")
    if _FENCE.match(block):
        return "\n".join([lines[0], *_kept(lines[1:-1], words), lines[-1]])
    if len(lines) > 2 and _TABLE_RULE.fullmatch(lines[1]):
        return block if _has(lines[0], words) else "\n".join([*lines[:2], *_kept(lines[2:], words)])
    entries = _ENTRY.split(block)
    return "\n".join(_kept(entries if len(entries) > 1 else lines, words))


def _sections(markdown: str) -> list[_Section]:
    sections = [_Section()]
    for block in _blocks(markdown):
        last = sections[-1]
        lineage = (*last.above, last) if last.heading else last.above
        if heading := _HEADING.match(block):
            level = len(heading[1])
            sections.append(_Section(block, level, tuple(each for each in lineage if each.level < level)))
        elif block == _RULE:
            sections.append(_Section(above=lineage))
        else:
            last.blocks.append(block)
    return sections


def _blocks(markdown: str) -> Iterator[str]:
    """Paragraphs, headings and fenced code. An underlined heading comes as one that starts with `#`."""
    lines: list[str] = []
    fence = ""
    for line in [*markdown.splitlines(), ""]:
        if fence:
            lines.append(line)
            fence = "" if line.strip().startswith(fence) else fence
        elif len(lines) == 1 and _UNDERLINE.fullmatch(line.rstrip()):
            yield f"{'#' if line[0] == '=' else '##'} {lines.pop()}"
        elif (opening := _FENCE.match(line)) or _HEADING.match(line) or not line.strip():
            yield from ["\n".join(lines)] if lines else []
            lines, fence = ([line], opening[1]) if opening else ([], "")
            yield from [line] if _HEADING.match(line) else []
        else:
            lines.append(line)
    yield from ["\n".join(lines)] if lines else []
