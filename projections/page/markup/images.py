"""Where an image is, also if a script is to load it later and `src` holds a stand-in."""

from webmorph.projections.page.markup.dom import Node

_SOURCES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo", "data-srcset", "src", "srcset")


def image_source(image: Node) -> str:
    sources = (_first_of(image.get(name)) if "srcset" in name else image.get(name).strip() for name in _SOURCES)
    return next((source for source in sources if source and not source.startswith("data:")), "")


def _first_of(candidates: str) -> str:
    return next(iter(candidates.split()), "").rstrip(",")
