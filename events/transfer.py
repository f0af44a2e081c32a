"""Tools that come from another store."""

from webmorph.events.base import Event, Value
from webmorph.events.tool import Tool, Trials


class Portable(Value, frozen=True):
    """A tool in the words that it was served with, and the calls that test it."""

    tool: Tool
    trials: Trials
    generated_as: str = ""  # Set if it was renamed. Later runs know it by this name.

    @property
    def id(self) -> str:
        return self.generated_as or self.tool.name


class ToolsSupplied(Event, frozen=True, kw_only=True, tag="tools.supplied"):
    """An operator's file, within what the operator allowed. It commits with the start of a run that studies nothing."""

    name: str  # The file's, without its folder.
    tools: tuple[Portable, ...]
