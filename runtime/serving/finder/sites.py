"""The sites that a caller means by an id, a short name, a host or a URL."""

import re
from collections.abc import Mapping

from webmorph.events.errors import WebMorphError
from webmorph.runtime.log.store import site_id, start_url
from webmorph.runtime.serving.directory import Shelf

_HOST = re.compile(r"(?:www\.)?([^_@]*)")


def sites_named(text: str, shelves: Mapping[str, Shelf]) -> set[str]:
    """A URL that is no site's own stands for its host, and a host for every site on it or below it."""
    text = text.lower()
    if named := {site for site, shelf in shelves.items() if text == shelf.prefix or ("_" in text and text == site)}:
        return named
    try:
        place = text if text in shelves else site_id(start_url(text))
    except WebMorphError:
        return set()
    if "_" in place and place in shelves:
        return {place}
    host = _host_of(place)
    return {site for site in shelves if host in site and f".{_host_of(site)}".endswith(f".{host}")}


def _host_of(site: str) -> str:
    """With its port."""
    host = _HOST.match(site)
    assert host, "it matches any text"
    return host[1]
