"""Selectors that nobody has checked."""

from selectolax.lexbor import SelectolaxError

from webmorph.events.errors import CallError, ErrorCode
from webmorph.projections.page.markup.dom import Document, Node


def matches_of(selector: str, document: Document) -> list[Node]:
    try:
        return document.select(selector)
    except SelectolaxError:
        raise CallError(ErrorCode.INPUT_INVALID, f"{selector!r} is no CSS selector.") from None


def some_matches_of(selector: str, document: Document) -> list[Node]:
    if found := matches_of(selector, document):
        return found
    raise amiss(f"{selector!r} matches nothing on {document.url}.")


def amiss(finding: str) -> CallError:
    """The page does not have what was proposed, or pointed at."""
    return CallError(ErrorCode.LOCATOR_MISSING, finding)
