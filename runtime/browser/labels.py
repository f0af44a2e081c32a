"""Only the browser knows what a request is for, and only the proxy sees every request. A header joins the two."""

import secrets
from typing import Literal, NamedTuple, TypeAlias, cast

HEADER = "x-webmorph-label"  # The proxy takes it off again.

Kind: TypeAlias = Literal["document", "asset", "fetch", "signal"]

# By the DevTools protocol's resource types. What is not here cannot change a page's text, so the site is spared it.
_KINDS: dict[str, Kind] = {
    "Document": "document",
    "Script": "asset",
    "Stylesheet": "asset",
    "Other": "asset",  # A worker's script, for one.
    "XHR": "fetch",
    "Fetch": "fetch",
    "EventSource": "signal",
    "Ping": "signal",
    "Preflight": "signal",
}

_SEAL = secrets.token_hex(16)  # So that neither a page nor another process can write a label.


def kind_of(resource_type: str, accept: str, is_visible: bool = False) -> Kind | None:
    if is_visible and resource_type in ("Image", "Font"):
        return "asset"
    is_icon = resource_type == "Other" and accept.startswith("image/")
    return None if is_icon else _KINDS.get(resource_type)


class Label(NamedTuple):
    kind: Kind
    frame: str

    def sealed(self) -> str:
        return f"{_SEAL} {self.kind} {self.frame}"

    @classmethod
    def unseal(cls, text: str) -> "Label | None":
        seal, _, rest = text.partition(" ")
        kind, _, frame = rest.partition(" ")
        return cls(cast(Kind, kind), frame) if secrets.compare_digest(seal.encode(), _SEAL.encode()) else None
