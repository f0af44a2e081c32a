"""The hidden values of a form that hold for one visitor, one use or one day."""

import re
from collections.abc import Collection

from webmorph.events.extractor import Tokens
from webmorph.events.http import Page
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.refusals.notices import changed
from webmorph.projections.page.refusals.walls import refusal_in

_MINTED = re.compile(r"(?=.*\d)(?=.*[A-Za-z])([\w+/=.-]{16,}|[0-9a-f]{10,})|1\d{9}(\d{3})?", re.ASCII)


def looks_minted(text: str) -> bool:
    """Whether it is a random key or the time of day, and nothing that an author wrote."""
    return bool(_MINTED.fullmatch(text))


def extract_tokens(page: Page, tokens: Tokens) -> dict[str, str]:
    document = read(page)
    values = _hidden_in(document, [tokens.beside])
    if not page.response.ok or not values.keys() >= set(tokens.names) - {""}:
        raise refusal_in(document, page.response) or changed(document, "no longer has the form that this tool sends")
    return {name: value for name, value in values.items() if is_token(name, tokens.names)}


def is_token(key: str, names: tuple[str, ...]) -> bool:
    return key in names or ("" in names and looks_minted(key))


def hidden_values(page: Page, beside: Collection[str]) -> dict[str, str]:
    return _hidden_in(Document(page), beside)


def _hidden_in(document: Document, beside: Collection[str]) -> dict[str, str]:
    """Each form may have its own token under one name, so a form with a control named in `beside` has the last word."""
    forms = {node.closest("form") for node in document.select("input") if node.get("name") in beside}
    fields = sorted(document.select("input[type=hidden i]"), key=lambda node: node.closest("form") in forms)
    return {node.get("name"): node.get("value") for node in fields}
