"""Short names for sites. Clients show a tool as `mcp__SERVER__TOOL`, and some stop at 60 characters."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import count

from webmorph.events.base import fingerprint
from webmorph.events.tool import MAX_NAME_LENGTH
from webmorph.projections.page.addresses.domains import registrable

LONGEST_SHOWN = 60
SHARED_SERVER = "webmorph"
LONGEST_SHORT_NAME = LONGEST_SHOWN - len("mcp____") - MAX_NAME_LENGTH
LONGEST_PREFIXED = LONGEST_SHOWN - len(f"mcp__{SHARED_SERVER}__")
_MARK_LENGTH = 4
_SITE_ID = re.compile(r"(?P<host>[^_]*?)(?:-(?P<port>\d+))?(?:_(?P<path>.*))?", re.DOTALL)
# A name such as `browse` is a word too. It stands for the tool only where the generator's sentences put one.
_MENTION = re.compile(r"\w+_\w+|(?:(?<=`)|(?<=\bfrom )|(?<=\bor ))\w+(?=`|\.| or )|(?<=` to )\w+")


def short_name(site: str, taken: Container[str] = ()) -> str:
    """Letters and digits only, so the first underscore of a prefixed name ends the prefix."""
    return next(name for name in _short_names(site) if name not in taken)


def _short_names(site: str) -> Iterator[str]:
    """For `docs.python.org`: `python`, `docspython`, `pythonorg`, and then `python` with a mark."""
    place, _, session = site.partition("@")
    parts = _SITE_ID.fullmatch(place)
    assert parts, "it matches any text"
    host, port, path = parts["host"].removeprefix("www."), parts["port"] or "", parts["path"] or ""
    if domain := registrable(host):
        owner, _, suffix = domain.partition(".")
        names = [owner, host.removesuffix(domain) + owner + port + path, owner + suffix]
    else:
        owner = ("local" if host == "localhost" or host.startswith("127.") else host) + port
        names = [owner, owner + path]
    names = [re.sub(r"^(?![a-z])", "site", re.sub("[^a-z0-9]", "", name.lower())) for name in names]
    ending = re.sub("[^a-z0-9]", "", session)[: LONGEST_SHORT_NAME // 2]  # A client may have the site both ways.
    yield from (name[: LONGEST_SHORT_NAME - len(ending)] + ending for name in names)
    yield from (_marked(names[0], LONGEST_SHORT_NAME, (site, attempt)) for attempt in count())


def _marked(name: str, length: int, identity: object) -> str:
    return name[: length - _MARK_LENGTH] + fingerprint(identity)[:_MARK_LENGTH]


def prefixed(prefix: str, tool: str) -> str:
    name = f"{prefix}_{tool}" if prefix else tool
    return name if len(name) <= LONGEST_PREFIXED else _marked(name, LONGEST_PREFIXED, tool)


def with_prefixes(text: str, prefix: str, tools: Iterable[str]) -> str:
    """Wherever the text names one of the tools."""
    names = {tool: prefixed(prefix, tool) for tool in tools}
    return _MENTION.sub(lambda word: names.get(word[0], word[0]), text)
