"""Differences between two editions of a tool."""

from collections.abc import Iterator

from msgspec.structs import replace

from webmorph.events.tool import Tool
from webmorph.projections.changes.change import Change, differences
from webmorph.projections.changes.schemas import schema_changes


def tool_changes(before: Tool, after: Tool) -> list[Change]:
    """The contract's first, then the program's, then the wording's. Rank and evidence are no part of a tool's use."""
    changes = [
        *_own_changes(before, after),
        *schema_changes("input", before.input_schema, after.input_schema),
        *schema_changes("output", before.output_schema, after.output_schema),
        *differences("output", "errors", before.errors, after.errors),
        *map(_of_program, differences("program", "", before.program, after.program)),
        *differences("wording", "description", before.description, after.description),
        *differences("wording", "examples", before.examples, after.examples),
    ]
    return sorted(changes, key=lambda change: change.part == "wording")


def _own_changes(before: Tool, after: Tool) -> Iterator[Change]:
    if before.name != after.name:
        yield Change("tool", "name", before.name, after.name, breaks=True)
    if before.effect != after.effect:
        yield Change("tool", "effect", before.effect, after.effect, breaks=True)
    if before.preconditions != after.preconditions:
        needs_more = not {*after.preconditions} <= {*before.preconditions}
        yield Change("tool", "preconditions", [*before.preconditions], [*after.preconditions], needs_more)
    yield from differences("tool", "transport", before.transport, after.transport)
    yield from differences("tool", "timeout", before.timeout, after.timeout)


def _of_program(change: Change) -> Change:
    """A caller sees nothing of a program, except that a URL which it has kept may no longer be accepted."""
    refuses_more = ".accepts." in change.place and not {*change.before} <= {*change.after}
    return replace(change, place=change.place.removeprefix("routes."), breaks=refuses_more)
