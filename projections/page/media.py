"""What sort of body a response has."""

import re

from webmorph.events.http import Page

_TEXT_TYPE = re.compile(r"text/(plain|(x-)?(markdown|rst))\b", re.I)


def is_html(page: Page) -> bool:
    media_type = page.response.header("content-type").lower()
    return "html" in media_type or (not media_type and page.body.lstrip()[:1] == b"<")


def is_document(page: Page) -> bool:
    """A site that answers every unknown path with its shell must not have that taken for a piece of text."""
    return bool(re.match(rb"\s*<(!doctype|html)", page.body[:2000], re.I))


def is_plain_text(page: Page) -> bool:
    return bool(_TEXT_TYPE.match(page.response.header("content-type"))) and not is_document(page)
