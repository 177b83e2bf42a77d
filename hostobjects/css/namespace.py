"""https://drafts.csswg.org/cssom/#namespacedef-css"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.css.syntax import escape
from hostobjects.idl import UNDEFINED, Current, DOMException, PlatformObject, Undefined, interface, method

if TYPE_CHECKING:
    from hostobjects.window.window import Window


class PropertyOptions(TypedDict, total=False):
    initial_value: str
    syntax: str


class PropertyDefinition(PropertyOptions):
    inherits: bool
    name: str


@interface("CSS", singleton=True)
class CSSNamespace(PlatformObject):
    @staticmethod
    @method
    def escape(identifier: str) -> str:
        return escape(identifier)

    @staticmethod
    @method
    def register_property(scope: Current[Window], definition: PropertyDefinition) -> None:
        """Departure: as with `@property`, values are not checked against the syntax."""
        from hostobjects.css.sheet_set import Registration, sheet_set

        sheets, name, initial = sheet_set(scope.document), definition["name"], definition.get("initial_value")
        if not name.startswith("--"):
            raise DOMException("the name of a custom property must start with '--'", "SyntaxError")
        if name in sheets.registered:
            raise DOMException("the name has already been registered", "InvalidModificationError")
        if initial is None and definition.get("syntax", "*").strip() != "*":
            raise DOMException("an initial value is needed unless the syntax is '*'", "SyntaxError")
        sheets.registered[name] = Registration(definition["inherits"], initial)
        sheets.version += 1

    @staticmethod
    @method
    def supports(condition_or_property: str, value: str | Undefined = UNDEFINED) -> bool:
        from hostobjects.css.conditions import supports
        from hostobjects.css.values import parse_value

        if value is UNDEFINED:
            return bool(supports(f"({condition_or_property})"))
        return bool(value and parse_value(condition_or_property, value))
