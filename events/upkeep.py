"""What happens to a tool after it is published. Tools are named as they were generated."""

from typing import Literal, TypeAlias

from webmorph.events.base import Event, Json, Value
from webmorph.events.skill import Call
from webmorph.events.tool import Tool, Trials, Verdict, Version

# A site is `closed` if it asks for a sign-in, a key or consent, and `unreachable` also if it is failing or blocks us.
# A list is `empty` if the site says that it has nothing in it, which proves nothing either way.
Finding: TypeAlias = Literal["sound", "broken", "empty", "closed", "unreachable"]


class Case(Value, frozen=True):
    """A tool, with what is known of it from its last validation."""

    tool: Tool
    trials: Trials
    calls: tuple[Call, ...] = ()
    paged: bool = False  # Its cursor was seen to give more.


class ToolFaltered(Event, frozen=True, kw_only=True, tag="tool.faltered"):
    """A served call failed, and the tool's known examples showed that the site was the cause."""

    version: Version
    cause: str  # What they showed. Nothing of the caller's is kept.


class ToolRecovered(Event, frozen=True, kw_only=True, tag="tool.recovered"):
    """A served call succeeded after one had faltered."""

    version: Version


class UpkeepRequested(Event, frozen=True, kw_only=True, tag="upkeep.requested"):
    """It commits with the start of its run, and holds all that the run needs of earlier ones."""

    cases: tuple[Case, ...]  # Every published tool, because one may give examples for another.
    examined: tuple[str, ...]
    mendable: tuple[str, ...] = ()  # Those to repair, if they are broken.


class ToolRevalidated(Event, frozen=True, kw_only=True, tag="tool.revalidated"):
    version: Version
    verdict: Verdict
    finding: Finding


class ExamplesRenewed(Event, frozen=True, kw_only=True, tag="examples.renewed"):
    """The site no longer has the things that the tool's examples named, and the tool works on these."""

    version: Version
    examples: tuple[Json, ...]
    trials: Trials


class RepairDrafted(Event, frozen=True, kw_only=True, tag="repair.drafted"):
    """A new program under the name and contract of a broken tool. It counts once it has passed validation."""

    replaces: Version
    tool: Tool
    trials: Trials
    by: Literal["values", "rediscovery"]
    lost: tuple[str, ...] = ()  # Fields that the site no longer shows, which the contract allows to be null.


class RediscoveryRequested(Event, frozen=True, kw_only=True, tag="rediscovery.requested"):
    """Some tool's requests no longer lead to its values, so the run goes on to study the site."""


class RepairFailed(Event, frozen=True, kw_only=True, tag="repair.failed"):
    """One way gave no draft. Another may follow."""

    version: Version
    reason: str
