"""What teaches an agent the site. Tools are named as they were generated, whatever they have been renamed to."""

from webmorph.events.base import Event, Json, Value
from webmorph.events.tool import Version


class Advice(Value, frozen=True):
    """A model's words on one thing that a user may want."""

    intent: str
    tools: tuple[str, ...]  # In the order of their use.
    note: str = ""


class SiteSummarised(Event, frozen=True, kw_only=True, tag="site.summarised"):
    purpose: str
    guidance: tuple[Advice, ...] = ()
    by_model: bool = False


class Call(Value, frozen=True):
    """A call that succeeded, and its answer in short."""

    arguments: Json
    records: tuple[Json, ...] = ()  # Its items or its one thing, with long texts cut, less those of earlier calls.
    keys: tuple[str, ...] = ()  # A hash for each thing in the answer.
    cursor: str = ""  # If there was more.
    length: int = 0  # Of its one thing's content.


class ToolSampled(Event, frozen=True, kw_only=True, tag="tool.sampled"):
    """The calls with which a tool passed validation. The first is its example."""

    version: Version
    calls: tuple[Call, ...]


class Handoff(Value, frozen=True):
    """A field of one tool's records is a value for another tool's input."""

    giver: Version
    field: str
    taker: Version
    input: str
    giver_arguments: Json  # Of the call that gave the value.
    taker_arguments: Json  # Of the call that took it, and gave the thing.


class HandoffProven(Event, frozen=True, kw_only=True, tag="handoff.proven"):
    handoff: Handoff
