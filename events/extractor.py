"""Declarative recipes for reading values from a page. Selectors are CSS."""

from typing import Literal, TypeAlias

from webmorph.events.base import Value

FieldType: TypeAlias = Literal["text", "number", "money", "currency", "date", "url"]
Notation: TypeAlias = Literal["standard", "decimal_comma", "day_first", "month_first"]


class Field(Value, frozen=True):
    """One value of a record or a page, found by `label` if it has one and otherwise by `selector`."""

    name: str
    selector: str = ""  # In a record, relative to it: "> h3 > a", "+ dd", or "" for the record itself.
    label: str = ""
    attribute: str = ""  # Read this in place of the text.
    own_text: bool = False  # Leave out the text of child elements.
    prefix: str = ""  # Words that stand before the value on every page.
    type: FieldType = "text"
    notation: Notation = "standard"
    many: bool = False
    former: bool = False  # A sum that the page strikes out. No other field reads such a one.


class Nothing(Value, frozen=True):
    """How the site says that it has nothing to show, which is what tells "no hits" from "broken"."""

    phrases: tuple[str, ...] = ()
    recommends: bool = False  # That page lists other things in the hits' markup.
    # For a site that says nothing at all: its bare page has this element, and no more text and links than this.
    frame: str = ""
    text_length: int = 0
    links: int = 0
    usual: tuple[str, ...] = ()  # Alerts and words of error that the page has even when all is well.


class Records(Value, frozen=True, tag="records"):
    """Reads a list."""

    selector: str
    fields: tuple[Field, ...]
    span: int = 1  # How many sibling elements a record may take.
    distinct: bool = False  # A second record with the same URL is the same hit.
    nothing: Nothing = Nothing()


class Detail(Value, frozen=True, tag="detail"):
    """Reads a page about one thing."""

    fields: tuple[Field, ...]
    frame: str  # On every such page, even one without content.
    content: str
    omit: tuple[str, ...] = ()
    nothing: Nothing = Nothing()
    expected: tuple[str, ...] = ()  # The fields, besides the title, that every page it was learnt from had.


class Tokens(Value, frozen=True, tag="tokens"):
    """Reads the hidden values that a form must send back."""

    names: tuple[str, ...]


Extractor: TypeAlias = Records | Detail | Tokens
