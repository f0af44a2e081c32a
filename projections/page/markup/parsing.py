"""The one way in which HTML is parsed."""

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser


def tree_of(markup: str) -> LexborHTMLParser:
    # With its events, the parser looks through a whole `select` for each option that it adds.
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)
