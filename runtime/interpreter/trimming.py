"""The inputs that are ours and not the site's: they say how much of what was read to give."""

from collections.abc import Sequence
from typing import NamedTuple

from webmorph.events.base import Json
from webmorph.events.extractor import Field
from webmorph.events.program import Program
from webmorph.events.tool import OWN_INPUTS
from webmorph.runtime.interpreter.cursors import Cursor, parse_cursor


class Trim(NamedTuple):
    cursor: Cursor
    limit: int | None
    fields: frozenset[str] | None  # With those that always stay.
    find: str

    def cut(self, items: Sequence[Json], known: Sequence[Field]) -> list[Json]:
        if self.fields is None:
            return list(items[: self.limit])
        # A sum means nothing without its currency.
        has_money = any(field.type == "money" and field.name in self.fields for field in known)
        kept = self.fields | {field.name for field in known if has_money and field.type == "currency"}
        return [{name: value for name, value in item.items() if name in kept} for item in items[: self.limit]]


def parted(program: Program, arguments: Json) -> tuple[Trim, Json]:
    """Ours, and the site's. A tool that was made before a name became ours may have bound it to the site."""
    ours = OWN_INPUTS - {binding.input for route in program.routes for binding in route.bindings}
    own = {name: value for name, value in arguments.items() if name in ours}
    trim = Trim(
        cursor=parse_cursor(own.get("cursor", "")),
        limit=int(own["limit"]) if "limit" in own else None,
        fields=frozenset({"title", "url", *program.identifiers, *own["fields"]}) if "fields" in own else None,
        find=own.get("find", ""),
    )
    return trim, {name: value for name, value in arguments.items() if name not in ours}
