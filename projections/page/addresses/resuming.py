"""Whether a link to a later page stands by itself, or leans on what the site remembers of its visitor."""

from collections.abc import Iterable

from webmorph.events.urls import query_of, segments_of
from webmorph.projections.page.addresses.parameters import turns_pages
from webmorph.projections.page.text.words import plain


def repeats(url: str, values: Iterable[str]) -> bool:
    """Whether the URL holds each of these values, as a parameter or as a segment."""
    held = [*segments_of(url), *(value for key, value in query_of(url) if not turns_pages(key))]
    return {plain(value) or value for value in values if value} <= {plain(value) or value for value in held}
