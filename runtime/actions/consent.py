"""What a person is asked before an action, and their answer."""

import json
import secrets
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, Protocol, Self, TypeAlias, runtime_checkable

from webmorph.events.base import Json, fingerprint
from webmorph.events.errors import CallError, ErrorCode
from webmorph.events.tool import Version
from webmorph.projections.page.text.instructions import without_hidden

_RISKS = {
    "write": "This changes the site.",
    "sensitive": "This may spend money or commit you to something.",
    "destructive": "This may delete something for good.",
}


class Question(NamedTuple):
    site: str
    tool: str
    version: Version
    risk: str
    buttons: tuple[str, ...]  # As the site labels them.
    arguments: Json
    left_out: tuple[str, ...] = ()
    warning: str = ""

    @property
    def key(self) -> str:
        """An answer holds for this exact tool and these values, and for no others."""
        return fingerprint((self.site, self.version, self.arguments))

    def __str__(self) -> str:
        """Each value is quoted whole on a line of its own, so that none can pass for our words or hide another."""
        buttons = " and ".join(map(_quoted, self.buttons))
        lines = [f"Press {buttons} on {self.site}? {_RISKS[self.risk]}", f"Tool: {self.tool}"]
        lines += [f"  {name}: {_quoted(value)}" for name, value in self.arguments.items()]
        lines += [f"Sent as the page has them: {', '.join(self.left_out)}."] * bool(self.left_out)
        return "\n".join([*lines, *filter(None, [self.warning])])


def _quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if without_hidden(text) == text and text.isprintable() else json.dumps(value)


class Consent(NamedTuple):
    ticket: str  # Good for one call.
    asked_by: Literal["mcp", "terminal"]

    @classmethod
    def new(cls, asked_by: Literal["mcp", "terminal"]) -> Self:
        return cls(secrets.token_hex(12), asked_by)


# Asks the person. It raises `CallError` unless they agree.
Confirm: TypeAlias = Callable[[Question], Awaitable[Consent]]


@runtime_checkable
class Repeatable(Protocol):
    """A `Confirm` whose client makes the whole call again to bring its answer."""

    @property
    def ticket(self) -> str:
        """The one that the call came with, if any."""


def refusal(reason: str) -> CallError:
    return CallError(ErrorCode.PERMISSION_DENIED, f"{reason} Nothing was sent.")
