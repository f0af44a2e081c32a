"""Pages that stand in front of a site: bot checks, sign-in forms, and shells that only scripts can fill."""

import re
import shlex

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.http import Response
from webmorph.events.outline import Wall
from webmorph.events.urls import origin_of
from webmorph.projections.page.dom import Document
from webmorph.projections.page.furniture import main_lines

_CHALLENGE_TEXT = re.compile(
    r"just a moment|checking your browser|checking if the site connection|attention required|pardon our interruption"
    r"|(verify|confirm|prove|making sure) (that )?you('| a|’)re (a |not a )?(human|robot|bot)|are you a (human|robot)"
    r"|unusual traffic|complete the (security check|captcha)|request unsuccessful",
    re.I,
)
_CHALLENGE_WIDGET = "[class*=captcha], [id*=captcha], [id*=challenge], [class*=turnstile]"
# A wall has little to say. An article about CAPTCHAs has much.
_WALL_LENGTH = 800


def wall_of(document: Document, response: Response) -> Wall | None:
    text = " ".join(main_lines(document))
    if len(text) > _WALL_LENGTH:
        return None
    few_links = len(document.select("a[href]")) <= 5
    widgets = document.select(_CHALLENGE_WIDGET)
    is_in_the_way = few_links or any(not widget.furniture for widget in widgets)
    if is_in_the_way and _CHALLENGE_TEXT.search(f"{document.title} {text}"):
        return "challenge"
    if widgets and response.status != 200:
        return "challenge"
    if any(not field.furniture for field in document.select("input[type=password]")):
        return "login"
    if few_links and len(document.body.text) < 100 and re.search(r"<script[^<>]{0,200}src=", document.html, re.I):
        return "script"
    return None


def refusal_in(document: Document, response: Response) -> CallError | None:
    """The error that a response amounts to, if it is a wall or has an error status."""
    url, status = response.url, response.status
    wall = wall_of(document, response)
    if wall == "challenge":
        return CallError(
            ErrorCode.BLOCKED,
            f"{url} answered with a bot check, which WebMorph does not evade. Ask the site's owner to let it in.",
        )
    if status == 401 and "json" in response.header("content-type"):
        command = f"webmorph credentials set {shlex.quote(origin_of(url))}"
        message = f"{url} asks for a credential. Its operator should set one with `{command}`, and run the site again."
        return CallError(ErrorCode.PERMISSION_DENIED, message)
    if status == 401 or (wall == "login" and status not in (404, 410)):
        return CallError(ErrorCode.PERMISSION_DENIED, f"{url} asks for a sign-in. Only public pages can be read.")
    if status in (403, 451):
        return CallError(ErrorCode.BLOCKED, f"{url} refused us with status {status}. Ask the site's owner for access.")
    if status == 429:
        return CallError(ErrorCode.BLOCKED, f"{url} is limiting our requests (status 429). Wait, then try again.")
    if status in (404, 410):
        return CallError(ErrorCode.NOT_FOUND, f"The site has nothing at {url} (status {status}). Check what you gave.")
    if not response.ok:
        return CallError(ErrorCode.RUNTIME_ERROR, f"{url} answered with status {status}. Try again later.")
    return None
