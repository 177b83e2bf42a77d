"""https://drafts.csswg.org/cssom/#namespacedef-css"""

from __future__ import annotations

from hostobjects.css.syntax import escape
from hostobjects.idl import UNDEFINED, PlatformObject, Undefined, interface, method


@interface("CSS", singleton=True)
class CSSNamespace(PlatformObject):
    @staticmethod
    @method
    def escape(identifier: str) -> str:
        return escape(identifier)

    @staticmethod
    @method
    def supports(condition_or_property: str, value: str | Undefined = UNDEFINED) -> bool:
        from hostobjects.css.conditions import supports
        from hostobjects.css.values import parse_value

        if value is UNDEFINED:
            return bool(supports(f"({condition_or_property})"))
        return bool(value and parse_value(condition_or_property, value))
