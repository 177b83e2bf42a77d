"""Registrable domains, by the public suffix list. https://html.spec.whatwg.org/multipage/browsers.html#sites"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from emubrowser.net.addresses import Target
from emubrowser.net.private import is_address


def is_same_site(one: Target, other: Target) -> bool:
    return one.scheme == other.scheme and share_domain(one.host, other.host)


def share_domain(one: str, other: str) -> bool:
    if one == other:
        return True
    if one.rsplit(".", 2)[-2:] != other.rsplit(".", 2)[-2:]:
        return False
    domain = registrable_domain(one)
    return domain is not None and domain == registrable_domain(other)


@lru_cache(maxsize=512)
def registrable_domain(host: str) -> str | None:
    """None for an IP address and for a public suffix such as co.uk."""
    if is_address(host):
        return None
    name = host.removesuffix(".")
    domain: str | None = _rules_under(name.rpartition(".")[2]).privatesuffix(name)
    return domain and domain + host[len(name) :]


@lru_cache(maxsize=64)
def _rules_under(top_level: str) -> Any:
    """Parsing the whole list takes many times longer than picking out the rules for one top-level domain."""
    import publicsuffixlist

    with open(publicsuffixlist.PSLFILE, "rb") as file:
        lines = file.read().splitlines()
    if top_level.startswith("xn--"):
        return publicsuffixlist.PublicSuffixList([line for line in lines if not line.isascii()])
    ending = b"." + top_level.encode()
    return publicsuffixlist.PublicSuffixList([line for line in lines if line.endswith(ending)])
