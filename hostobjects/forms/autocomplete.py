"""https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#autofill-processing-model"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.html.reflection import keyword_of, reflect_string
from hostobjects.idl import attribute
from hostobjects.infra import split_on_whitespace

_NORMAL_FIELDS = """
    name honorific-prefix given-name additional-name family-name honorific-suffix nickname organization-title username
    new-password current-password one-time-code organization street-address address-line1 address-line2 address-line3
    address-level4 address-level3 address-level2 address-level1 country country-name postal-code cc-name cc-given-name
    cc-additional-name cc-family-name cc-number cc-exp cc-exp-month cc-exp-year cc-csc cc-type transaction-currency
    transaction-amount language bday bday-day bday-month bday-year sex url photo
"""
_CONTACT_FIELDS = """
    tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix tel-extension email impp
"""


def _is_autofill_value(tokens: list[str]) -> bool:
    """Read from the end: a credential type, the field, a contact type, a mode and a section."""
    if tokens in (["on"], ["off"], ["webauthn"]):
        return True
    rest = tokens[:-1] if tokens[-1:] == ["webauthn"] else tokens[:]
    field = rest.pop() if rest else ""
    if field in _CONTACT_FIELDS.split():
        if rest and rest[-1] in ("home", "work", "mobile", "fax", "pager"):
            rest.pop()
    elif field not in _NORMAL_FIELDS.split():
        return False
    if rest and rest[-1] in ("shipping", "billing"):
        rest.pop()
    return not rest or (len(rest) == 1 and rest[0].startswith("section-"))


def autocomplete_attribute() -> Any:
    def read(self: Element) -> str:
        tokens = split_on_whitespace(keyword_of(self, "autocomplete") or "")
        if tokens in (["on"], ["off"]) and keyword_of(self, "type") == "hidden":
            return ""
        return " ".join(tokens) if _is_autofill_value(tokens) else ""

    return attribute(read, reflect_string("autocomplete").fset)
