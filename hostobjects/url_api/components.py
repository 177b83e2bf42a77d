"""The parts of a URL, as URL, Location, `a` and `area` read and write them. https://url.spec.whatwg.org/#url-class"""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

import ada_url

from hostobjects.infra import scalar_values

SETTABLE = ("protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash")
_parsed = lru_cache(maxsize=16)(ada_url.URL)


def get_component(url: str, name: str) -> str:
    """`url` is absolute and valid. `name` is "origin" or one of SETTABLE."""
    value: str = getattr(_parsed(url), name)
    return value


def with_component(url: str, name: str, value: str) -> str:
    parsed = ada_url.URL(url)
    # A setter ignores a value that it cannot use.
    with suppress(ValueError):
        setattr(parsed, name, scalar_values(value))
    return parsed.href
