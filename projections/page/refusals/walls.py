"""Pages that stand in front of a site: bot checks, requests to sign in or to consent, and shells for scripts."""

import re
import shlex

from webmorph.events.errors import SIGN_IN_ADVICE, CallError, ErrorCode, Failure
from webmorph.events.http import Page, Response
from webmorph.events.outline import Wall
from webmorph.events.urls import origin_of
from webmorph.projections.page.markup.dom import Document
from webmorph.projections.page.markup.furniture import main_lines, read
from webmorph.projections.page.refusals.challenges import is_challenge
from webmorph.projections.page.refusals.gates import asks_for_consent, asks_to_sign_in

# A wall has little to say. An article about CAPTCHAs has much.
_WALL_LENGTH = 800
_CONSENT_LENGTH = 3000  # The law makes this one wordy.


def wall_of(document: Document, response: Response) -> Wall | None:
    lines = main_lines(document)
    length = len(" ".join(lines))
    if length <= _WALL_LENGTH and is_challenge(document, response, lines):
        return "challenge"
    if length <= _WALL_LENGTH and asks_to_sign_in(document):
        return "login"
    if length <= _CONSENT_LENGTH and asks_for_consent(document):
        return "consent"
    is_bare = len(document.select("a[href]")) <= 5 and len(document.body.text) < 100
    return "script" if is_bare and re.search(r"<script[^<>]{0,200}src=", document.html, re.I) else None


def refusal_in(document: Document, response: Response) -> CallError | None:
    """The error that a response amounts to, if it is a wall or has an error status."""
    url, status = response.url, response.status
    wall = wall_of(document, response)
    if wall == "challenge":
        return CallError(
            ErrorCode.BLOCKED,
            f"{url} answered with a bot check, which WebMorph does not evade. Ask the site's owner to let it in.",
        )
    if status == 401 and "json" in response.content_type:
        command = f"webmorph credentials set {shlex.quote(origin_of(url))}"
        message = f"{url} asks for a credential. Its operator should set one with `{command}`, and run the site again."
        return CallError(ErrorCode.PERMISSION_DENIED, message)
    if status == 401 or (wall == "login" and status not in (404, 410)):
        return CallError(ErrorCode.PERMISSION_DENIED, f"{url} asks for a sign-in. {SIGN_IN_ADVICE}")
    if wall == "consent" and status not in (404, 410):
        message = f"{url} shows nothing until its visitor consents, which WebMorph never does. Open it in a browser."
        return CallError(ErrorCode.PERMISSION_DENIED, message)
    if status in (403, 451):
        return CallError(ErrorCode.BLOCKED, f"{url} refused us with status {status}. Ask the site's owner for access.")
    if status == 429:
        return CallError(ErrorCode.BLOCKED, f"{url} is limiting our requests (status 429). Wait, then try again.")
    if status in (404, 410):
        return CallError(ErrorCode.NOT_FOUND, f"The site has nothing at {url} (status {status}). Check what you gave.")
    if not response.ok:
        return CallError(ErrorCode.RUNTIME_ERROR, f"{url} answered with status {status}. Try again later.")
    return None


def refusal_of(page: Page) -> Failure | None:
    """Why the page cannot be studied, if it has an error status or is a bot check."""
    refusal = refusal_in(read(page), page.response)
    return refusal.failure if refusal and (not page.response.ok or refusal.failure.code == "BLOCKED") else None


def wall_at(page: Page) -> CallError | None:
    """The error that the page amounts to, if it stands in the way of the site."""
    document = read(page)
    return refusal_in(document, page.response) if wall_of(document, page.response) not in (None, "script") else None
