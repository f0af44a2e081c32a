"""Telling a bot check from a page that only speaks of one, or that loads the script of a firm which sells them."""

import re

from webmorph.events.http import Response
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.refusals.notices import without_echo

_DEMAND = re.compile(
    r"^\W*(just a moment|one more step|attention required|(security|browser|human|bot) (check(point)?|verification))"
    r"\W*(\||$)"
    r"|(checking|verifying) (your browser|if the site connection|that you are)|pardon our interruption"
    r"|(verify(ing)?|confirm|prove|mak(e|ing) sure) (that )?you('| a|’)re (a |not a )?(human|robot|bot)"
    r"|are you a (human|robot)|(human|person),? (and )?not a (ro)?bot|think (that )?you (are|were) a (ro)?bot"
    r"|unusual traffic|complete the (security check|captcha)|request unsuccessful|client challenge|press (&|and) hold"
    r"|enable (js|javascript) and (cookies to continue|disable any ad)|ddos[ -](guard|protection by)"
    r"|you have been blocked|requested url was rejected|access to this page has been denied"
    r"|access denied.{0,300}(reference|error code|incident|support id|firewall)"
    r"|dass sie (ein mensch|kein roboter) sind|vous (n['’]êtes pas un robot|êtes (un )?humain)"
    r"|(eres|es) (un )?(ser )?humano|no (eres|es) un robot|вы не робот|ロボットではない|人机验证",
    re.I | re.M,
)
# What only a check loads. The scripts that watch a site's ordinary pages have other addresses.
_MACHINERY = re.compile(
    r"captcha-delivery\.|_cf_chl_opt|/challenge-platform/[\w/]*orchestrate|<iframe[^<>]{0,200}_Incapsula_Resource"
    r"|gokuProps|px-captcha|sec-(if-)?cpt|sucuri_cloudproxy|/_fs-ch-|anubis_challenge|window\.KPSDK=.{0,600}/ips\.js"
    r"|window\[.bobcmn.\]|/\.well-known/(ddos-guard|sgcaptcha)",
    re.I | re.S,
)
_WIDGET = "[class*=captcha], [id*=captcha], [id*=challenge], [class*=turnstile]"
_WORDLESS = 200


def is_challenge(document: Document, response: Response, lines: list[str]) -> bool:
    """For a page that says little, which is `lines`."""
    length = sum(map(len, lines))
    is_bare = len(document.select("a[href]")) <= 5
    widgets = [widget for widget in document.select(_WIDGET) if not _guards_a_form(widget)]
    if widgets and response.status not in (200, 404, 410):
        return True
    if is_bare and length < _WORDLESS and _MACHINERY.search(document.html):
        return True
    has_widget = any(not widget.furniture for widget in widgets)
    if not (has_widget or (is_bare and not _is_a_document(document, response))):
        return False
    said = without_echo("\n".join([document.title, *lines]), document)
    return bool(_DEMAND.search(said) or _DEMAND.search(said.replace("\n", " ")))


def _guards_a_form(widget: Node) -> bool:
    """A contact or sign-in form may have a CAPTCHA, which then stands before nothing that we ask for."""
    form = widget.closest("form")
    return bool(form and _has_other_business(form))


def _has_other_business(form: Node) -> bool:
    fields = (field for field in form.find_all("input", "textarea") if "captcha" not in field.get("name").lower())
    kinds = [field.get("type").lower() or field.tag for field in fields]
    return not {"email", "password", "textarea"}.isdisjoint(kinds) or kinds.count("text") + kinds.count("input") > 1


def _is_a_document(document: Document, response: Response) -> bool:
    """A short post on a plain site may quote a check's words. A check has no author, date or form to write in."""
    marks = document.select("article, time[datetime], [rel=author]")
    marks += filter(_has_other_business, document.select("form"))
    return response.status == 200 and any(not mark.furniture for mark in marks)
