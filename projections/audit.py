"""Each call of an action that a person agreed to."""

from datetime import datetime
from typing import NamedTuple

from webmorph.events.actions import ActionBegun, ActionEnded, Ending
from webmorph.events.base import Entry

AUDIT_EVENTS = (ActionBegun, ActionEnded)


class Use(NamedTuple):
    time: datetime
    begun: ActionBegun
    ended: ActionEnded | None = None

    @property
    def ending(self) -> Ending:
        """Without one, it is under way or its process died."""
        return self.ended.ending if self.ended else "unknown"


class Audit:
    def __init__(self) -> None:
        self.uses: dict[str, Use] = {}  # By ticket, oldest first.
        self.position = 0

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case ActionBegun(ticket=ticket) as begun:
                self.uses[ticket] = Use(entry.time, begun)
            case ActionEnded(ticket=ticket) as ended:
                self.uses[ticket] = self.uses[ticket]._replace(ended=ended)
            case _:
                return
        self.position = entry.position
