"""A tool that was made signed in says so."""

from msgspec.structs import replace

from webmorph.events.base import Event
from webmorph.events.discovery import ToolGenerated
from webmorph.events.upkeep import RepairDrafted


def needing(session: str, event: Event) -> Event:
    if not (session and isinstance(event, ToolGenerated | RepairDrafted)):
        return event
    preconditions = dict.fromkeys([*event.tool.preconditions, f"The session {session} is signed in."])
    return replace(event, tool=replace(event.tool, preconditions=tuple(preconditions)))
