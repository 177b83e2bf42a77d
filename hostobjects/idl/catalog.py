"""Which module holds each interface, so that a page imports only what it uses.

catalog.json is generated from the source: after adding an interface or a Partial, run
`python -m hostobjects.idl.write_catalog`.
"""

from __future__ import annotations

import json
import os
from functools import cache
from importlib import import_module
from typing import Any, TypedDict

from hostobjects.idl.members import PARTIALS, Partial

PATH = os.path.join(os.path.dirname(__file__), "catalog.json")


class Catalog(TypedDict):
    interfaces: dict[str, str]
    """Interface: module."""
    partials: dict[str, dict[str, str | None]]
    """Interface: {module: profile}."""
    globals: dict[str, tuple[str, str, str | None]]
    """Global property: (interface, exposure, profile)."""
    tags: dict[str, dict[str, str]]
    """Namespace: {local name: interface}."""


@cache
def catalog() -> Catalog:
    with open(PATH, encoding="utf-8") as file:
        loaded: Catalog = json.load(file)
    return loaded


@cache
def interface_named(name: str) -> type[Any]:
    found: type[Any] = getattr(import_module(catalog()["interfaces"][name]), name)
    return found


def partials_of(name: str, profile: str) -> list[Partial]:
    for module, only in catalog()["partials"].get(name, {}).items():
        if only in (None, profile):
            import_module(module)
    partials = PARTIALS.get(name, [])
    # A profile's members come last, so that they replace standard ones.
    return [each for each in partials if each.profile is None] + [each for each in partials if each.profile == profile]
