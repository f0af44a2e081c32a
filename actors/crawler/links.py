"""What a link says for and against following it, before anything is known of its page."""

import re

from webmorph.events.http import REDACTED
from webmorph.events.outline import Link, Outline
from webmorph.events.settings import Settings
from webmorph.events.urls import path_of, query_of, segments_of
from webmorph.projections.page.addresses.parameters import changes_view, routes, sizes_pages, sorts, turns_pages
from webmorph.projections.page.addresses.personal import personal_part
from webmorph.projections.page.addresses.risk import acting_part, is_button_label
from webmorph.projections.page.languages.glossary import in_english
from webmorph.projections.page.lists.paging import PAGE_IN_PATH
from webmorph.projections.page.text.words import vocabulary, words_of

_FILE_ENDINGS = vocabulary(
    """7z atom avi avif bundle bz2 css csv deb diff dmg doc docx epub exe gif gz ico ics iso jar jpeg jpg js json md5
    mov mp3 mp4 patch pdf png ppt pptx rdf rss svg tar tgz tsv ttf txt wav webm webp whl woff woff2 xls xlsx xml xz
    zip"""
)
_FEEDS = vocabulary("atom feed rss")
_DATED = re.compile(r"(^|[/=])(19|20)\d\d([/-]\d\d?){0,2}/?($|&)")
_INVITING = vocabulary(
    """all archive archives blog browse catalog catalogue categories category collections directory docs documentation
    explore find forum index library list news search shop store"""
)
_DULL = vocabulary(
    """about account activity api basket blame calendar cart checkout commit compare contact contributions cookie
    cookies copyright debug diff disclaimer disclaimers download graph help hidden history imprint info legal license
    licenses log permalink policy preferences print privacy raw revision revisions settings source stats talk terms"""
)
# Their answer is different every time, and a run must be repeatable.
_RANDOM = vocabulary("random randompage lucky")
_MAKING = vocabulary("apply compare compose draft import invite new propose")
_LONGEST_ORDER = 4  # Words.
_LONGEST_VALUE = 7  # Words. A longer parameter is a saved query or a message, and names no page.


def is_allowed(link: Link, settings: Settings) -> bool:
    if settings.session and (personal_part(settings.below_start(link.url)) or _may_start_work(link)):
        return False
    return settings.includes(link.url) and not settings.excludes(link.url)


def _may_start_work(link: Link) -> bool:
    """For a member, opening "New file" may lock a page or start a draft. An icon does not say what it does."""
    if any(" ".join(words_of(segment)) in _MAKING for segment in segments_of(link.url)[1:]):
        return True
    first, *rest = in_english(words_of(link.text)) or [""]
    makes_one = first in _MAKING and not link.text.endswith("s")  # "New arrivals" is a list.
    is_order = len(rest) < _LONGEST_ORDER and (makes_one or is_button_label(link.text))
    return link.place != "item" and (is_order or not link.text)


def is_worth_a_look(link: Link, source: Outline) -> bool:
    """Later pages and other orders of a list are the prober's to try."""
    path, segments = path_of(link.url), segments_of(link.url)
    is_file = "." in path and path.rpartition(".")[2].lower() in _FILE_ENDINGS
    if is_file or _FEEDS.intersection(segments) or _RANDOM.intersection(words_of(link.url)):
        return False
    if REDACTED in link.url or acting_part(link.url):
        return False
    if link.place == "item":
        return True
    new = [(key, value) for key, value in query_of(link.url) if value and (key, value) not in query_of(source.url)]
    is_same_path = path == path_of(source.url)
    turns = any(turns_pages(key) and (value.isdigit() or not routes(key)) for key, value in new)
    if PAGE_IN_PATH.search(path) or link.url == source.next or (turns and is_same_path and source.next):
        return False
    is_same_page = is_same_path and set(query_of(source.url)) <= set(query_of(link.url))
    return not any(
        changes_view(key) or (is_same_page and (sorts(key) or sizes_pages(key))) or len(value.split()) > _LONGEST_VALUE
        for key, value in new
    )


def price_of(link: Link) -> float:
    """Low for what may lead to a site's things, and high for calendars, diffs, facets and small print."""
    query = [(key, value) for key, value in query_of(link.url) if value]
    segments = segments_of(link.url)
    label = in_english(words_of(link.text))[:4] if link.place != "item" else []
    place = words_of(" ".join([*segments[-2:], *(f"{key} {value}" for key, value in query)]))
    last = [] if query else in_english(words_of(" ".join(segments[-1:])))
    has_count = len(label) > 1 and label[-1].isdecimal() and int(label[-1][:9]) > 1
    return (
        1.5 * min(sum(not routes(key) for key, _ in query), 1 if link.place == "item" else len(query))
        + 4.5 * bool(_DULL.intersection([*label, *place]) and link.place != "item")
        + 4 * bool(_DATED.search(link.url))
        + 0.3 * len(segments)
        + 0.5 * (not link.text)
        - 1.5 * bool(_INVITING.intersection([*label, *last]))
        - 1 * any(len(words) == 1 and words[0].endswith("s") for words in (label, last))
        - 1.5 * has_count
    )
