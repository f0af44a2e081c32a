"""What a tool does, as data. No step holds code."""

import re
from typing import Literal, TypeAlias
from urllib.parse import quote

from anyascii import anyascii

from webmorph.events.base import Pairs, Value
from webmorph.events.extractor import Extractor
from webmorph.events.http import Method, Request
from webmorph.events.urls import with_query

Spelling: TypeAlias = Literal["as_is", "slug", "underscores"]


class UrlRule(Value, frozen=True):
    """The URLs that a caller may hand to a tool.

    In a template, `{n}` stands for digits, `{}` for any one segment or value, and `{...}` for the rest of the path.
    """

    templates: tuple[str, ...]
    keys: tuple[str, ...] = ()  # Query parameters that may be there besides the template's.


class Binding(Value, frozen=True):
    """How an input is written for the site: as its option's value, or else in `spelling`."""

    input: str
    options: Pairs = ()  # (label, value)
    spelling: Spelling = "as_is"


class Constant(Value, frozen=True, tag="constant"):
    key: str
    value: str


class FromInput(Value, frozen=True, tag="input"):
    """Sent only when the input is given, and then in place of constants of the same keys."""

    key: str
    input: str
    companions: Pairs = ()


class FromStep(Value, frozen=True, tag="step"):
    """The value of this key in an earlier step's result."""

    key: str
    step: str


class CallerUrl(Value, frozen=True):
    input: str
    accepts: UrlRule


class Http(Value, frozen=True, tag="http"):
    name: str
    url: str | CallerUrl  # `{name}` is the place of an input.
    method: Method = "GET"
    parameters: tuple[Constant | FromInput | FromStep, ...] = ()


class Extract(Value, frozen=True, tag="extract"):
    name: str
    page: str  # The name of an earlier step.
    extractor: Extractor


Step: TypeAlias = Http | Extract


class Route(Value, frozen=True):
    """Steps whose last result is the answer."""

    steps: tuple[Step, ...]
    bindings: tuple[Binding, ...] = ()  # One for each input that this route can honour.
    when: str = ""  # Taken when this input is given; the route without one is the default.
    pages: UrlRule | None = None  # Where a cursor may lead.
    follows_next: bool = True


class Program(Value, frozen=True):
    routes: tuple[Route, ...]


def spell(label: str, spelling: Spelling) -> str:
    match spelling:
        case "as_is":
            return label
        case "slug":
            return "-".join(re.findall(r"[a-z0-9]+", anyascii(label).lower()))
        case "underscores":
            return label.replace(" ", "_")


def fill(template: str, name: str, value: str) -> str:
    """Put a value in the place of `{name}`, escaped so that it stays one segment or one parameter."""
    return template.replace(f"{{{name}}}", quote(value, safe=":"))


def overlaid(constants: Pairs, values: Pairs) -> Pairs:
    """`values`, and those constants whose keys they leave alone."""
    keys = {key for key, _ in values}
    return (*(pair for pair in constants if pair[0] not in keys), *values)


def submission(url: str, method: Method, pairs: Pairs) -> Request:
    return Request(url, "POST", pairs, "search") if method == "POST" else Request(with_query(url, pairs))
