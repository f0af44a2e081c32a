"""Addresses that act by what the site's pages call them. The policy sees only a URL, and "Delete" may be `/do?op=7`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from webmorph.events.base import Entry, Pairs
from webmorph.events.discovery import PageInspected
from webmorph.events.harness import LinksJudged
from webmorph.events.outline import Form, Outline
from webmorph.events.urls import encode_pairs, identity, with_query
from webmorph.projections.page.addresses.risk import acting_part

_BLANK = "0"
_ANY = "*"
_NUMBERED = re.compile(r"(?<=/)\d+(?=/|$)")
_MOST_PATTERNS = 200


class _Shape(NamedTuple):
    path: str  # With every number alike.
    keys: frozenset[str]

    @classmethod
    def of(cls, url: str) -> "_Shape":
        path, query = identity(url)
        return cls(_NUMBERED.sub(_BLANK, path), frozenset(key for key, _ in query))


def links_judged(outline: Outline) -> LinksJudged:
    forms = [form for form in outline.forms if form.method == "GET" and form.action]
    writing = [form for form in forms if form.risk != "read"]
    buttons = (with_query(form.action, form.defaults) for form in writing if not _filled_in(form))
    return LinksJudged(
        harmless=tuple(link.url for link in outline.links if not link.acts),
        acting=(*(link.url for link in outline.links if link.acts and not acting_part(link.url)), *buttons),
        writing_forms=tuple(with_query(form.action, keys) for form in writing if (keys := _filled_in(form))),
    )


def _filled_in(form: Form) -> Pairs:
    return tuple((each.name, _BLANK) for each in form.controls if each.type not in ("hidden", "submit"))


class ActingAddresses:
    def __init__(self) -> None:
        self._verdicts: dict[tuple[str, Pairs], bool] = {}  # For the very URLs that are linked.
        self._harmless: set[_Shape] = set()
        self._acting: set[_Shape] = set()
        self._forms: set[_Shape] = set()

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected(outline=outline):
                self.note(links_judged(outline))
            case LinksJudged() as judged:
                self.note(judged)

    def note(self, judged: LinksJudged) -> None:
        self._verdicts = dict.fromkeys(map(identity, judged.harmless), False) | self._verdicts
        self._verdicts |= dict.fromkeys(map(identity, judged.acting), True)
        self._harmless.update(map(_Shape.of, judged.harmless))
        self._acting.update(map(_Shape.of, judged.acting))
        self._forms.update(map(_Shape.of, judged.writing_forms))

    def __contains__(self, url: str) -> bool:
        """An acting link speaks for others of its shape, unless harmless ones have that shape too."""
        if (verdict := self._verdicts.get(identity(url))) is not None:
            return verdict
        path, keys = _Shape.of(url)
        if any(form.path == path and form.keys & keys for form in self._forms):
            return True
        return any(each.path == path and each.keys <= keys for each in self._acting - self._harmless)

    def patterns(self) -> list[str]:
        """For a tool to store, and `is_among` to apply. `*` is any number in a path, or any value."""
        shapes = [
            *(self._acting - self._harmless),
            *(_Shape(path, frozenset({k})) for path, ks in self._forms for k in ks),
        ]
        general = sorted(_pattern(_with_any_number(path), ((key, _ANY) for key in keys)) for path, keys in shapes)
        linked = (_pattern(path, query) for (path, query), acts in self._verdicts.items() if acts)
        return [*general, *sorted(url for url in linked if not is_among(url, general))][:_MOST_PATTERNS]


def is_among(url: str, patterns: Iterable[str]) -> bool:
    """More parameters than a pattern has make a URL no safer."""
    path, query = identity(url)
    pairs = {*query, *((key, _ANY) for key, _ in query)}
    return any(
        own in (path, _with_any_number(path)) and pairs >= set(needed) for own, needed in map(identity, patterns)
    )


def _with_any_number(path: str) -> str:
    return _NUMBERED.sub(_ANY, path)


def _pattern(path: str, query: Iterable[tuple[str, str]]) -> str:
    return f"{path}?{encode_pairs(sorted(query))}".removesuffix("?")
