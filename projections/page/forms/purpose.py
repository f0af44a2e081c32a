"""What a form is for, and whether submitting it changes anything.

The method tells little: many searches are sent by POST, and many orders by GET. So a form reads only if nothing about
it says that it writes, and something says that it reads.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from urllib.parse import parse_qsl, unquote

from webmorph.events.outline import TEXT_TYPES, FormKind, Risk
from webmorph.events.urls import encode_pairs
from webmorph.projections.page.addresses.risk import acting_part, is_command, is_order
from webmorph.projections.page.forms import words as says
from webmorph.projections.page.forms.controls import BUTTON_TYPES, caption_of, label_of, type_of
from webmorph.projections.page.markup.dom import Node
from webmorph.projections.page.secrets.names import is_secret
from webmorph.projections.page.text.words import vocabulary, words_of

_WRITING_TYPES = vocabulary("email file tel textarea")
_FILTER_VERBS = vocabulary("cancel clear close reset submit update")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[-_.\d\s]+")
_LONGEST_CAPTION = 80  # A form with more text than this may mention anything.
_PAGE_OF_TEXT = 1000
_WRAPPERS = 2  # How many elements around a form may name it.


def _spelt_out(texts: Iterable[str]) -> str:
    """Names as running text. `words_of` would break up the scripts that write vowels as marks."""
    return " | ".join(_WORD_BREAK.sub(" ", text[:200]).strip() for text in texts if text).lower()


def _names_of(node: Node) -> list[str]:
    return [node.get(name) for name in ("name", "id", "class", "role")]


def _button_names(buttons: list[Node]) -> str:
    pictures = [button.get("src").rpartition("/")[2] for button in buttons]
    return _spelt_out([*pictures, *(name for button in buttons for name in (*_names_of(button), caption_of(button)))])


def _commands(caption: str) -> bool:
    return is_command(caption) and _FILTER_VERBS.isdisjoint(words_of(caption))


def _resembles_search_box(box: Node) -> bool:
    is_named = "".join(words_of(box.get("name"))) in says.QUERY_NAMES
    return is_named or bool(says.SEARCH.search(_spelt_out(_names_of(box))))


@dataclass
class FormMarkup:
    form: Node
    controls: list[Node]
    labels: dict[str, str]

    @cached_property
    def submitter(self) -> Node | None:
        """Pressing Enter submits with the first button. Where that is "Clear" or "Add a row", we press "Search"."""
        buttons = [node for node in self._of_type("submit", "image") if "disabled" not in node.attributes]
        searching = (node for node in buttons if says.SEARCH.search(_button_names([node])))
        # Unless one of the two has a name, the site cannot tell which was pressed.
        distinct = (node for node in searching if node.get("name") or buttons[0].get("name"))
        return next((node for node in distinct if not is_order(caption_of(node))), buttons[0] if buttons else None)

    @cached_property
    def action(self) -> str:
        """As it is written. What it inherits from the page's address says nothing about the form."""
        return ((self.submitter and self.submitter.get("formaction")) or self.form.get("action")).strip()

    @cached_property
    def posts(self) -> bool:
        method = (self.submitter and self.submitter.get("formmethod")) or self.form.get("method")
        return method.strip().lower() == "post"

    def purpose(self) -> tuple[FormKind, Risk]:
        if self._of_type("password"):
            return "login", "write"
        if not self._fields or self._surely_writes() or self._only_wraps_page():
            return "other", "write"
        if self._surely_searches():
            return "search", "read"
        if self._seems_to_write():
            return "other", "write"
        if self._seems_to_search():
            return "search", "read"
        return "filter", "read" if self._filters_harmlessly() else "write"

    def query_name(self) -> str:
        """The name of the box that takes a search's words."""
        boxes = [box for box in self._boxes if box.get("name") and "disabled" not in box.attributes]
        wordy = [box for box in boxes if not says.DATE_FIELD.search(self._told(box))]
        likeliest = (*filter(self._is_search_box, boxes), *filter(_resembles_search_box, wordy), *wordy)
        return likeliest[0].get("name") if likeliest else ""

    def _surely_writes(self) -> bool:
        asked = (self._told(field) for field in self._fields if type_of(field) not in ("checkbox", "radio"))
        return (
            bool(self._of_type(*_WRITING_TYPES))
            or any(says.PRIVATE_FIELD.search(text) and not says.SEARCH.search(text) for text in asked)
            or bool(self.submitter and is_order(caption_of(self.submitter)))
            or bool(says.RECOVERY.search(self._own_names) and not says.SEARCH.search(self._own_names))
            or self._request_acts()
        )

    def _only_wraps_page(self) -> bool:
        """Some frameworks put one form around everything. A box in it that sends nothing is a script's own."""
        has_idle_boxes = bool(self._boxes) and not any(box.get("name") for box in self._boxes)
        return self.posts and has_idle_boxes and len(self.form.text) > _PAGE_OF_TEXT

    def _surely_searches(self) -> bool:
        pressed = [self.submitter] if self.submitter else self._buttons
        captions = _spelt_out(map(caption_of, pressed))
        return any(map(self._is_search_box, self._boxes)) or bool(says.SEARCH.search(captions))

    def _seems_to_write(self) -> bool:
        if says.WRITING.search(f"{self._names} | {self._caption}"):
            return True
        if says.SEARCH.search(self._own_names) or says.FILTER.search(self._names):
            return False  # Then a name or a product is what it looks for.
        hidden = (_spelt_out([node.get("name")]) for node in self._of_type("hidden"))
        links = [] if self.submitter else self.form.find_all("a")  # A script makes a button of one.
        return (
            any(says.PERSONAL_FIELD.search(self._told(box)) for box in self._boxes)
            or any(map(says.MERCHANDISE.search, hidden))
            or any(_commands(caption_of(node)) for node in (*self._buttons, *links))
        )

    def _seems_to_search(self) -> bool:
        if says.SEARCH.search(self._names):
            return bool(self._boxes) or len(self._fields) > 1 or not self._arranges()
        if any(map(_resembles_search_box, self._boxes)):
            return True
        wrappers = islice(self.form.lineage(), 1, 1 + _WRAPPERS)
        inner = (node for node in self.form.walk() if node.tag != "option")
        around = [name for node in (*wrappers, *inner) for name in _names_of(node)]
        routes = [node.get("value") for node in self._of_type("hidden") if node.get("value").isidentifier()]
        return bool(self._boxes and says.SEARCH.search(f"{_spelt_out([*around, *routes])} | {self._caption}"))

    def _filters_harmlessly(self) -> bool:
        """Typed text goes only to a form whose button we understand. A token says that the site guards this one."""
        if self.posts or self.action.lower().startswith(("mailto:", "javascript:")):
            return False
        if not self._boxes or says.FILTER.search(self._names):
            return True
        caption = words_of(caption_of(self.submitter)) if self.submitter else []
        is_guarded = any(is_secret(node.get("name")) for node in self._of_type("hidden"))
        has_menus = len(self._fields) > len(self._boxes)
        return not is_guarded and (has_menus or not caption or caption[0] in says.NEUTRAL_CAPTIONS)

    def _arranges(self) -> bool:
        return all(says.FILTER.search(self._told(field)) for field in self._fields)

    def _request_acts(self) -> bool:
        address, _, query = self.action.partition("#")[0].partition("?")
        pairs = [*parse_qsl(query), *((node.get("name"), node.get("value")) for node in self._of_type("hidden"))]
        # A search may carry a forgery token, as every form of its site does.
        sent = encode_pairs((name, value) for name, value in pairs if name and not is_secret(name))
        return bool(acting_part(f"http://site/{re.sub(r'^(https?:)?//[^/]*', '', address)}?{sent}"))

    def _is_search_box(self, box: Node) -> bool:
        return (
            type_of(box) == "search" or words_of(box.get("name")) == ["q"] or bool(says.SEARCH.search(self._told(box)))
        )

    def _told(self, field: Node) -> str:
        """What a field is called, without the classes that it may share with others for their looks."""
        prompt = field.get("value") if type_of(field) in TEXT_TYPES else ""  # Older pages have no placeholder.
        return _spelt_out([field.get("name") or field.get("id"), label_of(field, self.labels), prompt])

    def _of_type(self, *types: str) -> list[Node]:
        return [node for node in self.controls if type_of(node) in types]

    @cached_property
    def _fields(self) -> list[Node]:
        """Also those without a name, which a script reads."""
        return [node for node in self.controls if type_of(node) not in {"hidden", *BUTTON_TYPES}]

    @cached_property
    def _boxes(self) -> list[Node]:
        return self._of_type(*TEXT_TYPES)

    @cached_property
    def _buttons(self) -> list[Node]:
        return self._of_type("submit", "image", "button")

    @cached_property
    def _own_names(self) -> str:
        return _spelt_out([*_names_of(self.form), self.form.get("aria-label"), unquote(self.action)])

    @cached_property
    def _names(self) -> str:
        """Its own and its buttons'."""
        return f"{self._own_names} | {_button_names(self._buttons)}"

    @cached_property
    def _caption(self) -> str:
        return self.form.text.lower() if len(self.form.text) <= _LONGEST_CAPTION else ""
