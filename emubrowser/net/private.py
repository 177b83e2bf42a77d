"""Which addresses are not on the public internet, and so are closed to public pages."""

from __future__ import annotations

import ipaddress
from functools import lru_cache

_NAT64_PREFIX = 0x0064FF9B << 64
"""The upper 96 bits of 64:ff9b::/96, which reaches the IPv4 address in the lower 32."""


def is_address(host: str) -> bool:
    """Whether the host of a parsed URL is an IP address. A domain cannot end in a number."""
    return ":" in host or host.rpartition(".")[2].isdigit()


def is_this_machine(host: str) -> bool:
    return host == "::1" or is_localhost(host) or (host.startswith("127.") and is_address(host))


def is_localhost(host: str) -> bool:
    return host.removesuffix(".").rpartition(".")[2] == "localhost"


def is_private_host(host: str) -> bool:
    """As far as can be told without a lookup."""
    return is_private_address(host) if is_address(host) else is_localhost(host)


@lru_cache(maxsize=256)
def is_private_address(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        if int(address) >> 32 == _NAT64_PREFIX:
            address = ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)
        elif embedded := address.ipv4_mapped or address.sixtofour:
            address = embedded
        elif address.is_site_local:
            return True
    return not address.is_global or address.is_multicast or address.is_reserved
