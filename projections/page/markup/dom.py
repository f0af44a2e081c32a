"""A parsed page, as a tree that is cheap to ask about."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from webmorph.events.http import Page
from webmorph.events.urls import absolute, identity, is_route, resolve, with_name, with_query_in, without_keys
from webmorph.projections.page.languages.detection import language_of
from webmorph.projections.page.markup.lazy import lazy
from webmorph.projections.page.markup.parsing import tree_of
from webmorph.projections.page.markup.unclosed import with_formatting_closed
from webmorph.projections.page.markup.visitors import session_keys
from webmorph.projections.page.text.decoding import decoded, encoding_of, url_encoding
from webmorph.projections.page.text.words import tidy, vocabulary, words_of

_MAX_DEPTH = 120  # Deeper markup is read as plain text, which keeps every recursion over the tree safe.
HEADINGS = vocabulary("h1 h2 h3 h4 h5 h6")
CONTROLS = vocabulary("button input select textarea")
INLINE = vocabulary(
    "a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q s samp small span strike strong sub sup time"
    " tt u var wbr"
)
_UNSEEN = vocabulary("script style template noscript svg iframe object canvas")
_BARE_ROWS = re.compile(r"\s*<t(r|body)\b", re.I)  # A fragment for a table, whose tags the parser would drop.
_METHODS = ("data-method", "data-turbo-method")
_HIDING_CLASS = re.compile(r"(\w+-)?(hidden|sr-only)|d-none|hide|screen-?reader-?(text|only)|visuallyhidden")
_RESPONSIVE_CLASS = re.compile(r"(d-)?(sm|md|lg|xl)[-:](block|flex|inline|grid|table)")
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.I)


def leads_away(href: str) -> bool:
    return bool(href) and (not href.startswith("#") or is_route(href))


@lru_cache(maxsize=4096)
def _is_hiding(classes: str) -> bool:
    names = classes.split()
    return any(map(_HIDING_CLASS.fullmatch, names)) and not any(map(_RESPONSIVE_CLASS.match, names))


class Node:
    """An element. Two nodes are equal only if they are the same element."""

    def __init__(self, tag: str, attributes: dict[str, str | None], parent: "Node | None") -> None:
        self.tag = tag
        self.attributes = attributes
        self.parent = parent
        self.children: list[Node | str] = []
        self.elements: list[Node] = []
        classes = attributes.get("class") or ""
        self.classes = classes.split()
        self.hidden = (
            "hidden" in attributes
            or ("style" in attributes and bool(_HIDING_STYLE.search(self.get("style"))))
            or _is_hiding(classes)
        )
        self.nth_child = self.nth_of_type = 1
        self.index = 0  # Among its parent's `elements`.
        self.furniture = False  # Set by `mark_furniture`.

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    @lazy
    def _spaced_text(self) -> str:
        text = ""
        for child in self.children:
            if isinstance(child, str):
                text += child
            else:
                text += " " if child.hidden or child.tag in CONTROLS else child._spaced_text
        return text if self.tag in INLINE else f" {text} "

    @lazy
    def text(self) -> str:
        """What a visitor reads here: no hidden parts and no controls."""
        return tidy(self._spaced_text)

    @lazy
    def own_text(self) -> str:
        return tidy(" ".join([child for child in self.children if isinstance(child, str)]))

    @lazy
    def accessible_name(self) -> str:
        if self.text:
            return self.text
        inner = (node.get("alt") or node.get("aria-label") or node.own_text for node in self.walk())
        return tidy(self.get("aria-label") or self.get("title") or next(filter(None, inner), ""))

    @lazy
    def markup_words(self) -> list[str]:
        """What the page's author called this element."""
        names = " ".join([self.get("itemprop"), *self.classes, self.get("id")])
        return [] if names == " " else words_of(names)

    @property
    def is_button(self) -> bool:
        """Scripts turn a link with one of these attributes into a write."""
        return "data-confirm" in self.attributes or any(self.get(name).lower() not in ("", "get") for name in _METHODS)

    @property
    def is_unseen(self) -> bool:
        """Whether it is hidden, or stands in something that is."""
        return any(above.hidden for above in self.lineage())

    @property
    def shown_length(self) -> int:
        """How much text there is in all that `shown` gives."""
        return sum(len(node.own_text) for node in self.shown())

    def walk(self) -> Iterator["Node"]:
        """This element and all below it, in document order."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            if node.elements:
                waiting += node.elements[::-1]

    def shown(self) -> Iterator["Node"]:
        """Like `walk`, without what is hidden and what is furniture."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            inner = (child for child in node.elements if not (child.hidden or child.furniture or child.tag in CONTROLS))
            waiting.extend(reversed(list(inner)))

    def lineage(self) -> Iterator["Node"]:
        """This element, its parent, and so on to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def closest(self, *tags: str) -> "Node | None":
        return next((node for node in self.lineage() if node.tag in tags), None)

    def find_all(self, *tags: str) -> list["Node"]:
        if not self.elements:
            return [self] if self.tag in tags else []
        return [node for node in self.walk() if node.tag in tags]

    @lazy
    def links(self) -> list["Node"]:
        return self.find_all("a")

    def following(self) -> Iterator["Node"]:
        """The sibling elements after this one."""
        siblings = self.parent.elements if self.parent else []
        return (siblings[index] for index in range(self.index + 1, len(siblings)))


class Document:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.url = page.response.url
        self.encoding = encoding_of(page)
        self.html = decoded(page.body, self.encoding)
        markup = with_formatting_closed(self.html)
        self._tree = tree_of(f"<table>{markup}" if _BARE_ROWS.match(markup) else markup)
        self._nodes: dict[int, Node] = {}
        assert self._tree.root is not None, "an HTML parser always makes a root"
        self.root = self._adopt(self._tree.root, None, 0)
        self.body = self.first("body") or self.root
        self.title = title.text if (title := self.first("title")) else ""
        base = self.first("base[href]")
        self._base = (base and resolve(base.get("href"), self.url)) or self.url
        self._links: dict[str, str | None] = {}

    @lazy
    def language(self) -> str:
        """A tag such as `pt-BR`, or nothing if neither a declaration nor the text tells."""
        meta = self.first("meta[http-equiv=content-language i], meta[property='og:locale']")
        in_markup = self.root.get("lang") or self.root.get("xml:lang") or (meta and meta.get("content"))
        return language_of(in_markup or self.page.response.header("content-language"), self.body.text)

    def _adopt(self, source: LexborNode, parent: Node | None, depth: int) -> Node:
        node = self._nodes[source.mem_id] = Node(source.tag or "", source.attributes, parent)
        if depth >= _MAX_DEPTH:
            node.children.append(source.text(separator=" "))
            return node
        # Elements that are left out still count, because CSS counts them.
        counts: dict[str | None, int] = {}
        total = 0
        for child in source.iter(include_text=True):
            if child.is_text_node:
                node.children.append(child.text_content or "")
            elif child.is_element_node:
                tag = child.tag
                total += 1
                counts[tag] = counts.get(tag, 0) + 1
                if tag not in _UNSEEN:
                    element = self._adopt(child, node, depth + 1)
                    element.nth_child, element.nth_of_type, element.index = total, counts[tag], len(node.elements)
                    node.children.append(element)
                    node.elements.append(element)
        return node

    def select(self, selector: str) -> list[Node]:
        found = map(self._nodes.get, [match.mem_id for match in self._tree.css(selector)])
        return list(dict.fromkeys(filter(None, found)))

    def select_everywhere(self, selector: str) -> list[Node]:
        """Like `select`, with what the tree leaves out, as in `<noscript>`. Such an element has no parent."""
        seen = dict(self._nodes)
        found = [seen.get(match.mem_id) or self._adopt(match, None, 0) for match in self._tree.css(selector)]
        self._nodes = seen
        return found

    def first(self, selector: str) -> Node | None:
        return next(iter(self.select(selector)), None)

    def resolve(self, href: str) -> str | None:
        if href not in self._links:
            url = resolve(with_query_in(url_encoding(self.encoding), href), self._base)
            self._links[href] = without_keys(url, self._session_keys) if url and self._session_keys else url
        return self._links[href]

    @lazy
    def _session_keys(self) -> list[str]:
        return session_keys([link.get("href") for link in self.select("a[href]")])

    def as_written(self, href: str) -> str | None:
        """Like `resolve`, with the marks of the visitor left in."""
        return absolute(with_query_in(url_encoding(self.encoding), href), self._base)

    def link_of(self, node: Node) -> str | None:
        """Where an anchor leads, unless that is a place on this page, or the anchor is really a button."""
        href = node.get("href").strip()
        if node.is_button:
            return None
        return self.resolve(href) if leads_away(href) else self._named_route(href[1:], node)

    def leads_elsewhere(self, node: Node) -> bool:
        """Whether it is a link to another page than this."""
        url = self.link_of(node) if node.tag == "a" else None
        return url is not None and identity(url) != identity(self.url)

    def _named_route(self, fragment: str, anchor: Node) -> str | None:
        """An anchor that is called what its fragment says, and names no part of the page, is for scripts to follow."""
        name = unquote(fragment)
        if len(name) < 4 or name != anchor.text or name.lower() in self._ids or "<script" not in self.html:
            return None
        url = with_name(self.url, fragment)
        self._links[url] = url
        return url

    @lazy
    def _ids(self) -> str:
        """All in one, since a script may scroll to an id that has a prefix."""
        return " ".join(node.get("id") or node.get("name") for node in self.select("[id], a[name]")).lower()
