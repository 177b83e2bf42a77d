"""https://drafts.csswg.org/selectors-4/#attribute-selectors"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from hostobjects.dom.namespaces import HTML
from hostobjects.infra import ascii_lower, split_on_whitespace
from hostobjects.selectors.model import ANY_NAMESPACE, Simple
from hostobjects.selectors.states import Context, Test

# https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
_CASELESS_VALUES = frozenset([
    "accept", "accept-charset", "align", "alink", "axis", "bgcolor", "charset", "checked", "clear", "codetype", "color",
    "compact", "declare", "defer", "dir", "direction", "disabled", "enctype", "face", "frame", "hreflang", "http-equiv",
    "lang", "language", "link", "media", "method", "multiple", "nohref", "noresize", "noshade", "nowrap", "readonly",
    "rel", "rev", "rules", "scope", "scrolling", "selected", "shape", "target", "text", "type", "valign", "valuetype",
    "vlink",
])  # fmt: skip

_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "": lambda value, wanted: True,
    "=": str.__eq__,
    "~=": lambda value, wanted: wanted in value and wanted in split_on_whitespace(value),
    "|=": lambda value, wanted: f"{value}-".startswith(f"{wanted}-"),
    "^=": lambda value, wanted: wanted != "" and value.startswith(wanted),
    "$=": lambda value, wanted: wanted != "" and value.endswith(wanted),
    "*=": lambda value, wanted: wanted != "" and wanted in value,
}


def attribute_test(simple: Simple) -> Test:
    name, lower_name, namespace = simple.name, ascii_lower(simple.name), simple.namespace
    operator, wanted, flag = simple.argument or ("", "", "")
    compare, lower_wanted = _COMPARISONS[operator], ascii_lower(wanted)
    caseless_in_html = not flag and lower_name in _CASELESS_VALUES

    def in_no_namespace(element: Any, context: Context) -> bool:
        key = lower_name if name != lower_name and context.is_html and element.namespace == HTML else name
        value = element.attrs.get(key)
        if value is None or (element.attr_names and key in element.attr_names):
            return False
        if flag == "i" or (caseless_in_html and context.is_html and element.namespace == HTML):
            return compare(ascii_lower(value), lower_wanted)
        return compare(value, wanted)

    def in_a_namespace(element: Any, context: Context) -> bool:
        local_name = lower_name if context.is_html and element.namespace == HTML else name
        for key, full_name in (element.attr_names or {}).items():
            if full_name.local_name == local_name and namespace in (ANY_NAMESPACE, full_name.namespace):
                value = element.attrs[key]
                if compare(ascii_lower(value), lower_wanted) if flag == "i" else compare(value, wanted):
                    return True
        return namespace == ANY_NAMESPACE and in_no_namespace(element, context)

    return in_no_namespace if namespace is None else in_a_namespace
