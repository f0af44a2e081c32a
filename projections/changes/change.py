"""One difference, and the walk that finds them in any value."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

import msgspec

Part: TypeAlias = Literal["tool", "input", "output", "program", "wording", "template", "entity", "capability"]

# What tells the members of a list apart, so that one more at its head is not a change to all the rest.
_IDENTITIES = ("name", "key", "input", "language", "when")


class Change(msgspec.Struct, frozen=True):
    """`before` is None for what was added, and `after` for what was removed. Both are plain JSON."""

    part: Part
    place: str  # Such as `query.maxLength`, `items[].price` or `steps[result].extractor.selector`.
    before: Any
    after: Any
    breaks: bool = False  # A call that worked may now be refused, or its caller may misread the result.

    @property
    def kind(self) -> Literal["added", "removed", "changed"]:
        return "added" if self.before is None else "removed" if self.after is None else "changed"


def within(place: str, name: str) -> str:
    return f"{place}.{name}" if place else name


def differences(part: Part, place: str, before: Any, after: Any) -> Iterator[Change]:
    """The smallest pieces in which two values differ."""
    if before == after:
        return
    if isinstance(before, msgspec.Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            yield from differences(part, within(place, name), getattr(before, name), getattr(after, name))
    elif isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            yield from differences(part, within(place, name), before.get(name), after.get(name))
    elif _are_structs(before) and _are_structs(after):
        yield from _member_differences(part, place, before, after)
    else:
        yield Change(part, place, _plain(before), _plain(after))


def _member_differences(part: Part, place: str, before: Sequence[Any], after: Sequence[Any]) -> Iterator[Change]:
    old, new = _by_identity(before), _by_identity(after)
    for identity in old | new:
        member = f"{place}[{identity}]" if identity else place
        yield from differences(part, member, old.get(identity), new.get(identity))
    if [each for each in old if each in new] != [each for each in new if each in old]:
        yield Change(part, within(place, "order"), list(old), list(new))


def _are_structs(value: object) -> bool:
    return isinstance(value, tuple | list) and all(isinstance(member, msgspec.Struct) for member in value)


def _by_identity(members: Sequence[Any]) -> dict[str, Any]:
    for attribute in _IDENTITIES:
        names = [getattr(member, attribute, None) for member in members]
        if None not in names and len(set(names)) == len(names):
            return dict(zip(map(str, names), members, strict=True))
    return {str(index): member for index, member in enumerate(members)}


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
