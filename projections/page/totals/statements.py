"""The whole numbers that an answer states beside its records, each with the place where it stands."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from webmorph.events.extractor import Records, Total
from webmorph.events.http import Page
from webmorph.projections.page.data.paging import said_beside
from webmorph.projections.page.data.values import data_of
from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Node
from webmorph.projections.page.markup.furniture import read_once
from webmorph.projections.page.markup.selectors import names_of
from webmorph.projections.page.taking import records_on

_WHOLE = r"\d{1,3}(?:[,.\s'’٬]\d{3}){1,3}|\d{1,12}"
# A whole number, any other run of digits such as a price or a time, a word, or one sign.
_TOKEN = re.compile(rf"(?:{_WHOLE})(?![.,:/]?\d)|\d+(?:[.,:/]\d+)*|[^\W\d]+|\S")
_IN_HEADER = re.compile(r"(?:.*/)?(\d{1,12})")  # As it is, or after a range.
_DASHES = frozenset("-‐‑‒–—−~〜～…")
_ASKED = "_"  # Stands for the words that were searched for, which a page repeats.
NUMBER = "{n}"
_MOST_TOKENS = 40
_STEM = 4


class Statement(NamedTuple):
    place: Total
    value: int
    line: tuple[str, ...] = ()  # The words around it.
    follows_range: bool = False  # Of the records that this page has, as in "21 to 40 of 134".


def statements_in(page: Page, records: Records, count: int, asked: str) -> list[Statement]:
    """`count` is how many records the page has, and `asked` what it was searched for."""
    headers = ((name, _IN_HEADER.fullmatch(value)) for name, value in page.response.headers)
    found = [Statement(Total(header=name), int(number[1])) for name, number in headers if number]
    if records.syntax != "html":
        said = said_beside(data_of(page, records.syntax, records.within), records)
        numbers = ((pointer, str(value)) for pointer, value in said if re.fullmatch(r"\d{1,12}", str(value)))
        return [*found, *(Statement(Total(pointer=pointer), int(value)) for pointer, value in numbers)]
    document = read_once(page)
    listed = {part for record in records_on(document, records) for part in record}
    for holder, texts in _lines(document.body, listed if count else ()):
        tokens = [token for text in texts for token in _TOKEN.findall(_without(asked, text).lower())]
        if len(tokens) <= _MOST_TOKENS:
            found += _in_line(tokens, ".".join([holder.tag, *names_of(holder)[:1]]), count)
    return found


def key_of(place: Total) -> tuple[object, ...]:
    """Equal for "1 result" and "2 results"."""
    sides = (tuple(word.removesuffix("s")[:_STEM] for word in side.split()) for side in (place.before, place.after))
    return (place.header, place.pointer, place.element, *sides)


def _lines(holder: Node, skipped: Collection[Node]) -> Iterator[tuple[Node, list[str]]]:
    """The texts that each block element has outside the blocks within it."""
    blocks: list[Node] = []

    def texts_in(node: Node) -> Iterator[str]:
        for child in node.children:
            if isinstance(child, str):
                yield child
            elif child.hidden or child.tag in CONTROLS or child in skipped:
                continue
            elif child.tag in INLINE:
                yield from texts_in(child)
            else:
                blocks.append(child)

    yield holder, list(texts_in(holder))
    for block in blocks:
        yield from _lines(block, skipped)


def _without(asked: str, text: str) -> str:
    echo = rf"(?<![A-Za-z\d])(?<!\d[.,]){re.escape(asked)}(?![A-Za-z]|[.,]?\d)"
    return re.sub(echo, f" {_ASKED} ", text, flags=re.I) if asked else text


def _in_line(tokens: Sequence[str], element: str, count: int) -> Iterator[Statement]:
    values = {at: int(re.sub(r"\D", "", each)) for at, each in enumerate(tokens) if re.fullmatch(_WHOLE, each)}
    line = tuple(NUMBER if token[0].isdecimal() else token for token in tokens)
    spans = (at for at, first in values.items() if values.get(at + 2) == first + count - 1)
    start = next((at for at in spans if tokens[at + 1] in _DASHES or tokens[at + 1].isalpha()), None)
    whole = None if start is None else next((at for at in range(start + 3, start + 7) if at in values), None)
    for at, value in values.items():
        if start is None or at not in (start, start + 2):
            before, after = reversed(_up_to_a_word(line[:at][::-1])), _up_to_a_word(line[at + 1 :])
            place = Total(element=element, before=" ".join(before), after=" ".join(after))
            yield Statement(place, value, line, follows_range=at == whole)


def _up_to_a_word(tokens: Sequence[str]) -> Sequence[str]:
    end = next((at for at, token in enumerate(tokens) if token[0].isalpha() or token in (NUMBER, _ASKED)), len(tokens))
    return tokens[: end + 1]
