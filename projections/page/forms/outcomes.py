"""Where a form sends its values, and what a page shows once it has."""

import re

from webmorph.events.base import Json
from webmorph.events.http import Page
from webmorph.events.urls import origin_of, query_of, segments_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import read
from webmorph.projections.page.markup.markdown import to_markdown
from webmorph.projections.page.refusals.notices import LONGEST_NOTICE, alerts_in
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import shorten

_LONGEST_CONTENT = 4000
_MOST_NOTICES = 5
_WORD = re.compile(r"[A-Za-z_.]{1,24}")
_NOTICES = "[role=status], [aria-live], output, .alert, .flash, .messages, .notice, .toast"


def destination_of(method: str, action: str, page: str) -> str:
    """Equal for the same form on the pages of different things, whose names and numbers it leaves out."""
    own = set(segments_of(page))
    parts = ("{}" if part in own else re.sub(r"\d+", "{n}", part) for part in segments_of(action))
    path = re.sub(r"\{\}(/\{\})+", "{}", "/".join(parts))
    if method.upper() != "POST":  # A browser drops the query of such a form's address.
        return f"GET {origin_of(action)}/{path}"
    # Many sites name the deed in the query.
    pairs = sorted(pair for pair in query_of(action) if pair not in query_of(page) and not is_secret(pair[0]))
    query = "&".join(f"{key}={value if _WORD.fullmatch(value) and value not in own else '{}'}" for key, value in pairs)
    return f"POST {origin_of(action)}/{path}{f'?{query}' * bool(query)}"


def read_outcome(page: Page) -> Json:
    """The page as it is. Whether that means success is for its reader to tell."""
    document, whole = read(page), Document(page)
    quiet = (node.text for node in whole.select(_NOTICES) if not node.is_unseen)
    notices = dict.fromkeys(shorten(text, LONGEST_NOTICE) for text in (*alerts_in(whole), *quiet) if text)
    return {
        "title": shorten(document.title, LONGEST_NOTICE),
        "url": document.url,
        "notices": list(notices)[:_MOST_NOTICES],
        "content": shorten(to_markdown([document.body], (), document), _LONGEST_CONTENT),
    }
