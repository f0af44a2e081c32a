"""Learning and recognising the page that a site shows when it has nothing to show."""

import re
from collections.abc import Sequence

from webmorph.events.extractor import Nothing, Records
from webmorph.projections.page.dom import INLINE, Document
from webmorph.projections.page.selectors import path_to

NONSENSE = "zqvxjkwpf"
_MOST_PHRASES = 4
_DENIAL = re.compile(
    r"(?<![\d.,])0(?![\d.,]\d)|\b(no|not|none|nothing|sorry|empty|zero|kein\w*|nichts?|aucune?|ning[uú]n\w*|nessun\w*"
    r"|nenhum\w*|geen|niet|brak|inga|не|нет|ничего)\b|n['’]t\b|ありません|見つかりません|没有|沒有|未找到|없습니다",
    re.I,
)
_STOCK_DENIAL = re.compile(
    r"(there (are|were|is) )?(no|0) (\w+ ){0,2}(results?|records?|items?|entries|matches|found|yet)\W*|nothing \w+\W*",
    re.I,
)
# How much longer than the bare page we saw another may be: it repeats the caller's words.
_BARE_SLACK = 100


def _blocks(document: Document) -> list[str]:
    """The page's own text, a paragraph or heading at a time."""
    holders = (node for node in document.body.shown() if node.own_text)
    blocks = (next((above for above in node.lineage() if above.tag not in INLINE), node) for node in holders)
    return [
        block.text if all(part.tag in INLINE for part in block.elements) else block.own_text
        for block in dict.fromkeys(blocks)
    ]


def _has(phrase: str, blocks: Sequence[str]) -> bool:
    pattern = re.compile(r"(?<![A-Za-z\d.,])" + r"\d+(?:[.,]\d+)?".join(map(re.escape, phrase.split("{n}"))))
    # A notice is a short block of its own, not some words in a long text.
    return any(len(block) < len(phrase) + 300 and pattern.search(block) for block in blocks)


def learn_nothing(empty: Sequence[Document], full: Sequence[Document]) -> Nothing:
    """The words that pages with nothing have and pages with something lack."""
    usual = [block for document in full for block in _blocks(document)]
    pieces = (
        # Counts and timings vary, but a zero is the message.
        re.sub(r"(?<![\d.,])(?!0(?![.,]?\d))\d+([.,]\d+)?", "{n}", piece).strip(" \"'“”„«»‘’:")[:120]
        for document in empty
        for block in _blocks(document)
        for piece in re.split(NONSENSE, block, flags=re.I)
    )
    novel = [piece for piece in dict.fromkeys(pieces) if len(piece) >= 5 and not _has(piece, usual)]
    if denials := [piece for piece in novel if _DENIAL.search(piece)]:
        return Nothing(tuple(denials[:_MOST_PHRASES]))
    if not empty:
        return Nothing()
    holder = max(empty[0].body.shown(), key=lambda node: len(node.own_text))
    length = sum(map(len, _blocks(empty[0])))
    return Nothing(frame=path_to(holder, empty[0]), text_length=length, links=_count_links(empty[0]))


def _count_links(document: Document) -> int:
    return sum(node.tag == "a" for node in document.body.shown())


def says_nothing(document: Document, nothing: Nothing) -> bool:
    blocks = _blocks(document) if nothing.phrases else []
    return any(_has(phrase, blocks) for phrase in nothing.phrases)


def is_bare(document: Document, records: Records) -> bool:
    """Whether a page without records is empty, though it lacks the words that we learnt."""
    nothing = records.nothing
    if nothing.frame and document.first(nothing.frame):
        length = sum(map(len, _blocks(document)))
        if length <= nothing.text_length + _BARE_SLACK and _count_links(document) <= nothing.links:
            return True
    holders = document.select(records.selector.rpartition(" > ")[0] or "html")
    return bool(holders) and all(not holder.text or _STOCK_DENIAL.fullmatch(holder.text) for holder in holders)
