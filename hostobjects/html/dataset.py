"""`dataset` and `nonce`. https://html.spec.whatwg.org/multipage/dom.html#htmlorsvgelement"""

from __future__ import annotations

import re
from functools import lru_cache

from hostobjects.dom.element import Element
from hostobjects.dom.names import ATTRIBUTE_NAME, checked_name
from hostobjects.idl import UNDEFINED, DOMException, Partial, PlatformObject, Undefined, interface, same_object

_DASH_LETTER = re.compile("-([a-z])")
_CAPITAL = re.compile("[A-Z]")
_element = Partial("HTMLElement", "SVGElement", "MathMLElement")


@lru_cache(maxsize=512)
def _attribute_key(name: str) -> str | None:
    return None if _DASH_LETTER.search(name) else "data-" + _CAPITAL.sub(lambda match: "-" + match[0].lower(), name)


@interface(override_builtins=True, enumerable_names=True)
class DOMStringMap(PlatformObject):
    def __init__(self, element: Element) -> None:
        self._element = element

    def named_keys(self) -> list[str]:
        keys = [key for key in self._element.attrs if key.startswith("data-") and not _CAPITAL.search(key)]
        return [_DASH_LETTER.sub(lambda match: match[1].upper(), key[5:]) for key in keys if "\0" not in key]

    def named_value(self, name: str) -> str | Undefined:
        return self._element.attrs.get(_attribute_key(name) or "", UNDEFINED)

    def set_named(self, name: str, value: str) -> None:
        if (key := _attribute_key(name)) is None:
            raise DOMException(f"'{name}' has a dash before a lower-case letter", "SyntaxError")
        self._element.set_attr(checked_name(key, ATTRIBUTE_NAME), value)

    def delete_named(self, name: str) -> None:
        self._element.remove_attr(_attribute_key(name) or "")


@_element.getter
@same_object
def dataset(self: Element) -> DOMStringMap:
    return DOMStringMap(self)


@_element.getter
def nonce(self: Element) -> str:
    """An assigned nonce stays out of the markup, and holds until the attribute changes."""
    declared = self.attrs.get("nonce", "")
    assigned, replaced = getattr(self, "assigned_nonce", ("", None))
    return str(assigned) if replaced == declared else declared


@_element.setter
def set_nonce(self: Element, value: str) -> None:
    vars(self)["assigned_nonce"] = value, self.attrs.get("nonce", "")
