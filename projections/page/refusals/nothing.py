"""Learning and recognising the page that a site shows when it has nothing to show."""

import re
from collections.abc import Collection, Iterable, Sequence

from webmorph.events.errors import ErrorCode
from webmorph.events.extractor import Nothing, Records
from webmorph.projections.page.languages.phrases import DENIALS
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.markup.dom import HEADINGS, Document, Node
from webmorph.projections.page.markup.furniture import main_heading
from webmorph.projections.page.markup.selectors import path_to
from webmorph.projections.page.refusals.notices import (
    LONGEST_NOTICE,
    alerts_in,
    blocks_of,
    code_for,
    errors_in,
    is_only_a_notice,
)

NONSENSE = "zqvxjkwpf"
_MOST_PHRASES = 4
_MOST_USUAL = 8
_DENIAL = re.compile(
    rf"(?<![\d.,])[0０٠۰](?![\d.,]\d)|\b(no|not|none|nothing|sorry|empty|zero)\b|n['’]t\b|{DENIALS}",
    re.I,
)
_STOCK_DENIAL = re.compile(
    r"(there (are|were|is) )?(no|0) (\w+ ){0,2}(results?|records?|items?|entries|matches|found|yet)\W*|nothing \w+\W*",
    re.I,
)
# Outside the list's container, the words must leave no doubt that they are about the list.
_PLAIN_DENIAL = re.compile(
    r"(sorry\W+)?((there (are|were|is) )?(no|0) ((matching |search )?(data|results?|records?|items?|entries|matches)"
    r"( available)?|(\w+ ){1,3}(found|to (display|show)|match(es|ed|ing)? (your|the|these|this)( \w+){1,2}))"
    r"( (for|matching) [^.]{1,40})?|nothing (was )?(found|to (display|show)))\W*",
    re.I,
)
_SAYS_NONE = re.compile(r"\b(no|0) (\w+ )?(results?|matches)|nothing (was )?found", re.I)
_GONE = re.compile(
    r"\W*((sorry|oops|error)\W+)?(404\W*|(404\W+)?(\w+ )?not found\W*(404\W*)?"
    r"|(the|this|that) (\w+ ){1,6}((could ?n[o'’]t|can(no|['’])t) be found|(was|is) not found|does ?n[o'’]t exist"
    r"|no longer exists|is no longer available|has been (removed|deleted))\W*|no such \w+\W*"
    r"|((seite|artikel) nicht gefunden|page (introuvable|non trouvée)|página no encontrada|страница не найдена)\W*)",
    re.I,
)
# How much longer than the bare page we saw another may be: it repeats the caller's words.
_BARE_SLACK = 100
_LONGEST_ERROR_PAGE = 1200


def _has(phrase: str, blocks: Sequence[str]) -> bool:
    pattern = re.compile(r"(?<![A-Za-z\d.,])" + r"\d+(?:[.,]\d+)?".join(map(re.escape, phrase.split("{n}"))))
    # A notice is a short block of its own, not some words in a long text.
    return any(len(block) < len(phrase) + 300 and pattern.search(block) for block in blocks)


def learn_nothing(empty: Sequence[Document], full: Sequence[Document]) -> Nothing:
    """The words that pages with nothing have and pages with something lack."""
    usual = [block for document in full for block in blocks_of(document)]
    novel = _novel((block for document in empty for block in blocks_of(document)), usual)
    alarms = (text for document in (*empty, *full) for text in alerts_in(document))
    worded = (text for document in empty for text in errors_in(document))
    harmless = tuple(text for text in dict.fromkeys([*alarms, *worded]) if _has(text, usual) or not _is_outage(text))
    if denials := [piece for piece in novel if _DENIAL.search(piece) and not _is_outage(piece)]:
        return Nothing(tuple(denials[:_MOST_PHRASES]), usual=harmless[:_MOST_USUAL])
    if not empty:
        return Nothing(usual=harmless[:_MOST_USUAL])
    holder = max(empty[0].body.shown(), key=lambda node: len(node.own_text))
    return Nothing(
        frame=path_to(holder, empty[0]),
        text_length=sum(map(len, blocks_of(empty[0]))),
        links=_count_links(empty[0]),
        usual=harmless[:_MOST_USUAL],
    )


def learn_recommending(empty: Sequence[Document], full: Sequence[Document], shown: Collection[Node]) -> Nothing:
    """For a page that has the things `shown` in place of hits. It may deny nothing, and only introduce them."""
    things = [part.text for record in shown for part in record.walk() if part.text]
    nothing = learn_nothing(empty, full)
    denials = tuple(phrase for phrase in nothing.phrases if not _has(phrase, things))
    leads = [
        block
        for document in empty
        for block in blocks_of(document)
        if NONSENSE in block.lower() or any(node.text == block for node in document.select(", ".join(HEADINGS)))
    ]
    usual = [*things, *(block for document in full for block in blocks_of(document))]
    introductions = [piece for piece in _novel(leads, usual) if "{n}" not in piece and not _is_outage(piece)]
    return Nothing(denials or tuple(introductions[:_MOST_PHRASES]), recommends=True, usual=nothing.usual)


def _novel(blocks: Iterable[str], usual: Sequence[str]) -> list[str]:
    """The pieces of the blocks, between repeats of the nonsense word, that the usual ones lack."""
    pieces = (
        # Counts and timings vary, but a zero is the message.
        re.sub(r"(?<![\d.,])(?![0０٠۰](?![.,]?\d))\d+([.,]\d+)?", "{n}", piece).strip(" \"'“”„«»‘’:：「」『』")[:120]
        for block in blocks
        for piece in re.split(NONSENSE, block, flags=re.I)
    )
    return [piece for piece in dict.fromkeys(pieces) if len(piece.encode()) >= 5 and not _has(piece, usual)]


def _is_outage(text: str) -> bool:
    """The nonsense search may itself have met flood control, or a fault."""
    code = code_for(text.replace("{n}", "1"))
    return code in (ErrorCode.BLOCKED, ErrorCode.RUNTIME_ERROR) and not _SAYS_NONE.search(text)


def _count_links(document: Document) -> int:
    return sum(node.tag == "a" for node in document.body.shown())


def says_nothing(document: Document, nothing: Nothing) -> bool:
    blocks = blocks_of(Document(document.page) if nothing.anywhere else document) if nothing.phrases else []
    return any(_has(phrase, blocks) for phrase in nothing.phrases)


def denies(document: Document, nothing: Nothing) -> bool:
    """In the words that we learnt, or in stock ones."""
    stock = (pattern.fullmatch(block) for block in blocks_of(document) for pattern in (_PLAIN_DENIAL, _STOCK_DENIAL))
    return says_nothing(document, nothing) or any(stock)


def says_gone(document: Document) -> bool:
    """Whether the page is no more than a plain "not found", in words that we were never shown."""
    blocks = blocks_of(document)
    sentences = (sentence for block in blocks for sentence in re.split(r"(?<=[.!]) ", block))
    return sum(map(len, blocks)) <= LONGEST_NOTICE and any(map(_GONE.fullmatch, sentences))


def is_about_nothing(document: Document, nothing: Nothing) -> bool:
    """For a page of no known kind. It may offer some links beside its notice, but an article may only quote one."""
    if sum(map(len, blocks_of(document))) > _LONGEST_ERROR_PAGE:
        return False
    headings = (main_heading(document), *re.split(r" [-|–—·:]+ ", document.title))
    is_told = is_only_a_notice(document) and says_nothing(document, nothing)
    return is_told or says_gone(document) or any(map(_GONE.fullmatch, headings))


def is_empty(document: Document, records: Records) -> bool:
    """Whether a page without records is an empty list. One that reports an error never is."""
    nothing = records.nothing
    if _any_is_news(alerts_in(document), nothing):
        return False
    if says_nothing(document, nothing):
        return True
    # A list that goes on has records, though scripts may be what draws them.
    goes_on = next_page(document) and not (records.drawn and nothing.vacant)
    if goes_on or _any_is_news(errors_in(document), nothing):
        return False
    is_denied = any(map(_PLAIN_DENIAL.fullmatch, blocks_of(document))) and is_only_a_notice(document)
    return is_denied or _is_bare(document, records)


def _any_is_news(notices: Sequence[str], nothing: Nothing) -> bool:
    """Many sites put "No results" in an alert, too."""
    unusual = (notice for notice in notices if notice not in nothing.usual and not _PLAIN_DENIAL.fullmatch(notice))
    return any(not any(_has(phrase, [notice]) for phrase in nothing.phrases) for notice in unusual)


def holders_of(records: Records, document: Document) -> list[Node]:
    return document.select(records.selector.rpartition(" > ")[0] or "html")


def _is_bare(document: Document, records: Records) -> bool:
    """Whether a page without records is empty, though it lacks the words that we learnt."""
    nothing = records.nothing
    if nothing.frame and document.first(nothing.frame):
        length = sum(map(len, blocks_of(document)))
        if length <= nothing.text_length + _BARE_SLACK and _count_links(document) <= nothing.links:
            return True
    holders = holders_of(records, document)
    # A site that has words for no hits, and shows those in place of its container, has failed to fill that.
    may_be_vacant = nothing.vacant or not (records.drawn or nothing.phrases)
    return bool(holders) and all(_STOCK_DENIAL.fullmatch(each.text) if each.text else may_be_vacant for each in holders)
