"""The style that attributes imply. https://drafts.csswg.org/css-cascade-5/#preshint

Departure: of HTML's hints, only the common ones for colour, font and alignment. Boxes read `width` and `height`.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from hostobjects.dom.namespaces import SVG

if TYPE_CHECKING:
    from hostobjects.dom.element import Element

_SVG_PROPERTY = re.compile(r"(fill|stroke|font|stop|text)(-.*)?|display|visibility|opacity|color")
_ALIGNED = {"align": "text-align:-webkit-{}"}
_TABLE_PART = {"bgcolor": "background-color:{}", "valign": "vertical-align:{}", **_ALIGNED}
_HTML_HINTS = {
    "body": {"bgcolor": "background-color:{}", "text": "color:{}"},
    "font": {"color": "color:{}", "face": "font-family:{}"},
    "img": {"align": "float:{}"},
    "table": {"bgcolor": "background-color:{}", "align": "float:{}"},
    **dict.fromkeys(["div", "p"], _ALIGNED),
    **dict.fromkeys(["thead", "tbody", "tfoot", "tr", "td", "th"], _TABLE_PART),
}


def hinted_style(element: Element) -> str:
    """Declarations, to be parsed in quirks mode."""
    attrs = element.attrs
    if element.namespace == SVG:
        hints = {name: name + ":{}" for name in attrs if _SVG_PROPERTY.fullmatch(name)}
    elif (hints := _HTML_HINTS.get(element.local_name, {})).keys().isdisjoint(attrs):
        return ""
    return ";".join(hint.replace("{}", attrs[name].partition(";")[0]) for name, hint in hints.items() if name in attrs)
