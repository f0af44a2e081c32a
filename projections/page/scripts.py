"""Guessing from a page's markup whether its scripts add to it. A browser then settles it by comparison."""

import re
from collections.abc import Callable, Sequence

from webmorph.events.http import Page
from webmorph.events.outline import Form, Listing, Scripted
from webmorph.projections.page.embedded.details import embeds_thing
from webmorph.projections.page.lists.paging import next_page
from webmorph.projections.page.lists.records import MAIN_SHARE, shows_list
from webmorph.projections.page.markup.dom import CONTROLS, Document, Node
from webmorph.projections.page.markup.furniture import main_lines, read
from webmorph.projections.page.text.values import without_numerals
from webmorph.projections.page.text.words import plain, words_of

_SCRIPT = re.compile(r"<script\b(?![^<>]{0,200}(json|template))", re.I)
_WEBMCP = re.compile(r"modelContext\s{0,9}(\??\.|\)|[\"'])|<script\b[^<>]{0,300}webmcp", re.I)
_MOUNTS = ("div", "main", "section", "ul", "ol", "tbody", "table")
_MOUNT_NAME = re.compile(r"app|root|mount|result|list|grid|feed|items|rows|view|outlet|content|__", re.I)
_LOADING = re.compile(r"(loading|please wait|laden|chargement|cargando)\b.{0,30}", re.I)
_MORE = re.compile(r"(load|show|see|view) (\d+ )?more\b|more results|next\b|older\b", re.I)
_ENDLESS = re.compile(r"infinite|endless|sentinel|load-?more", re.I)
_SEARCH = re.compile(r"search|\bfind\b|such|recherch|busca|🔍|🔎", re.I)
_MENUS = "nav, [role=navigation], [role=menubar], .nav, .menu, #nav, #menu"
_CLICKABLE = frozenset({"onclick", "data-href", "data-url", "data-route"})
_POINTS = re.compile(r"clickable|cursor\W+pointer", re.I)
_NAMES_THING = re.compile(r"data-([\w-]*-)?(id|key|slug)")
_MOST_MENUS = 10
_LITTLE_TEXT = 500
_NO_MORE_THAN_A_HEADING = 100


def scripts_may_add(document: Document, listings: Sequence[Listing], forms: Sequence[Form]) -> Scripted | None:
    has_scripts = bool(_SCRIPT.search(document.html))
    added = _added_by_scripts(document, listings, forms) if has_scripts else None
    if added not in ("content", "paging") and _WEBMCP.search(document.html):
        return "tools"
    if added is None and (has_scripts or document.first("[onclick]")):
        return "routes" if _has_clickable_rows(document, listings) or _has_clickable_menu(document) else None
    return added


def _added_by_scripts(document: Document, listings: Sequence[Listing], forms: Sequence[Form]) -> Scripted | None:
    has_list = shows_list(listings)
    if not has_list and _is_waiting(document, _is_mount):
        return "content"
    if has_list and not next_page(document) and has_more_button(document):
        return "paging"
    has_form = any(form.query for form in forms)
    return "search" if not has_form and any(map(_is_search_control, document.body.walk())) else None


def is_shell(document: Document) -> bool:
    """Whether the page says little, and has a place that a script could fill, whatever that is called."""
    return _is_waiting(document, lambda node: _is_mount(node) or (node.tag in _MOUNTS and _is_marked_blank(node)))


def is_loading(document: Document) -> bool:
    """Whether the page says that it is, and little else."""
    lines = main_lines(document)
    return any(map(_LOADING.fullmatch, lines)) and sum(map(len, lines)) < _NO_MORE_THAN_A_HEADING


def has_more_button(document: Document) -> bool:
    return any(map(_brings_more, document.body.walk()))


def _is_waiting(document: Document, is_mount: Callable[[Node], bool]) -> bool:
    lines = main_lines(document)
    if sum(map(len, lines)) >= _LITTLE_TEXT:
        return False
    return not lines or any(map(is_mount, document.body.shown())) or any(map(_LOADING.fullmatch, lines))


def _is_marked_blank(node: Node) -> bool:
    return not node.text and any(name == "id" or name.startswith("data-") for name in node.attributes)


def awaits_scripts(page: Page, title: str) -> bool:
    """Whether a thing's page comes without the thing."""
    document = read(page)
    lacks_title = plain(title)[:40] not in plain(document.body.text)
    is_slight = bool(_SCRIPT.search(document.html)) and document.body.shown_length < _LITTLE_TEXT
    return lacks_title and is_slight and not embeds_thing(document, title)


def _has_clickable_rows(document: Document, listings: Sequence[Listing]) -> bool:
    if (
        not listings
        or listings[0].items[0].url
        or listings[0].share < MAIN_SHARE
        or listings[0].records.syntax != "html"
    ):
        return False
    rows = document.select(listings[0].records.selector)[:2]  # The first may be a header.
    names_things = any(_NAMES_THING.fullmatch(name) for row in rows for name in row.attributes)
    return names_things or any(_is_clickable(node) for row in rows for node in row.walk())


def _has_clickable_menu(document: Document) -> bool:
    """Among links, a control that is none does something else, such as changing the theme."""
    for menu in document.select(_MENUS)[:_MOST_MENUS]:
        links = [node for node in menu.find_all("a") if document.link_of(node) or node.get("href")[1:2].isalnum()]
        entries = [node for node in menu.walk() if _is_clickable(node) and not {*links} & {*node.walk()}]
        if len(entries) > max(1, len(links)):
            return True
    return False


def _is_clickable(node: Node) -> bool:
    if {"aria-expanded", "aria-haspopup"} & node.attributes.keys():
        return False
    is_marked = _CLICKABLE & node.attributes.keys() or node.get("role") == "link" or node.get("tabindex") == "0"
    return bool(is_marked or _POINTS.search(f"{node.get('class')} {node.get('style')}"))


def _is_mount(node: Node) -> bool:
    """An empty element that waits to be filled."""
    if node.elements or node.text:
        return False
    return node.tag == "tbody" or "-" in node.tag or (node.tag in _MOUNTS and bool(_MOUNT_NAME.search(node.get("id"))))


def _brings_more(node: Node) -> bool:
    is_button = node.tag == "button" or (node.tag == "a" and not node.get("href").strip("#"))
    if is_button and _MORE.match(node.accessible_name) and not {"disabled"} & {*node.attributes, *node.classes}:
        return True
    return bool(_ENDLESS.search(f"{node.get('class')} {node.get('id')}"))


def _is_search_control(node: Node) -> bool:
    if node.tag == "input":
        return node.get("type") == "search" or bool(_SEARCH.match(node.get("placeholder") or node.get("aria-label")))
    if node.tag == "div":  # A place for one.
        return "search" in words_of(node.get("id")) and not node.text and not node.find_all("a", *CONTROLS)
    return node.tag == "button" and bool(_SEARCH.match(node.accessible_name))


def offers_button(page: Page, name: str) -> bool:
    """Whether a control of this name can be pressed, whatever count it shows."""
    return any(
        without_numerals(node.accessible_name or node.get("value")).split() == without_numerals(name).split()
        and not node.is_unseen
        and not {"disabled"} & {*node.attributes, *node.classes}
        and node.get("aria-disabled") != "true"
        for node in Document(page).select("a, button, input, [role=button], [role=link]")
    )
