"""The data that a page carries for programs: JSON-LD, microdata, meta properties and its scripts' state."""

from webmorph.projections.page.embedded.json_ld import json_ld_in

__all__ = ["json_ld_in"]
