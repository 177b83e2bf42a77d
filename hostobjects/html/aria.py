"""https://w3c.github.io/aria/#ARIAMixin"""

from __future__ import annotations

from typing import Any

from hostobjects.dom.element import Element
from hostobjects.dom.lookup import element_by_id
from hostobjects.html.reflection import is_in_scope, reflect_element, set_flag, set_or_remove
from hostobjects.idl import Partial, attribute
from hostobjects.infra import split_on_whitespace

_STATES = """
    Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText ColSpan Current
    Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable
    Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount RowIndex RowIndexText
    RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText
"""
ARIA_ATTRIBUTES = {"role": "role"} | {f"aria{name}": f"aria-{name.lower()}" for name in _STATES.split()}
"""Property name: attribute name."""

_RELATIONS = "controls", "described_by", "details", "error_message", "flow_to", "labelled_by"


def _read(self: Element, name: str) -> str | None:
    return self.attrs.get(ARIA_ATTRIBUTES[name])


def _write(self: Element, name: str, value: str | None) -> None:
    set_or_remove(self, ARIA_ATTRIBUTES[name], value)


def _reflect_elements(key: str) -> Any:
    assigned = f"_{key}_elements"

    def read(self: Element) -> list[Element] | None:
        if (ids := self.attrs.get(key)) is None:
            return None
        if ids:
            return list(filter(None, (element_by_id(self.root(), each) for each in split_on_whitespace(ids))))
        return [each for each in getattr(self, assigned, None) or () if is_in_scope(each, self)]

    def write(self: Element, value: list[Element] | None) -> None:
        setattr(self, assigned, value)
        set_flag(self, key, value is not None)

    return attribute(read, write)


_element = Partial("Element")
_element.family(list(ARIA_ATTRIBUTES), _read, _write)
_element.attributes(
    aria_active_descendant_element=reflect_element("aria-activedescendant"),
    **{f"aria_{name}_elements": _reflect_elements(f"aria-{name.replace('_', '')}") for name in _RELATIONS},
)
