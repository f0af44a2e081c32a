"""What sort of body a response has."""

import codecs
import re

from webmorph.events.http import Page

_TEXT_TYPE = re.compile(r"text/(plain|(x-)?(markdown|rst))\b")


def is_html(page: Page) -> bool:
    declared = page.response.content_type
    return "html" in declared if declared else _opening(page).startswith(b"<")


def is_document(page: Page) -> bool:
    """A site that answers every unknown path with its shell must not have that taken for a piece of text."""
    return _opening(page).startswith((b"<!doctype", b"<html"))


def is_plain_text(page: Page) -> bool:
    return bool(_TEXT_TYPE.match(page.response.content_type)) and not is_document(page)


def _opening(page: Page) -> bytes:
    return page.body.removeprefix(codecs.BOM_UTF8).lstrip()[:20].lower()
