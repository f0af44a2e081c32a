"""Which hosts belong to one owner."""

import ipaddress
from functools import cache

from publicsuffixlist import PublicSuffixList

from webmorph.events.urls import authority_of


def same_owner(url: str, other: str) -> bool:
    """Whether two URLs are under one registrable domain. Two tenants of a hosting service are not."""
    domain = registrable(authority_of(url)[0])
    return domain is not None and domain == registrable(authority_of(other)[0])


def is_public_name(host: str) -> bool:
    """Whether someone could register it, or its parent."""
    return _suffixes().privatesuffix(host, accept_unknown=False) is not None


def registrable(host: str) -> str | None:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        domain: str | None = _suffixes().privatesuffix(host)
        return domain
    return None


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()
