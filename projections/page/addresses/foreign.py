"""Addresses in prose that are not the site's own. A later agent might follow them."""

import re

from webmorph.events.settings import Scope
from webmorph.events.urls import resolve
from webmorph.projections.page.addresses.domains import is_public_name

# A quotation stays whole, or its rest would pass for our words.
_SENTENCE = re.compile(r'(?:"(?:\\.|[^"\\])*+"|[^.!?]|[.!?](?!\s))++[.!?]?')
_ORIGIN = re.compile(r"(?<![\w+.-])(?:[a-z][a-z0-9+.-]*+:)?//[^\s/?#\"'`<>()]++", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"\b(?:javascript|data|mailto|file|tel):\S", re.IGNORECASE)
_HOST = re.compile(r"(?<![\w./%-])[\w-]++(?:\.[\w-]++)++")
_SURELY_A_HOST = re.compile(r"\d+(?:\.\d+){3}|www\..+")


def is_foreign(text: str, home: str, scope: Scope) -> bool:
    """Whether it holds an address outside the scope: a URL, a bare host, or the host of an email address."""
    for found in _ORIGIN.findall(text):
        url = resolve(found.rstrip(".,;:!"), home)
        if url is None or url not in scope:
            return True
    hosts = {host.lower() for host in _HOST.findall(text)} - {host for host, _ in scope.authorities}
    return bool(_OTHER_SCHEME.search(text)) or any(_SURELY_A_HOST.fullmatch(h) or is_public_name(h) for h in hosts)


def own_sentences(line: str, home: str, scope: Scope) -> list[str]:
    sentences = (each.strip() for each in _SENTENCE.findall(line))
    return [each for each in sentences if not is_foreign(each, home, scope)]
