"""What the recorder's scripts and the recorder tell each other."""

from typing import Literal, TypeAlias

from msgspec import Struct

from webmorph.events.actions import Hazard
from webmorph.events.browser import Target
from webmorph.events.extractor import Field
from webmorph.events.teaching import Given


class Input(Struct, frozen=True):
    name: str
    value: str
    other: str
    is_typed: bool


class Draft(Struct, frozen=True):
    """What the person can change in the overlay."""

    name: str
    rows: str
    fields: tuple[Field, ...]
    text: str
    inputs: tuple[Input, ...]


class State(Struct, frozen=True):
    """What the overlay shows."""

    draft: Draft
    steps: tuple[str, ...]
    notice: str
    writes: bool


class Opened(Struct, frozen=True, tag="opened"):
    url: str
    how: Literal["forward", "back", "reload"]


class Leaving(Struct, frozen=True, tag="leaving"):
    """The page, and not the address bar, has begun a navigation."""


class Touched(Struct, frozen=True, tag="touched"):
    """A press has begun, and what it does is not yet known."""


class Moved(Struct, frozen=True, tag="moved"):
    how: Literal["fill", "select", "click", "follow", "press", "commit"]
    target: Target
    page: str
    risk: Literal["read"] | Hazard
    value: str = ""
    given: Given | None = None
    link: str = ""
    first: Target | None = None
    posts: bool = False  # Its form does, and the person says that it only reads.
    # Of a commit: how it is sent, and its form's method and address.
    by: Literal["click", "enter", "change"] = "click"
    method: str = ""
    action: str = ""


class Private(Struct, frozen=True, tag="private"):
    """The person is at a sign-in, or another form with a password-like field. Nothing more is said of it."""


class Framed(Struct, frozen=True, tag="framed"):
    """The person has gone into a frame."""


class Withdrawn(Struct, frozen=True, tag="withdrawn"):
    """The commit is not to be the last step after all."""


class Restarted(Struct, frozen=True, tag="restarted"):
    pass


class Edited(Struct, frozen=True, tag="edited"):
    draft: Draft
    url: str


class Finished(Edited, frozen=True, tag="finished"):
    pass


Message: TypeAlias = Opened | Leaving | Touched | Moved | Private | Framed | Withdrawn | Restarted | Edited | Finished
