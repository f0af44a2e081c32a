"""What one page shows and offers."""

from typing import Literal, TypeAlias

from webmorph.events.base import Pairs, Value
from webmorph.events.extractor import Records
from webmorph.events.http import Method

# An item link is the one that a record is about; a record link is any other inside it.
Place: TypeAlias = Literal["item", "record", "main", "furniture"]
FormKind: TypeAlias = Literal["search", "filter", "login", "other"]
Risk: TypeAlias = Literal["read", "write"]
Wall: TypeAlias = Literal["challenge", "consent", "login", "script"]
# What a page's scripts may add to it: its content, more of its list, a search, routes without links, or tools.
Scripted: TypeAlias = Literal["content", "paging", "search", "routes", "tools"]

TEXT_TYPES = frozenset({"text", "search"})


class Link(Value, frozen=True):
    url: str
    text: str
    place: Place
    acts: bool = False  # Following it might change something.


class Option(Value, frozen=True):
    value: str
    label: str


class Control(Value, frozen=True):
    name: str
    type: str
    label: str = ""
    default: str | None = None  # None when an untouched form would not send it.
    options: tuple[Option, ...] = ()
    required: bool = False
    secret: bool = False  # Its value is a token that holds for one visitor only.
    also_chosen: tuple[str, ...] = ()  # Where several options are, those after `default`.


class Form(Value, frozen=True):
    action: str
    method: Method
    label: str
    controls: tuple[Control, ...]
    kind: FormKind
    risk: Risk
    query: str = ""  # The name of the control that takes search words, if a request can carry them.
    encoding: str = ""  # The one that it asks to be sent in, whatever its page's is.
    is_on_rows: bool = False  # The page has others like it that send something else, and this stands for them all.

    @property
    def only_chooses(self) -> bool:
        """Whether it leads to a list as a link would, with no words to type."""
        is_link = self.risk == "read" and self.method == "GET" and bool(self.action)
        return is_link and not self.query and any(each.type not in ("hidden", "submit") for each in self.controls)

    @property
    def defaults(self) -> Pairs:
        """What the untouched form sends, less its tokens and search words."""
        return tuple(
            (control.name, value)
            for control in self.controls
            if control.default is not None and not control.secret and control.name != self.query
            for value in (control.default, *control.also_chosen)
            if value or self.method == "POST"
        )


class Item(Value, frozen=True):
    title: str
    url: str = ""


class Listing(Value, frozen=True):
    """A run of records that may be what its page is about."""

    records: Records
    items: tuple[Item, ...]
    score: int
    share: float  # Of the page's main text.
    markup_words: tuple[str, ...] = ()  # From class names and item types: clues to what the records are.
    heading: str = ""

    @classmethod
    def of(cls, records: Records) -> "Listing":
        """For records that were not found by reading a page."""
        return cls(records, (), 0, 1)


class Pointer(Value, frozen=True):
    """A page's reference to something that is meant for programs."""

    # `json` and `markdown` are twins of the page itself. A `search_action` is a URL with `{}` for the words.
    kind: Literal["description", "documentation", "opensearch", "search_action", "feed", "json", "markdown"]
    url: str
    title: str = ""


class Outline(Value, frozen=True):
    url: str
    title: str = ""
    heading: str = ""
    links: tuple[Link, ...] = ()
    forms: tuple[Form, ...] = ()
    listings: tuple[Listing, ...] = ()  # Likeliest first.
    next: str | None = None
    shape: tuple[int, ...] = ()  # A sketch of the markup, shared by pages of one template.
    wall: Wall | None = None
    text_length: int = 0  # Of its own text, without furniture.
    scripted: Scripted | None = None
    pointers: tuple[Pointer, ...] = ()
    encoding: str = "utf-8"  # Of its links and forms.
    is_ascii: bool = False  # Then its encoding is only what it declares.
    language: str = ""
    translations: Pairs = ()  # (language, URL)
