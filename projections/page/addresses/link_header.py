"""The `Link` header, as in RFC 8288."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webmorph.events.http import Response
from webmorph.events.urls import resolve

_LINK = re.compile(r'<([^<>]*)>((?:\s*;\s*[\w*-]+\s*(?:=\s*(?:"[^"]*"|[^\s";,]*))?)*)')
_PARAMETER = re.compile(r';\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s";,]*))')


class TypedLink(NamedTuple):
    url: str
    relations: frozenset[str]
    media_type: str = ""
    title: str = ""


def links_in_header(response: Response) -> Iterator[TypedLink]:
    for target, rest in (link for name, value in response.headers if name == "link" for link in _LINK.findall(value)):
        said = {name.lower(): quoted or bare for name, quoted, bare in reversed(_PARAMETER.findall(rest))}
        if url := resolve(target, response.url):
            relations = frozenset(said.get("rel", "").lower().split())
            yield TypedLink(url, relations, said.get("type", "").lower(), said.get("title", ""))
