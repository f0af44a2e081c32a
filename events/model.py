"""What a site is made of, and what it lets a visitor do."""

from typing import Literal, TypeAlias

from webmorph.events.base import Pairs, Positions, Value
from webmorph.events.browser import Action, Fill, Invoke, Select
from webmorph.events.extractor import Data, Detail, Field, Records
from webmorph.events.http import Method, Request
from webmorph.events.outline import Item, Option
from webmorph.events.program import Resuming, Spelling, Turn, UrlRule

Verb: TypeAlias = Literal["search", "list", "get"]
Role: TypeAlias = Literal["search", "filter", "sort", "page", "nothing"]
ParameterType: TypeAlias = Literal["string", "number", "boolean", "date"]
GapKind: TypeAlias = Literal[
    "blocked",
    "browser",
    "budget",
    "credential",
    "description",
    "failed",
    "host",
    "login",
    "post_search",
    "unproven",
    "writes",
]


class Endpoint(Value, frozen=True):
    """Where data is asked for. In the URL, `{}` is the place of the parameter with no key, and `{id}` of that key."""

    url: str
    method: Method = "GET"
    constants: Pairs = ()
    tokens: tuple[str, ...] = ()  # Hidden values to take afresh from the form on `token_page`.
    token_page: str = ""
    headers: Pairs = ()
    body: str = ""
    drawn: bool = False  # The URL is opened in a browser.
    actions: tuple[Action, ...] = ()  # What is then done there. Each names its parameter's key as its input.
    credential: str = ""  # The name of the one to send.
    encodings: Pairs = ()  # (key, encoding), for what a form sends in another than UTF-8.

    @property
    def request(self) -> Request:
        """Without its constants and parameters."""
        return Request(self.url, self.method, headers=self.headers, body=self.body, credential=self.credential)

    @property
    def typed_keys(self) -> set[str]:
        """Of the parameters that go into the page, and not into its URL."""
        invoked = {key for action in self.actions if isinstance(action, Invoke) for key in action.arguments.values()}
        return invoked | {action.input for action in self.actions if isinstance(action, Fill | Select)}


class Parameter(Value, frozen=True):
    """A form field, link parameter or path segment, and what varying it did."""

    name: str
    key: str
    role: Role = "nothing"
    type: ParameterType = "string"
    options: tuple[Option, ...] = ()
    spelling: Spelling | None = None  # How to write a value that is not an option; None if there are no others.
    companions: Pairs = ()  # Sent along with it.
    examples: tuple[str, ...] = ()  # Labels that had the effect, best first.
    tried: tuple[str, ...] = ()
    default: str = ""  # The label of the option that the site takes when it is not given.
    description: str = ""  # The site's own.
    hint: str = ""  # A model's.
    required: bool = False
    delimiter: str | None = None  # Set if it takes several values: what parts them, or "" to repeat the key.


class Source(Value, frozen=True):
    """One proven way to get a list from the site."""

    endpoint: Endpoint
    records: Records
    parameters: tuple[Parameter, ...]
    pages: UrlRule  # Where its pages are, the first one too.
    paged: bool = False  # A second page was seen to work.
    follows_next: bool = True  # False if its "next" link was seen to lead nowhere new.
    turn: Turn | None = None
    fallback: "Source | None" = None  # The page that this request was lifted from.
    resuming: Resuming = "link"
    needs_post: bool = False  # Its later pages are asked for by a POST, which the run may not send.
    things: UrlRule | None = None  # As in `Route`.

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


class Part(Value, frozen=True):
    """A request for the data behind a thing's page. Its URL is made from the page's, as `CallerUrl.becomes` says."""

    url: str
    data: Data
    headers: Pairs = ()
    credential: str = ""


class Reading(Value, frozen=True):
    """How to read a thing: from its page, or from the requests behind a page that scripts draw, or either way."""

    detail: Detail | None
    drawn: bool = False
    parts: tuple[Part, ...] = ()
    tab: tuple[str, Detail] | None = None  # Where its text is, if that is not on its own page, and how to read it.

    @property
    def fields(self) -> tuple[Field, ...]:
        lifted = tuple(field for part in self.parts for field in part.data.fields)
        return lifted or (self.detail.fields if self.detail else ())


class Lookup(Value, frozen=True):
    """A proven way to read one thing, given its URL."""

    accepts: UrlRule
    reading: Reading
    studied: tuple[Item, ...]
    unseen: tuple[Item, ...]


class Getter(Value, frozen=True):
    """A proven way to read one thing, given its ids. A parameter's examples beyond those `tried` are for validation."""

    endpoint: Endpoint
    parameters: tuple[Parameter, ...]
    data: Data | Detail


class Capability(Value, frozen=True):
    name: str
    verb: Verb
    entity: str
    subject: str  # What it gives, in the site's words: "recent changes".
    rank: int  # 0 is the most useful.
    sources: tuple[Source, ...] = ()
    lookup: Lookup | None = None
    is_partial: bool = False  # One of the site's own selections.
    evidence: Positions = ()
    getter: Getter | None = None
    summary: str = ""  # The site's own.
    rival: "Capability | None" = None  # The same by another route, to be tried if this one fails validation.
    language: str = ""  # Set where the site has several.
    translations: "tuple[Capability, ...]" = ()
    via: Source | None = None  # The list whose first record the lookup reads, in place of a caller's URL.

    @property
    def needs_browser(self) -> bool:
        if self.via and self.via.endpoint.drawn:
            return True
        if self.getter:
            return self.getter.endpoint.drawn
        if self.lookup:
            return self.lookup.reading.drawn and not self.lookup.reading.parts
        return self.sources[0].endpoint.drawn


class Gap(Value, frozen=True):
    """Something that the site offers and no tool covers."""

    kind: GapKind
    subject: str
    reason: str
