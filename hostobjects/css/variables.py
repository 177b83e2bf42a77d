"""Replace `var()`, `env()` and `attr()` in a value. https://drafts.csswg.org/css-variables/#using-variables"""

from __future__ import annotations

import re
from collections.abc import Callable

from hostobjects.css.syntax import Invalid, Token, Tokens, contents, quote, significant, source_of, stripped, tokenize

MAX_LENGTH = 1 << 16
"""A longer result is invalid: a few variables can otherwise double one another into gigabytes."""

REFERENCE = re.compile(r"(?i)\b(?:var|env|attr)\(")


def substitute(text: str, variable: Callable[[str], str | None], attrs: dict[str, str]) -> str:
    """Raises Invalid."""

    length = 0

    def replacement(token: Token) -> str | None:
        name = significant(token.arguments)[0].value
        if token.lower_name == "var":
            value = variable(name)
        elif token.lower_name == "attr":
            value = quote(attrs.get(name, "")) if name in attrs or "," not in token.arguments else None
        else:
            value = "0px" if name.startswith("safe-area-") else None
        if value is None and "," not in token.arguments:
            raise Invalid
        return value

    def replace_in(tokens: Tokens) -> Tokens:
        nonlocal length
        result = []
        for token in tokens:
            if token.type != "function" or token.lower_name not in ("var", "env", "attr"):
                if inner := contents(token):
                    inner[:] = replace_in(inner)
                result.append(token)
            elif (value := replacement(token)) is None:
                result += replace_in(stripped(token.arguments[token.arguments.index(",") + 1 :]))
            elif (length := length + len(value)) > MAX_LENGTH:
                raise Invalid
            else:
                result += tokenize(value)
        return result

    return source_of(replace_in(tokenize(text)))
