"""What a site is made of, and what it lets a visitor do."""

from typing import Literal, TypeAlias

from webmorph.events.base import Pairs, Positions, Value
from webmorph.events.extractor import Detail, Records
from webmorph.events.http import Method
from webmorph.events.outline import Item, Option
from webmorph.events.program import Spelling, UrlRule

Role: TypeAlias = Literal["search", "filter", "sort", "page", "nothing"]
GapKind: TypeAlias = Literal[
    "blocked", "browser", "budget", "failed", "host", "login", "post_search", "unproven", "writes"
]


class Endpoint(Value, frozen=True):
    """Where a list is asked for. `{}` in the URL is the place of a parameter that has no key."""

    url: str
    method: Method = "GET"
    constants: Pairs = ()
    tokens: tuple[str, ...] = ()  # Hidden values to take afresh from the form on `token_page`.
    token_page: str = ""


class Parameter(Value, frozen=True):
    """A form field, link parameter or path segment, and what varying it did."""

    name: str
    key: str
    role: Role = "nothing"
    type: Literal["string", "number", "boolean", "date"] = "string"
    options: tuple[Option, ...] = ()
    spelling: Spelling | None = None  # How to write a value that is not an option; None if there are no others.
    companions: Pairs = ()  # Sent along with it.
    examples: tuple[str, ...] = ()  # Labels that had the effect, best first.
    tried: tuple[str, ...] = ()


class Source(Value, frozen=True):
    """One proven way to get a list from the site."""

    endpoint: Endpoint
    records: Records
    parameters: tuple[Parameter, ...]
    pages: UrlRule  # Where its pages are, the first one too.
    paged: bool = False  # A second page was seen to work.
    follows_next: bool = True  # False if its "next" link was seen to lead nowhere new.

    @property
    def query(self) -> Parameter | None:
        return next((parameter for parameter in self.parameters if parameter.role == "search"), None)

    @property
    def selector(self) -> Parameter | None:
        """The parameter that is part of the URL, so that the source cannot be asked without it."""
        return next((parameter for parameter in self.parameters if not parameter.key), None)


class Observation(Value, frozen=True):
    """One request of an experiment, and how many records it gave."""

    question: str
    url: str
    outcome: str


class Entity(Value, frozen=True):
    name: str
    plural: str
    fields: tuple[str, ...]
    templates: tuple[str, ...] = ()


class Lookup(Value, frozen=True):
    """A proven way to read one thing, given its URL."""

    accepts: UrlRule
    detail: Detail
    studied: tuple[Item, ...]
    unseen: tuple[Item, ...]


class Capability(Value, frozen=True):
    name: str
    verb: Literal["search", "list", "get"]
    entity: str
    subject: str  # What it gives, in the site's words: "recent changes".
    rank: int  # 0 is the most useful.
    sources: tuple[Source, ...] = ()
    lookup: Lookup | None = None
    evidence: Positions = ()


class Gap(Value, frozen=True):
    """Something that the site offers and no tool covers."""

    kind: GapKind
    subject: str
    reason: str
