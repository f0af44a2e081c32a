"""What SKILL.md says of the hand-offs."""

from collections.abc import Iterator, Sequence

from webmorph.events.skill import Handoff
from webmorph.events.tool import Tool
from webmorph.projections.skill import Skill
from webmorph.runtime.skills.quoting import listed


def handoffs(skill: Skill) -> Iterator[str]:
    """Tools that take the same from one giver share a line."""
    pairs: dict[tuple[str, str], list[Handoff]] = {}
    for handoff in skill.handoffs:
        pairs.setdefault((handoff.giver.tool, handoff.taker.tool), []).append(handoff)
    takers: dict[tuple[str, str], list[str]] = {}
    for keys, proven in pairs.items():
        giver, taker = (skill.tools[key] for key in keys)
        are_needed = any(each.input in taker.input_schema["required"] for each in proven)
        passed = (", and " if are_needed else ", or ").join(_passing(each, giver, taker) for each in proven)
        takers.setdefault((giver.name, passed + _kept(proven, taker)), []).append(taker.name)
    yield from ["A real call proved each of these.", ""] if takers else []
    yield from (f"- `{giver}` → {listed(names)}: pass {how}." for (giver, how), names in takers.items())


def _passing(handoff: Handoff, giver: Tool, taker: Tool) -> str:
    gives_several = "items" in giver.record_fields.get(handoff.field, {})
    takes_several = "items" in taker.input_schema["properties"][handoff.input]
    value = f"one of `{handoff.field}`" if gives_several else f"`{handoff.field}`"
    if handoff.field == handoff.input and not (gives_several or takes_several):
        return value
    return f"{value} {'in' if takes_several else 'as'} `{handoff.input}`"


def _kept(proven: Sequence[Handoff], taker: Tool) -> str:
    """An id may mean something only within the list that gave it."""
    given, taken = proven[0].giver_arguments, proven[0].taker_arguments
    others = [name for name in taker.input_schema["required"] if name not in ("query", *(p.input for p in proven))]
    same = [name for name in others if name in given and given[name] == taken[name]]
    return f", with the same {listed(same)}" if same else ""
