"""JSON or YAML text as plain values."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from webmorph.events.errors import WebMorphError

_DEEPEST = 200
_MOST_VALUES = 3_000_000  # With every alias written out.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d{1,17})?", re.ASCII)
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}


class DescriptionError(WebMorphError):
    """A description cannot be read. The message names the cause."""


def parse(text: str) -> Any:
    """Raises `DescriptionError`."""
    text = text.removeprefix("\ufeff")
    if not text.lstrip().startswith(("{", "[")):
        return _parse_yaml(text)
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        raise DescriptionError(f"It is not valid JSON: {error}.") from error
    except RecursionError as error:
        raise DescriptionError("It is nested too deeply.") from error


def _parse_yaml(text: str) -> Any:
    import yaml

    try:
        return _assembled(yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except (yaml.YAMLError, UnicodeError) as error:
        place = f" (line {mark.line + 1})" if (mark := getattr(error, "problem_mark", None)) else ""
        raise DescriptionError(f"It is not valid YAML{place}.") from error


@dataclass
class _Collection:
    """A mapping or sequence whose end has not come yet."""

    is_mapping: bool
    anchor: str | None
    values_before: int
    members: list[Any] = field(default_factory=list)  # Of a mapping, keys and values by turns.

    @property
    def awaits_key(self) -> bool:
        return self.is_mapping and len(self.members) % 2 == 0

    def value(self) -> Any:
        if not self.is_mapping:
            return self.members
        pairs = zip(self.members[::2], self.members[1::2], strict=True)
        own = {key: value for key, value in pairs if isinstance(key, str)}
        merged = own.pop("<<", [])
        for other in merged if isinstance(merged, list) else [merged]:
            if isinstance(other, dict):
                own |= {key: value for key, value in other.items() if key not in own}
        return own


def _assembled(events: Iterable[Any]) -> Any:
    """The first document, as the JSON that it stands for: keys are strings, and so are dates and `no`.

    `safe_load` would follow YAML 1.1 in those, overflow the C stack on deep nesting, and expand merges without bound.
    """
    import yaml

    open_ones = [_Collection(False, None, 0)]
    anchored: dict[str | None, tuple[Any, int]] = {}  # Each with its size.
    total = 0
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            is_text = open_ones[-1].awaits_key or not event.implicit[0]
            open_ones[-1].members.append(event.value if is_text else _scalar(event.value))
            anchored[event.anchor] = open_ones[-1].members[-1], 1
        elif isinstance(event, yaml.AliasEvent):
            value, size = anchored.get(event.anchor, (None, 1))
            open_ones[-1].members.append(value)
            total += size
        elif isinstance(event, yaml.CollectionStartEvent):
            open_ones.append(_Collection(isinstance(event, yaml.MappingStartEvent), event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = open_ones.pop()
            open_ones[-1].members.append(closed.value())
            anchored[closed.anchor] = open_ones[-1].members[-1], total - closed.values_before
        elif isinstance(event, yaml.DocumentEndEvent):
            return open_ones[0].members[0]
        total += 1
        if len(open_ones) > _DEEPEST:
            raise DescriptionError("It is nested too deeply.")
        if total > _MOST_VALUES:
            raise DescriptionError(f"With its aliases written out, it has more than {_MOST_VALUES:,} values.")
    return None


def _scalar(text: str) -> Any:
    return json.loads(text) if _NUMBER.fullmatch(text) else _WORDS.get(text.lower(), text)
