"""The one piece of JScript's syntax that old pages depend on and ECMAScript refuses."""

from __future__ import annotations

import re

_DOTTED_DECLARATION = re.compile(r"^([ \t]*+)function[ \t]++([\w$]++(?:\.[\w$]++)++)(?=[ \t]*+\()", re.M)


def as_ecmascript(source: str) -> str:
    """Turn `function window.onload() {` at the start of a line into an assignment. Lines keep their numbers."""
    return _DOTTED_DECLARATION.sub(r"\1;\2 = function", source)
