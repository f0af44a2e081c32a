"""The session id that a site writes into its links, under a name of its own."""

import re
from collections import Counter
from collections.abc import Collection

_SESSION = re.compile(r"[?&]((\w*(?:sid|sess\w*)|zenid)=(?:(?=[a-z]*\d)[a-z\d,-]{16,}|REDACTED))(?![^&#])", re.I)
_FEWEST_LINKS = 3


def session_keys(hrefs: Collection[str]) -> list[str]:
    """A name alone proves nothing, as `newsid` shows. But no thing's id is the same in most of a page's links."""
    own = {href for href in hrefs if not href.startswith(("#", "mailto:", "tel:", "javascript:"))}
    pairs = Counter(pair for href in own for pair in set(_SESSION.findall(href)))
    return [key for (_, key), count in pairs.items() if count >= max(_FEWEST_LINKS, len(own) / 2)]
