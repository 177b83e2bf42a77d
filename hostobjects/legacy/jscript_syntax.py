"""The pieces of JScript's syntax that old pages depend on and ECMAScript refuses or ignores."""

from __future__ import annotations

import re

_DOTTED_DECLARATION = re.compile(r"^([ \t]*+)function[ \t]++([\w$]++(?:\.[\w$]++)++)(?=[ \t]*+\()", re.M)
_CONDITIONAL_START = re.compile(r"/\*@(?:cc_on|if|elif|else|end)\b")
_CONDITION = r"[ \t]*+(\((?:[^()\n]|\([^()\n]*+\))*+\))"
_DIRECTIVE = re.compile(rf"@(?:(if|elif){_CONDITION}|(cc_on|else|end)\b)")
_STATEMENTS = {"if": "if {} {{", "elif": "}} else if {} {{", "else": "}} else {{", "end": "}}", "cc_on": ""}
_VARIABLE = re.compile(r"@(_\w++)")
_VARIABLES = {"_jscript": "true", "_jscript_version": "5.7", "_win32": "true", "_x86": "true"}


def as_ecmascript(source: str) -> str:
    """Lines keep their numbers. `function window.onload() {` at the start of a line becomes an assignment."""
    if "/*@cc_on" in source:
        source = _without_conditional_comments(source)
    return _DOTTED_DECLARATION.sub(r"\1;\2 = function", source)


def _without_conditional_comments(source: str) -> str:
    """Departure: `@if` becomes an ordinary `if`, so it must enclose whole statements."""
    pieces, position = list[str](), 0
    while (start := _CONDITIONAL_START.search(source, position)) and (end := source.find("*/", start.end())) >= 0:
        code = _DIRECTIVE.sub(_statement, source[start.start() + 2 : end].removesuffix("@"))
        pieces += source[position : start.start()], _VARIABLE.sub(lambda name: _VARIABLES.get(name[1], "NaN"), code)
        position = end + 2
    return "".join(pieces) + source[position:]


def _statement(directive: re.Match[str]) -> str:
    return _STATEMENTS[directive[1] or directive[3]].format(directive[2])
