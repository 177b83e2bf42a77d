"""https://w3c.github.io/webappsec-referrer-policy/"""

from __future__ import annotations

from hostobjects import urls
from hostobjects.infra import WHITESPACE, ascii_lower

_POLICIES = frozenset([
    "no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin", "origin-when-cross-origin",
    "strict-origin-when-cross-origin", "unsafe-url",
])  # fmt: skip
_LEGACY_NAMES = {"never": "no-referrer", "always": "unsafe-url"}


def parse_policy(text: str) -> str:
    """The last known policy in a header or attribute, or the empty string."""
    names = (ascii_lower(name.strip(WHITESPACE)) for name in reversed(text.split(",")))
    return next((_LEGACY_NAMES.get(name, name) for name in names if name in _POLICIES or name in _LEGACY_NAMES), "")


def referrer_under(policy: str, source: str, destination: str) -> str:
    """Departure: a policy can only reveal less than the default one, which the network applies to the result."""
    if policy == "no-referrer" or (policy == "same-origin" and urls.origin_of(source) != urls.origin_of(destination)):
        return ""
    return f"{urls.origin_of(source)}/" if source and policy in ("origin", "strict-origin") else source
