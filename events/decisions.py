"""What an operator decides. Tools are named as they were generated, whatever they have been renamed to."""

from webmorph.events.api import Candidate
from webmorph.events.base import Event
from webmorph.events.tool import Tool, Verdict, Version


class CandidateRequested(Event, frozen=True, kw_only=True, tag="candidate.requested"):
    """It belongs to the run that listed the candidate, whose actors take up their work again."""

    candidate: Candidate  # With any values that the operator gave as its examples.


class WorkflowValidated(Event, frozen=True, kw_only=True, tag="workflow.validated"):
    """The operator's file became this tool, which was then tried on the live site. It belongs to no run."""

    name: str
    file: str  # Without its folder.
    tool: Tool
    verdict: Verdict


class ToolPublished(Event, frozen=True, kw_only=True, tag="tool.published"):
    version: Version


class ActionApproved(Event, frozen=True, kw_only=True, tag="action.approved"):
    """As a publication, for a tool that writes. No other event lets one be served."""

    version: Version


class ToolRolledBack(Event, frozen=True, kw_only=True, tag="tool.rolled_back"):
    """The version that was published before is served again."""

    version: Version


class ToolUnpublished(Event, frozen=True, kw_only=True, tag="tool.unpublished"):
    tool: str


class ToolEdited(Event, frozen=True, kw_only=True, tag="tool.edited"):
    """None leaves that part as it was."""

    tool: str
    name: str | None = None
    description: str | None = None
