"""Telling a signed-in answer from a stranger's, by how the two differed in an experiment.

Many a site gives a stranger no error, but a 404 or only its public things.
"""

import re
from collections.abc import Iterable, Sequence

from webmorph.events.http import Page, Request
from webmorph.projections.page.addresses.risk import is_sign_in, is_sign_out
from webmorph.runtime.sessions.session import Sign

_MARK = re.compile(
    r"""(?:href|action|data-url|hx-post)=["'][^"'<>\s?#;]{1,200}["'?#;]"""  # An address, up to where a token may start.
    r"|>\s{0,200}[^<>\s][^<>\n]{1,60}\s{0,200}<"  # A short text.
    r'|"[\w-]{1,60}": ?(?:"[^"\\]{0,60}"|[\w.-]{1,30}[,}\s]|[\[{]\s{0,40}[\]}"{])'  # A member of a JSON object.
)
_LONGEST_READ = 1 << 20
_MOST_MARKS = 100


def learn(request: Request, inside: Sequence[Page], outside: Sequence[Page | None]) -> Sign | None:
    """From several answers with the session and without, so that what changes by itself is left out.

    None among those without stands for one that led to a sign-in page.
    """
    if not all(page.response.ok for page in inside):
        return None
    ins, outs = [_text(page) for page in inside], [_text(page) if page else "" for page in outside]
    ours, theirs = _only_in(ins, outs), _only_in(outs, ins)
    exits = [mark for mark in ours if is_sign_out(_wording(mark))]
    entrances = [mark for mark in theirs if is_sign_in(_wording(mark))]
    is_refused = not any(page and page.response.ok for page in outside)
    # A cookie that only put a banner away makes a difference too.
    is_still_invited = any(is_sign_in(_wording(mark)) for mark in _only_in(ins, []))
    if not (exits or is_refused or (ours and (entrances or not is_still_invited))):
        return None
    ours, theirs = ours[:_MOST_MARKS], theirs[:_MOST_MARKS]
    return Sign(request, tuple(ours), tuple(theirs), tuple(exits[:_MOST_MARKS]), tuple(entrances[:_MOST_MARKS]))


def vouches(sign: Sign, page: Page) -> bool:
    """Whether any page of the site shows by itself that it was seen signed in."""
    text = _text(page)
    return _share(sign.exits, text) > 0 and _share(sign.entrances, text) == 0


def is_shown(sign: Sign, page: Page) -> bool:
    """For the answer to the sign's own request."""
    if not page.response.ok:
        return False
    text = _text(page)
    if sign.exits:
        return _share(sign.exits, text) > _share(sign.entrances, text)
    if sign.inside:
        return _share(sign.inside, text) > _share(sign.outside, text)
    return _share(sign.outside, text) == 0


def _text(page: Page) -> str:
    return page.body[:_LONGEST_READ].decode(errors="replace")


def _only_in(texts: Sequence[str], others: Iterable[str]) -> list[str]:
    first, *rest = (dict.fromkeys(_MARK.findall(text)) for text in texts)
    elsewhere = {mark for text in others for mark in _MARK.findall(text)}
    return [mark for mark in first if mark not in elsewhere and all(mark in marks for marks in rest)]


def _wording(mark: str) -> str:
    """A text, or the last segment of an address."""
    if mark.startswith(">"):
        return mark[1:-1]
    return "" if mark.startswith('"') else mark.partition("=")[2][1:-1].rstrip("/").rpartition("/")[2]


def _share(marks: Sequence[str], text: str) -> float:
    return sum(mark in text for mark in marks) / max(len(marks), 1)
