"""A short cut past the tokenizer for the selectors that scripts write most, which libraries often make afresh."""

from __future__ import annotations

import re

from hostobjects.selectors.model import Complex, Compound, SelectorList, Simple

_LONGEST = 200
_NAME = r"-?[A-Za-z_][-\w]*+"
_SIMPLE = re.compile(rf"""([#.]?)({_NAME})|\[({_NAME})(?:=(?:'([-\w ]*+)'|"([-\w ]*+)"|({_NAME})))?\]""", re.ASCII)
_STEP = re.compile(r" *+([>+~,]) *+| ++")


def parse_plain(text: str) -> SelectorList | None:
    """For matching only: there is no text or specificity. None unless it is all types, ids, classes and `[a=b]`."""
    if len(text) > _LONGEST:
        return None
    simples: list[Simple] = []
    selectors, position = [Complex([Compound("", simples)])], 0
    while position < len(text):
        if match := _SIMPLE.match(text, position):
            sign, name, attribute, *values = match.groups()
            if attribute:
                argument = next((("=", value, "") for value in values if value is not None), None)
                simples.append(Simple("attribute", attribute, namespace=None, argument=argument))
            elif sign or not simples:
                simples.append(Simple("id" if sign == "#" else "class" if sign else "type", name))
            else:
                return None
        elif simples and (match := _STEP.match(text, position)):
            if match[1] == ",":
                selectors.append(Complex([]))
            selectors[-1].compounds.append(Compound(match[1] or " ", simples := []))
        else:
            return None
        position = match.end()
    return selectors if simples else None
