"""Reading one field's value, and settling a column's type."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from webmorph.events.extractor import Field, FieldType, Notation, Piece
from webmorph.events.wire import fill
from webmorph.projections.page.languages.glossary import translated
from webmorph.projections.page.languages.phrases import MULTIPLIER, is_relative_time
from webmorph.projections.page.markup.dom import Document, Node, leads_away
from webmorph.projections.page.markup.images import image_source
from webmorph.projections.page.markup.moments import exact_text
from webmorph.projections.page.prices.current import current_price_text, is_former_price
from webmorph.projections.page.text.dates import date_notation, read_date
from webmorph.projections.page.text.values import (
    are_rates_alike,
    currency_in,
    is_exact,
    money_in,
    money_notation,
    number_notation,
    numerals_in,
    read_money,
    read_number,
    without_money,
    without_numerals,
)
from webmorph.projections.page.text.words import identifier, stem, tidy, words_of

Scalar: TypeAlias = str | int | float | None

LONGEST_TEASER = 400  # A record that leads to its own page need not repeat it.
LONGEST_VALUE = 1500
LONGEST_UNLINKED = 4000  # What a record without a page leaves out, no tool can give.
MOST_VALUES = 30
# For columns of the site that are called what the contract's own fields are.
STAND_INS = {"title": "heading", "url": "address", "content": "text", "next_cursor": "next"}
_BLANKS = frozenset({"", "-", "–", "—", "n/a", "N/A", "?"})
_READ_MORE = re.compile(
    r"[\s\[(]*(continue reading|read more|weiterlesen|lire la suite|leer más|leggi tutto|leia mais|lees meer"
    r"|читать далее|続きを読む|阅读全文|اقرأ المزيد)\W*$",
    re.I,
)
_LEADS_NUMBER = re.compile(r"(\D*[:：(])?\W*\d")
_COUNTER = re.compile(r"^\s*[件個个条條回次点人名개건명회]\s*$")  # It says only that things were counted.
_IS_NO_COUNT = re.compile(rf"[^\W\d_][-#/]?\d|\d{MULTIPLIER}")
_LONGEST_TYPED = 100
_LONGEST_BYLINE = 80
# After a space, "Chapter 1.2" and "Minutes 3.4.2024" would look like one.
_VERSION = re.compile(
    r"(?<=\w)(?:-v?|@| v)(?!\d+\.\d+\.\d{4}$)(\d+(?:\.\d+)+(?:[-.+]?(?:a|b|alpha|beta|rc|dev|post)\.?\d*)?)$"
)


def text_at(node: Node, field: Field) -> str:
    if field.attribute == "src":
        return image_source(node)
    if field.attribute:
        return tidy(node.get(field.attribute))
    text = node.own_text if field.own_text else node.text
    if field.type in ("money", "currency"):
        return current_price_text(node, text) if is_former_price(node) == field.former else ""
    whole = tidy(node.get("title"))
    is_cut = text.endswith(("...", "…")) and whole.startswith(text.rstrip(".… "))
    return whole if is_cut else exact_text(node, text)


def value_of(text: str, field: Field, document: Document) -> Scalar:
    """None if the text is blank, or is not of the field's type."""
    match field.type:
        case "text":
            return _READ_MORE.sub("", piece_of(text, field.piece).removeprefix(field.prefix)).strip() or None
        case "url":
            return _url_in(text, field, document)
        case _ if len(text) > _LONGEST_TYPED:
            return None
        case "number":
            return read_number(text, field.notation)
        case "money":
            return read_money(text, field.notation)
        case "currency":
            return currency_in(text, document.language)
        case "date":
            return read_date(text, field.notation, document.language)
        case "boolean":
            return None  # Only JSON has them.


def piece_of(text: str, piece: Piece) -> str:
    """A title without a byline is all work."""
    work, _, author = text.rpartition(" by ")
    match piece:
        case "work" | "author" if work and len(author) <= _LONGEST_BYLINE:
            return work if piece == "work" else author
        case "version":
            return found[1] if (found := _VERSION.search(text[-_LONGEST_TYPED:])) else ""
        case _:
            return "" if piece == "author" else text


def _url_in(text: str, field: Field, document: Document) -> str | None:
    if field.prefix:  # The value stands in a piece of script, as in `show(12)`.
        text = match[1] if (match := re.match(rf"{re.escape(field.prefix)}([^'\"`(),;]+)", text)) else ""
    address = fill(field.template, "", text) if text and field.template else text
    return document.resolve(address) if leads_away(address) else None


def type_of(column: Sequence[str], language: str) -> tuple[FieldType, Notation]:
    texts = [text for text in column if text not in _BLANKS]
    if not texts or max(map(len, texts)) > _LONGEST_TYPED:
        return "text", "standard"
    most = 0.8 * len(texts)
    notation = date_notation(texts, language)
    if sum(read_date(text, notation, language) is not None for text in texts) >= most:
        return "date", notation
    sums = [found[0] for text in texts if len(text) <= 50 and (found := money_in(text))]
    if len(sums) >= most or _are_prices_or_words(texts):
        settled = money_notation(sums, language) if are_rates_alike(texts) else None
        return ("money", settled) if settled else ("text", "standard")
    if _is_numeric(texts) and (settled := number_notation((numerals_in(text)[0] for text in texts), language)):
        return "number", settled
    return "text", "standard"


def _are_prices_or_words(texts: Sequence[str]) -> bool:
    """Bare sums for the most part, and else words such as "Sold out"."""
    figured = [text for text in texts if numerals_in(text)]
    return len(figured) >= len(texts) / 2 and all(
        money_in(each) and not words_of(without_money(each)) for each in figured
    )


def _is_numeric(texts: Sequence[str]) -> bool:
    """One number each, among the same few words: "1 comment" and "12 comments", but not "2 KB" and "3 MB"."""
    if any(len(numerals_in(text)) != 1 or _IS_NO_COUNT.search(text) or is_relative_time(text) for text in texts):
        return False
    if not all(map(is_exact, texts)) or _are_versions(texts):
        return False
    # After a bare word, a number is part of a name or a date: "Room 4", "May 2015".
    if not all(_LEADS_NUMBER.match(text) for text in texts):
        return False
    # In "In stock (9 available)", the words say more than the number that remarks on them.
    if any(re.match(r"[^\W\d]\D*\(\d+ \w", text) for text in texts):
        return False
    # A lone letter that is no unit of measure is an abbreviation, and would make no name: "312 p".
    if any(re.search(r"\d ?(?![ghlmst])[a-z]\.?$", text) for text in texts):
        return False
    phrases = (words_of(without_numerals(text)) for text in texts)
    wordings = {tuple(map(stem, translated(words) or words)) for words in phrases}
    return len(wordings) == 1 and len(wording := wordings.pop()) <= 4 and "ago" not in wording


def _are_versions(texts: Sequence[str]) -> bool:
    """Beside 1.9, 1.10 is not 1.1."""
    decimals = {match[1] for text in texts if (match := re.fullmatch(r"\d+\.(\d\d?)", text))}
    return any(len(each) == 1 for each in decimals) and any(each[1:] == "0" for each in decimals)


def with_unit(name: str, field: Field, texts: Sequence[str]) -> str:
    """A number loses its unit, so the name must carry it: "weight" of "12 kg" is `weight_kg`."""
    if field.type != "number":
        return "date" if (field.type, name) == ("date", "data") else name  # As several languages call it.
    unit = identifier(_COUNTER.sub("", without_numerals(max(texts, key=len)).replace("%", "percent")))
    return name if set(map(stem, words_of(unit))) <= set(map(stem, words_of(name))) else f"{name}_{unit}"
