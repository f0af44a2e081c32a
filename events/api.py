"""What a site says about itself to programs."""

from typing import Literal, TypeAlias

from webmorph.events.base import Value
from webmorph.events.extractor import Syntax, Turning
from webmorph.events.model import Endpoint, Parameter

# Where an operation was learnt of. A twin is a list's own page, as JSON.
Origin: TypeAlias = Literal[
    "openapi", "graphql", "index", "twin", "observed", "webmcp", "opensearch", "search_action", "llms", "feed"
]


class Operation(Value, frozen=True):
    """A read that the site is said to offer. Nothing about it is proven yet."""

    name: str  # In `snake_case`.
    origin: Origin
    endpoint: Endpoint
    parameters: tuple[Parameter, ...] = ()  # One has the role "search" if the standard says that it takes words.
    summary: str = ""
    noun: str = ""  # What its description calls the things that it gives.
    syntax: Syntax = "json"
    answer: str = ""  # A JSON Pointer to the part of the response that is its own.
    turning: Turning | None = None  # If the description says how it pages.
    key_header: str = ""  # It is said, or was seen, to take a credential in this header.
    page_size: int = 0  # The most records that it gives at once, where a parameter of its own says so.

    @property
    def id(self) -> str:
        return f"{self.name} at {self.endpoint.url}".lstrip()


class Candidate(Value, frozen=True):
    """An operation that has no tool, until the operator asks for one by this name."""

    name: str
    operation: Operation
