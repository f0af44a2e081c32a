"""Declarative recipes for reading values from a page. Selectors are CSS, or for JSON are JSON Pointers."""

from typing import Literal, TypeAlias

from webmorph.events.base import Value

FieldType: TypeAlias = Literal["text", "number", "money", "currency", "date", "url", "boolean"]
Notation: TypeAlias = Literal["standard", "decimal_comma", "day_first", "month_first"]
Piece: TypeAlias = Literal["", "work", "author", "version"]
# All but HTML are read as JSON: a feed's entries, the links of an llms.txt, the data that a page embeds.
Syntax: TypeAlias = Literal["html", "json", "feed", "llms", "embedded"]


class Field(Value, frozen=True):
    """One value of a record or a page, found by `label` or by `selector`. With both, the label is in that part."""

    name: str
    selector: str = ""  # In a record, relative to it: "> h3 > a", "+ dd", or "" for the record itself.
    label: str = ""
    attribute: str = ""  # Read this in place of the text.
    own_text: bool = False  # Leave out the text of child elements.
    prefix: str = ""  # Words that stand before the value on every page.
    piece: Piece = ""  # Where a title holds several values.
    type: FieldType = "text"
    notation: Notation = "standard"
    many: bool = False
    template: str = ""  # For a URL made from the value, which takes the place of `{}`.
    former: bool = False  # A sum that the page strikes out. No other field reads such a one.
    embedded: bool = False  # On an HTML page, the selector points into the data that the page embeds.
    of_file: bool = False  # It is about the file that the record links to, or that is read. Its name says how.


class Nothing(Value, frozen=True):
    """How the site says that it has nothing to show, which is what tells "no hits" from "broken"."""

    phrases: tuple[str, ...] = ()
    recommends: bool = False  # That page lists other things in the hits' markup.
    # For a site that says nothing at all: its bare page has this element, and no more text and links than this.
    frame: str = ""
    text_length: int = 0
    links: int = 0
    vacant: bool = False  # It leaves the container of a drawn list empty, or has null for a JSON one.
    usual: tuple[str, ...] = ()  # Alerts and words of error that the page has even when all is well.
    # For JSON that leaves its list out: it then has this status, and just these keys.
    status: int = 0
    keys: tuple[str, ...] = ()
    anywhere: bool = False  # The phrases may be among the page's furniture, as in a pop-up of its header.


class Turning(Value, frozen=True):
    """How to ask for the next page where no link in the answer says so."""

    by: Literal["page", "offset", "token", "link", "header"]
    key: str = ""  # The parameter that counts pages or records, or takes the token.
    pointer: str = ""  # Where the token or link is in the answer.
    first: int = 0  # The parameter's value on the first page.
    size: int = 0  # A page with fewer records is the last.
    more: str = ""  # Where the answer says whether it goes on.
    carried: bool = False  # The parameter is no plain part of the URL, so a cursor holds its value.
    # Where the answer says how many records, or how many pages, the whole list has.
    total: str = ""
    pages: str = ""
    overrun: int = 0  # The error status with which the site answers for a page after its last.


class Total(Value, frozen=True):
    """Where an answer says how many records its whole list has: in a header, at a pointer, or among words."""

    header: str = ""
    pointer: str = ""
    element: str = ""  # The tag and first class of the block that holds the words.
    before: str = ""  # What stands on either side of the number, as far as the next word.
    after: str = ""
    page_size: int = 0  # It was seen to count more than a page of so many records.


class Records(Value, frozen=True, tag="records"):
    """Reads a list."""

    selector: str
    fields: tuple[Field, ...]
    span: int = 1  # How many sibling elements a record may take.
    distinct: bool = False  # A second record with the same URL is the same hit.
    nothing: Nothing = Nothing()
    syntax: Syntax = "html"
    turning: Turning | None = None
    total: Total | None = None
    drawn: bool = False  # By a script, whose failure would leave an empty container.
    keyed: bool = False  # They are the values of an object. Each gets its key as `key`, unless it has one.
    header: str = ""  # They are arrays, and this points to the names of their columns.
    within: str = ""  # The part of a page's embedded data that stands for the answer. Other pointers start there.
    lead: str = ""  # Selects a first record that is laid out unlike the rest.
    columns: tuple[str, ...] = ()  # A table's headings, where a field is found by its column's number.


class Detail(Value, frozen=True, tag="detail"):
    """Reads a page about one thing."""

    fields: tuple[Field, ...]
    frame: str  # On every such page, even one without content.
    content: str
    omit: tuple[str, ...] = ()
    nothing: Nothing = Nothing()
    expected: tuple[str, ...] = ()  # The fields, besides the title, that every page it was learnt from had.
    embedded: bool = False  # The thing is in the data that the page embeds: `content` points into that, or is "".


class Data(Value, frozen=True, tag="data"):
    """Reads what an answer that was made for programs says about one thing."""

    fields: tuple[Field, ...] = ()
    content: str | None = None  # A pointer; for an answer that is no JSON, "" is all of it.
    is_json: bool = True
    root: str | None = None  # Where the thing is. If that is null or empty, there is no such thing.
    markdown: bool = False  # The answer is Markdown, and reads as `{"title", "content"}`.


class AnyPage(Value, frozen=True, tag="any_page"):
    """Reads all of a page, of whatever kind. What it knows of the site tells a missing page from a real one."""

    fronts: tuple[str, ...]  # Where a visitor may be sent who asks for what is not there.
    nothing: Nothing = Nothing()
    missing: str = ""  # A hash of what the site showed for an address that it cannot have.


class Outcome(Value, frozen=True, tag="outcome"):
    """Reads what a page shows after an action."""


class FirstHit(Value, frozen=True, tag="first_hit"):
    """Reads the `url` of a list's first record, which later steps have as an input of this step's name."""

    records: Records
    templates: tuple[str, ...] = ()  # A search that redirects to such a page has that one hit.


class Tokens(Value, frozen=True, tag="tokens"):
    """Reads the hidden values that a form must send back."""

    names: tuple[str, ...]  # "" stands for any whose name is itself the token.
    beside: str = ""  # The name of another of the form's controls.


Extractor: TypeAlias = Records | Detail | Data | AnyPage | Outcome | FirstHit | Tokens
