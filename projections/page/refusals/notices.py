"""What a page says in place of an answer: an error, a refusal, or a request to come back later."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.urls import path_of, query_of
from webmorph.projections.page.addresses.parameters import sorts
from webmorph.projections.page.addresses.risk import acts
from webmorph.projections.page.markup.dom import CONTROLS, INLINE, Document, Node
from webmorph.projections.page.markup.selectors import names_of
from webmorph.projections.page.text.words import shorten, vocabulary

LONGEST_NOTICE = 300
_LONGEST_NOTICE_PAGE = 800
_ERROR_CLASSES = vocabulary("error errors errorlist errorbox danger failure fatal exception")
_ERROR_WORDS = re.compile(
    r"\b(errors?|failed|failure|exception|unavailable|went wrong|timed out|fehler|erreur)\b", re.I
)
_COMMAND = re.compile(r"\W*(new|add|create|clear|reset|back|go back|return|home|try|advanced|sign|log)\b", re.I)
_TOO_FAST = re.compile(
    r"too (many (requests|searches|queries)|quickly|fast|often|soon)|rate.limit|flood (control|protection)|slow down"
    r"|(again in|wait) (\w+ ){0,2}\d+ (more )?seconds?|\d+ seconds between",
    re.I,
)
_OUT_OF_ORDER = re.compile(
    r"(for|under|undergoing|scheduled|planned) maintenance|maintenance mode|be back (shortly|soon)"
    r"|(temporarily|currently|service|search|index|database) (is )?(unavailable|offline|down|disabled)"
    r"|(internal|server|database|unexpected) error|an error (has )?occurred|something went wrong|try (again )?later"
    r"|(could ?n[o']t|can ?no?t|can't|unable to|failed to) connect|too many connections|connection refused|sqlstate",
    re.I,
)
_BAD_INPUT = re.compile(
    r"too (\w+ or )?(short|long|common)|(at least|minimum of|more than|fewer than) \w+ (characters|letters)"
    r"|invalid (search|query|input|value|date)|(query|search|value|date) is (invalid|not valid)",
    re.I,
)
# In this order, because "too many searches, try again later" is no outage.
_REFUSALS = (
    (_TOO_FAST, ErrorCode.BLOCKED, "is limiting our requests. Wait, then try again."),
    (_BAD_INPUT, ErrorCode.INPUT_INVALID, "did not accept the input. Change it, then try again."),
    (_OUT_OF_ORDER, ErrorCode.RUNTIME_ERROR, "is out of order. Try again later."),
)


def blocks_of(document: Document) -> list[str]:
    """The page's own text, a paragraph or heading at a time."""
    holders = (node for node in document.body.shown() if node.own_text)
    blocks = (next((above for above in node.lineage() if above.tag not in INLINE), node) for node in holders)
    return [
        block.text if all(part.tag in INLINE for part in block.elements) else block.own_text
        for block in dict.fromkeys(blocks)
    ]


def alerts_in(document: Document) -> list[str]:
    """What the markup calls an alert or an error. These often stand above the main content."""

    def below(node: Node) -> Iterator[str]:
        for child in node.elements:
            if child.hidden or not child.text or child.tag in CONTROLS or child.tag in ("a", "label", "nav"):
                continue
            is_marked = child.get("role") == "alert" or _ERROR_CLASSES.intersection(child.markup_words)
            yield from [child.text] if is_marked and len(child.text) <= LONGEST_NOTICE else below(child)

    return list(below(document.body))


def errors_in(document: Document) -> list[str]:
    """The short blocks whose words tell of an error, whatever their markup."""
    short = (block for block in blocks_of(document) if len(block) <= LONGEST_NOTICE)
    return [block for block in short if _is_alarming(without_echo(block, document))]


def without_echo(text: str, document: Document) -> str:
    """Less what the visitor gave: someone who searches for "server error" gets these words back."""
    given = [value for _, value in query_of(document.url)]
    boxes = document.select("input:not([type]), input[type=search], input[type=text]")
    for words in (each.strip() for each in [*given, *(box.get("value") for box in boxes)]):
        if " " in words or _is_alarming(words):
            text = re.sub(re.escape(words), " ", text, flags=re.I)
    return text


def _is_alarming(text: str) -> bool:
    return bool(_ERROR_WORDS.search(text) or code_for(text))


def code_for(notice: str) -> ErrorCode | None:
    return next((code for pattern, code, _ in _REFUSALS if pattern.search(notice)), None)


def is_only_a_notice(document: Document) -> bool:
    """Whether the page says little, and shows nothing that could be a record in markup that we do not know."""
    shown = list(document.body.shown())
    if sum(len(node.own_text) for node in shown) > _LONGEST_NOTICE_PAGE:
        return False
    if any(node.tag == "a" and _may_lead_to_item(node, document) for node in shown):
        return False
    holders = {above for node in shown if node.own_text for above in node.lineage()}
    parts = (node for node in holders if node.tag not in INLINE and node.tag not in ("label", "th"))
    alike = Counter((node.parent, node.tag, *names_of(node)[:1]) for node in parts if not node.find_all(*CONTROLS))
    # Two bare paragraphs or boxes are layout. Two of anything else are a run.
    return all(count < 2 + (kind[1:] in (("p",), ("div",))) for kind, count in alike.items())


def _may_lead_to_item(link: Node, document: Document) -> bool:
    url = document.link_of(link)
    if not url or not link.text or acts(url, link.text) or (_COMMAND.match(link.text) and len(link.text.split()) < 4):
        return False
    new = set(query_of(url)) - set(query_of(document.url))
    return path_of(url) != path_of(document.url) or (bool(new) and not any(sorts(key) for key, _ in new))


def complaint_in(document: Document, usual: tuple[str, ...] = ()) -> CallError | None:
    """The error that a page's notice amounts to, where its words leave no doubt."""
    notices = [*alerts_in(document), *(errors_in(document) if is_only_a_notice(document) else [])]
    for pattern, code, advice in _REFUSALS:
        for notice in notices:
            if notice not in usual and pattern.search(without_echo(notice, document)):
                return CallError(code, f"The site at {document.url} {advice} {_quoted(notice)}")
    return None


def changed(document: Document, how: str, usual: tuple[str, ...] = ()) -> CallError:
    """The site has changed, unless the page gives another reason."""
    return complaint_in(document, usual) or CallError(
        ErrorCode.SITE_CHANGED,
        f"The page at {document.url} {how}. If the input is right, the site has changed. "
        f"{_quotation_of(document, usual)}".rstrip(),
    )


def _quotation_of(document: Document, usual: tuple[str, ...] = ()) -> str:
    """A sentence that quotes the page's notice, if it has one."""
    alerts = [alert for alert in alerts_in(document) if alert not in usual]
    captions = {node.text for node in document.select("label, legend")}
    blocks = blocks_of(document) if is_only_a_notice(document) else []
    notices = alerts or [block for block in blocks if block not in captions]
    return _quoted(max(notices, key=len)) if notices else ""


def _quoted(notice: str) -> str:
    # As JSON, so that the site's words cannot pass for ours.
    return f"The page says: {json.dumps(shorten(notice, 200), ensure_ascii=False)}"
