"""https://html.spec.whatwg.org/multipage/webappapis.html#import-maps"""

from __future__ import annotations

import json
from typing import Any

from hostobjects import urls

SpecifierMap = dict[str, str | None]


def _as_url(specifier: str, base: str) -> str | None:
    return urls.resolve(specifier, base if specifier.startswith(("/", "./", "../")) else None)


def _mapping(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise TypeError(f"Failed to parse import map: {what} is not a JSON object.")
    return value


def _specifier_map(entries: Any, base: str) -> SpecifierMap:
    result: SpecifierMap = {}
    for key, value in _mapping(entries, "a map of specifiers").items():
        address = _as_url(value, base) if isinstance(value, str) else None
        if key:
            result[_as_url(key, base) or key] = (
                address if address and key.endswith("/") <= address.endswith("/") else None
            )
    return result


class ImportMap:
    def __init__(self) -> None:
        self._scopes: dict[str, SpecifierMap] = {"": {}}

    def add(self, text: str, base: str) -> None:
        """Earlier maps win. Raises TypeError."""
        try:
            parsed = _mapping(json.loads(text), "the map")
        except (ValueError, RecursionError):
            raise TypeError("Failed to parse import map: invalid JSON.") from None
        added = {"": _specifier_map(parsed.get("imports", {}), base)}
        for prefix, entries in _mapping(parsed.get("scopes", {}), "scopes").items():
            if scope := urls.resolve(prefix, base):
                added[scope] = _specifier_map(entries, base)
        for scope, entries in added.items():
            self._scopes[scope] = entries | self._scopes.get(scope, {})

    def resolve(self, specifier: str, base: str) -> str:
        """https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier"""
        url = _as_url(specifier, base)
        name = url or specifier
        for scope in sorted(self._scopes, reverse=True):
            if scope in ("", base) or (scope.endswith("/") and base.startswith(scope)):
                entries = self._scopes[scope]
                prefixes = (key for key in entries if key.endswith("/") and name.startswith(key))
                if (key := name if name in entries else max(prefixes, default=None)) is not None:
                    target = entries[key]
                    url = target if not target or key == name else urls.resolve(name[len(key) :], target)
                    url = url if url and target and url.startswith(target) else None
                    break
        if url is None:
            raise TypeError(f'Failed to resolve module specifier "{specifier}".')
        return url
