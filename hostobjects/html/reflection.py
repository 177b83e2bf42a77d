"""Properties that mirror content attributes.

https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.token_list import DOMTokenList
from hostobjects.html.numbers import format_number, parse_float, parse_integer
from hostobjects.idl import (
    DOMException,
    Double,
    NullToEmpty,
    UnsignedLong,
    USVString,
    attribute,
    put_forwards,
    same_object,
)
from hostobjects.infra import ascii_lower, scalar_values

MAX_LONG = 2**31 - 1


def set_flag(element: Element, key: str, present: bool) -> None:
    if present:
        element.set_attr(key, "")
    else:
        element.remove_attr(key)


def set_or_remove(element: Element, key: str, value: str | None) -> None:
    if value is None:
        element.remove_attr(key)
    else:
        element.set_attr(key, value)


def note_state_change(element: Element) -> None:
    """Selectors such as :checked match state that is in no attribute, so caches must hear of it as if it were."""
    element.node_document.world.note_edit(element, ":state")


def keyword_of(element: Element, key: str) -> str | None:
    value = element.attrs.get(key)
    return value and ascii_lower(value)


def reflect_string(key: str, null_to_empty: bool = False) -> Any:
    def read(self: Element) -> str:
        return self.attrs.get(key, "")

    def write(self: Element, value: str) -> None:
        self.set_attr(key, value)

    def write_null_as_empty(self: Element, value: NullToEmpty) -> None:
        self.set_attr(key, value)

    return attribute(read, write_null_as_empty if null_to_empty else write)


def reflect_bool(key: str) -> Any:
    def read(self: Element) -> bool:
        return key in self.attrs

    def write(self: Element, value: bool) -> None:
        set_flag(self, key, value)

    return attribute(read, write)


def reflect_url(key: str, or_document: bool = False) -> Any:
    """With `or_document`, an empty attribute stands for the document's own URL."""

    def read(self: Element) -> str:
        value = self.attrs.get(key)
        if or_document and not value:
            return self.node_document.url
        return "" if value is None else self.node_document.resolve_url(value := scalar_values(value)) or value

    def write(self: Element, value: USVString) -> None:
        self.set_attr(key, value)

    return attribute(read, write)


def reflect_enum(key: str, keywords: str, missing: str = "", invalid: str | None = None, empty: str = "") -> Any:
    """`keywords` lie between spaces. An invalid value counts as a missing one, unless `invalid` is given."""
    known = keywords.split()

    def read(self: Element) -> str:
        value = empty if self.attrs.get(key) == "" else keyword_of(self, key)
        if value in known:
            return value
        return missing if value is None or invalid is None else invalid

    def write(self: Element, value: str) -> None:
        self.set_attr(key, value)

    return attribute(read, write)


def reflect_cross_origin() -> Any:
    def read(self: Element) -> str | None:
        value = keyword_of(self, "crossorigin")
        return value if value in (None, "use-credentials") else "anonymous"

    def write(self: Element, value: str | None) -> None:
        set_or_remove(self, "crossorigin", value)

    return attribute(read, write)


def reflect_referrer_policy() -> Any:
    return reflect_enum(
        "referrerpolicy",
        "no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin "
        "strict-origin-when-cross-origin unsafe-url",
    )


def reflect_long(key: str, default: int = 0, non_negative: bool = False) -> Any:
    lowest = 0 if non_negative else -MAX_LONG - 1

    def read(self: Element) -> int:
        value = parse_integer(self.attrs.get(key))
        return value if value is not None and lowest <= value <= MAX_LONG else default

    def write(self: Element, value: int) -> None:
        if value < lowest:
            raise DOMException(f"{key} cannot be negative", "IndexSizeError")
        self.set_attr(key, str(value))

    return attribute(read, write)


def reflect_unsigned(key: str, default: int = 0, positive: bool = False, fallback: bool = False) -> Any:
    """A `positive` attribute refuses 0 or, with `fallback`, takes the default instead."""

    def read(self: Element) -> int:
        value = parse_integer(self.attrs.get(key))
        return value if value is not None and positive <= value <= MAX_LONG else default

    def write(self: Element, value: UnsignedLong) -> None:
        if value < positive and not fallback:
            raise DOMException(f"{key} must be above 0", "IndexSizeError")
        self.set_attr(key, str(value if positive <= value <= MAX_LONG else default))

    return attribute(read, write)


def reflect_clamped(key: str, default: int, lowest: int, highest: int) -> Any:
    def read(self: Element) -> int:
        value = parse_integer(self.attrs.get(key))
        return default if value is None or value < 0 else max(lowest, min(value, highest))

    return attribute(read, reflect_unsigned(key, default).fset)


def reflect_double(key: str, default: float = 0, positive: bool = False) -> Any:
    def read(self: Element) -> float:
        value = parse_float(self.attrs.get(key))
        return default if value is None or (positive and value <= 0) else value

    def write(self: Element, value: Double) -> None:
        if value > 0 or not positive:
            self.set_attr(key, format_number(value))

    return attribute(read, write)


def reflect_tokens(key: str, supported: str | None = None) -> Any:
    """`supported` has the tokens that `supports()` accepts, between spaces."""

    def read(self: Element) -> DOMTokenList:
        return DOMTokenList(self, key, None if supported is None else frozenset(supported.split()))

    read.__name__ = f"{key}_tokens"
    return attribute(put_forwards("value")(same_object(read)))


def is_in_scope(target: Element, element: Element) -> bool:
    """Whether `target` is in the element's own tree, or in one around it."""
    wanted, root = target.root(), element.root()
    while root is not wanted and (host := getattr(root, "host", None)) is not None:
        root = host.root()
    return root is wanted


def reflect_element(key: str) -> Any:
    """The element that the attribute names by ID, or that a script assigned, which leaves the attribute empty."""
    assigned = f"_{key}_element"

    def read(self: Element) -> Element | None:
        if value := self.attrs.get(key):
            return element_by_id(self.root(), value)
        target: Element | None = getattr(self, assigned, None)
        return target if value == "" and target is not None and is_in_scope(target, self) else None

    def write(self: Element, value: Element | None) -> None:
        setattr(self, assigned, value)
        set_flag(self, key, value is not None)

    return attribute(read, write)
