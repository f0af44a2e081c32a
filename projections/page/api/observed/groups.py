"""Which recorded reads are one operation, asked with different values."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from webmorph.events.base import Pairs
from webmorph.events.urls import origin_of, path_of
from webmorph.projections.page.addresses.parameters import arranges, routes, turns_pages
from webmorph.projections.page.addresses.templates import affixes
from webmorph.projections.page.api.observed.reads import Read
from webmorph.projections.page.sets import group_by, overlap
from webmorph.projections.page.text.words import vocabulary

PLACE = "{}"
_DEEPEST = 12
_MOST_SHAPES = 10  # Compared in one place.
_ALIKE = 0.7
# A number, perhaps with a slug; a UUID, hash or long key; a short code such as `B0042`.
_ID = re.compile(r"\d+(-.+)?|(?=.*\d)([0-9a-f-]{12,}|[a-z0-9]{16,})|[a-z]{1,3}-?\d{3,}[a-z]?", re.I | re.ASCII)
_ROOT = re.compile(r"_?(api|rest|json|ajax)|v\d[\w.]*|\d+\.\d+", re.I)
_NAMES_A_QUERY = vocabulary("operationName extensions documentId doc_id")  # Where a persisted one has no document.


class Template(NamedTuple):
    method: str
    origin: str
    segments: tuple[str, ...]  # As written, or with a `PLACE`.
    fixed: Pairs  # The parameters that say which operation it is.
    document: str
    operation: str


Groups: TypeAlias = dict[Template, list[Read]]


def grouped(reads: Sequence[Read]) -> Groups:
    groups = {_template_of(group[0]): group for group in group_by(reads, _template_of)}
    for index in range(_DEEPEST, 0, -1):
        groups = _merged_at(index, groups)
    return groups


def segments_in(read: Read) -> list[str]:
    return path_of(read.request.url).split("/")[1:]


def is_root(segment: str) -> bool:
    """It says where the API is, or which version, and nothing of what is asked for."""
    return bool(_ROOT.fullmatch(segment))


def _template_of(read: Read) -> Template:
    segments = segments_in(read)
    opened = (
        segment if read.document or not _is_id(segment, before) else _opened(segment)
        for before, segment in zip(["", *segments], segments, strict=False)
    )
    fixed = tuple(sorted(pair for pair in read.values.items() if _picks_operation(*pair, read)))
    document = " ".join(read.document.split())
    return Template(read.request.method, origin_of(read.request.url), tuple(opened), fixed, document, read.operation)


def _is_id(segment: str, before: str) -> bool:
    """The 2 of `/api/2/` is a version."""
    stem = segment.removesuffix(affixes(segment)[2])
    return bool(_ID.fullmatch(stem)) and not is_root(stem) and not (is_root(before) and len(stem) == 1)


def _opened(segment: str) -> str:
    return PLACE + affixes(segment)[2]


def _picks_operation(key: str, value: str, read: Read) -> bool:
    is_route = routes(key) and key != "title" and not turns_pages(key) and not value.isdecimal()
    return is_route or key in _NAMES_A_QUERY or (key == "query" and bool(read.document))


def _merged_at(index: int, groups: Groups) -> Groups:
    """Requests that differ in this segment alone, and get alike answers, name different things of one kind."""
    merged: Groups = {}
    for siblings in group_by(groups, lambda each: _kinship(each, index, groups[each])):
        for alike in _by_shape(siblings, groups):
            template = _with_place(alike[0], index) if len(alike) > 1 else alike[0]
            merged.setdefault(template, []).extend(read for each in alike for read in groups[each])
    return merged


def _kinship(template: Template, index: int, reads: Sequence[Read]) -> object:
    """Equal for templates that may differ just in a name at this segment."""
    if template.document or index >= len(template.segments) or not template.segments[index]:
        return template
    # After a root or an id comes a kind of thing, and `/api/books` is not `/api/authors` however alike they look.
    before = template.segments[index - 1]
    if is_root(before) or before.isdecimal() or PLACE in before or is_root(template.segments[index]):
        return template
    return _with_place(template, index), frozenset(key for read in reads for key in read.values if not arranges(key))


def _with_place(template: Template, index: int) -> Template:
    segments = template.segments
    return template._replace(segments=(*segments[:index], _opened(segments[index]), *segments[index + 1 :]))


def _by_shape(templates: Sequence[Template], groups: Groups) -> list[list[Template]]:
    kinds: list[tuple[frozenset[str], list[Template]]] = []
    for template in templates:
        shape = max((read.shape for read in groups[template]), key=len)
        alike = (kind for other, kind in kinds[:_MOST_SHAPES] if shape and overlap(shape, other) > _ALIKE)
        if kind := next(alike, None):
            kind.append(template)
        else:
            kinds.append((shape, [template]))
    return [kind for _, kind in kinds]
