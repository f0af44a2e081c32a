"""Changes, as text."""

import json
from collections.abc import Sequence
from typing import Any

from webmorph.projections.changes import Change
from webmorph.runtime.cli.terminal import say

_MARKS = {"added": "+", "removed": "-", "changed": "~"}
_LONGEST_VALUE = 160
_LONGEST_PAIR = 60  # Longer values get a line each.
_CONTEXT = 30


def say_changes(changes: Sequence[Change], indent: str = "") -> None:
    for change in changes:
        warning = "  (breaks callers)" if change.breaks else ""
        heading = f"{indent}{_MARKS[change.kind]} {change.part} {change.place}"
        match _sides(change):
            case []:
                say(f"{heading}{warning}")
            case [value]:
                say(f"{heading}: {value}{warning}")
            case [before, after] if len(before + after) <= _LONGEST_PAIR:
                say(f"{heading}: {before} -> {after}{warning}")
            case [before, after]:
                say(f"{heading}{warning}\n{indent}    was {before}\n{indent}    now {after}")


def _sides(change: Change) -> list[str]:
    before, after = change.before, change.after
    if change.kind != "changed":
        value = after if before is None else before
        return [] if value == change.place else [_cut(_text(value))]
    if isinstance(before, list) and isinstance(after, list) and len(_text([before, after])) > _LONGEST_PAIR:
        lost, gained = [each for each in before if each not in after], [each for each in after if each not in before]
        if (lost or gained) and len(lost) < len(before):
            parts = (f"{verb} {_cut(_text(some))}" for verb, some in (("lost", lost), ("gained", gained)) if some)
            return ["; ".join(parts)]
    old, new = _text(before), _text(after)
    if max(len(old), len(new)) <= _LONGEST_VALUE:
        return [old, new]
    # Two long values are cut where they part, or they would look the same.
    parting = next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), len(old))
    return [_cut(each, max(0, min(parting, len(new)) - _CONTEXT)) for each in (old, new)]


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cut(text: str, start: int = 0) -> str:
    end = start + _LONGEST_VALUE
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
