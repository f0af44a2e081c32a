"""Which names and addresses are not the public web's. The policy says what follows from that."""

import ipaddress
from typing import Literal, TypeAlias

Address: TypeAlias = ipaddress.IPv4Address | ipaddress.IPv6Address
Reach: TypeAlias = Literal["public", "private", "forbidden"]

_LOCAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")
# Cloud machines hand out their credentials here, so no flag opens these.
_METADATA_NAMES = frozenset(
    {"metadata", "metadata.google.internal", "metadata.goog", "instance-data", "instance-data.ec2.internal"}
)
_METADATA_ADDRESSES = frozenset(
    map(ipaddress.ip_address, ("fd00:ec2::254", "100.100.100.200", "168.63.129.16", "192.0.0.192"))
)
_WRAPS_IPV4 = tuple(map(ipaddress.IPv6Network, ("64:ff9b::/96", "64:ff9b:1::/48", "::ffff:0:0:0/96", "::/96")))
_SPECIAL_PURPOSE = ipaddress.IPv4Network("192.0.0.0/24")  # Older Pythons call most of it global.
_LOCAL_NAT64 = ipaddress.IPv6Network("64:ff9b:1::/48")  # Only its own network knows which bits are the IPv4 address.


def reach_of_name(host: str) -> Reach:
    if host in _METADATA_NAMES:
        return "forbidden"
    return "private" if "." not in host or host.endswith(_LOCAL_SUFFIXES) else "public"


def reach_of(address: Address) -> Reach:
    inner = _unwrapped(address)
    if inner.is_link_local or inner.is_multicast or inner in _METADATA_ADDRESSES:
        return "forbidden"
    is_site_local = isinstance(inner, ipaddress.IPv6Address) and inner.is_site_local
    is_special = inner.is_reserved or inner in _SPECIAL_PURPOSE or address in _LOCAL_NAT64
    return "private" if not inner.is_global or is_site_local or is_special else "public"


def _unwrapped(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for: mapped, NAT64, 6to4 or Teredo."""
    if isinstance(address, ipaddress.IPv4Address) or address.is_loopback or address.is_unspecified:
        return address
    if any(address in network for network in _WRAPS_IPV4):
        return ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)
    return address.ipv4_mapped or address.sixtofour or (address.teredo[1] if address.teredo else address)
