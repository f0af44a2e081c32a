"""Titles that end in a value of its own, with no markup between the two: an author's name, or a version."""

import re

from msgspec.structs import replace

from webmorph.events.extractor import Field, Piece
from webmorph.projections.page.fields import piece_of
from webmorph.projections.page.lists.columns import Column

_FEWEST = 4
_FULL_NAME = re.compile(r"[^\Wa-z\d_].* [^\Wa-z\d_]\S*")
_AUTHORS = re.compile(r"(authors?|artists?|creators?|writers?)\W*", re.I)


def with_endings(title: Field, column: Column) -> list[Field]:
    """The title, and what nearly all of its values end in. "Stand by Me" is one row of many, and stays whole."""
    if _has_bylines(column):
        return [replace(title, piece="work"), replace(title, name="author", piece="author")]
    return [title, replace(title, name="version", piece="version")] if _pieces(column, "version") else [title]


def _pieces(column: Column, piece: Piece) -> list[str]:
    """Nothing unless nearly all have one."""
    found = [value for text in column.present if (value := piece_of(text, piece))]
    return found if len(found) >= max(_FEWEST, 0.9 * len(column.present)) else []


def _has_bylines(column: Column) -> bool:
    names = _pieces(column, "author")
    if not names or len(set(_pieces(column, "work"))) < 0.8 * len(names):
        return False
    # "Sales by region" has neither a person's name nor a page that speaks of authors.
    are_names = sum(bool(_FULL_NAME.fullmatch(name)) for name in names) >= 0.7 * len(names)
    captions = [node.text for node in column.documents[0].select("option, th, label")]
    marks = [name.removeprefix("data-") for name in column.slot.nodes[0].attributes]
    return are_names or any(map(_AUTHORS.fullmatch, [*captions, *marks]))
