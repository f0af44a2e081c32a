"""What differs between two editions of a tool, or two models of a site, and whether a caller would notice."""

from webmorph.projections.changes.change import Change
from webmorph.projections.changes.tools import tool_changes
from webmorph.projections.changes.websites import website_changes

__all__ = ["Change", "tool_changes", "website_changes"]
