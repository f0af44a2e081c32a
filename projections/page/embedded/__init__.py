"""The data that a page carries for programs: JSON-LD, microdata, meta properties and its scripts' state."""

from webmorph.projections.page.embedded.json_ld import json_ld_in
from webmorph.projections.page.embedded.sections import embedded_data

__all__ = ["embedded_data", "json_ld_in"]
