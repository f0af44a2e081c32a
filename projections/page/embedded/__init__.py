"""The data that a page carries for programs: JSON-LD, microdata, meta properties and its scripts' state."""
