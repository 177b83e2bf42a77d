"""The pseudo-classes that take no selector. https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from hostobjects.dom.lookup import element_by_id
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.node import CDATA, DOCUMENT, ELEMENT, TEXT
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.dom.node import Node


class Context:
    """What a run of matches shares. It remembers results, so it is good only while the tree stays as it is."""

    __slots__ = ("is_html", "memo", "quirks", "scope")

    def __init__(self, document: Document, scope: Node | None = None) -> None:
        self.is_html = document.is_html
        self.quirks = document.mode == "quirks"
        self.scope = None if scope is document else scope
        self.memo: defaultdict[object, dict[Any, Any]] = defaultdict(dict)


Test: TypeAlias = Callable[[Any, Context], bool]


def previous_element(node: Any) -> Any:
    node = node.previous_sibling
    while node is not None and node.node_type != ELEMENT:
        node = node.previous_sibling
    return node


def next_element(node: Any) -> Any:
    node = node.next_sibling
    while node is not None and node.node_type != ELEMENT:
        node = node.next_sibling
    return node


def parent_element(node: Any) -> Any:
    parent = node.parent_node
    return parent if parent is not None and parent.node_type == ELEMENT else None


def parent_or_host(node: Any) -> Any:
    parent = node.parent_node
    if parent is None or parent.node_type == ELEMENT:
        return parent
    host = getattr(parent, "host", None)
    return host if host is not None and host.shadow is parent else None


def _is_edge_of_type(step: Callable[[Any], Any]) -> Test:
    def test(element: Any, context: Context) -> bool:
        other = step(element)
        while other is not None and (other.local_name != element.local_name or other.namespace != element.namespace):
            other = step(other)
        return other is None

    return test


def _is_root(element: Any, context: Context) -> bool:
    return element.parent_node is not None and element.parent_node.node_type == DOCUMENT


def _is_empty(element: Any, context: Context) -> bool:
    return not any(c.node_type == ELEMENT or (c.node_type in (TEXT, CDATA) and c.data) for c in element.children())


def _is_link(element: Any, context: Context) -> bool:
    if element.namespace == SVG:
        return element.local_name == "a" and ("href" in element.attrs or "xlink:href" in element.attrs)
    return element.local_name in ("a", "area") and element.namespace == HTML and "href" in element.attrs


def _has_focus(element: Any, context: Context) -> bool:
    focused = element.node_document.focused
    if element.shadow is not None:
        while focused is not None and focused is not element:
            focused = getattr(focused.root(), "host", None)
    return focused is element


def _contains_focus(element: Any, context: Context) -> bool:
    from hostobjects.dom.shadow import flat_parent

    chain = context.memo[_contains_focus]
    node = None if chain else element.node_document.focused
    while node is not None:
        chain[node] = True
        node = flat_parent(node)
    return element in chain


def _is_target(element: Any, context: Context) -> bool:
    from urllib.parse import unquote

    document = element.node_document
    names = (document.target_fragment, unquote(document.target_fragment)) if document.target_fragment else ()
    if element.attrs.get("id") not in names and element.attrs.get("name") not in names:
        return False
    for name in names:
        anchors = (each for each in document.descendant_elements() if each.local_name == "a")
        found = element_by_id(document, name) or next((a for a in anchors if a.attrs.get("name") == name), None)
        if found is not None:
            return found is element
    return False


def _state(name: str, value: bool = True) -> Test:
    return lambda element, context: getattr(element, name, None) is value


def _is_control(element: Any) -> bool:
    return element.namespace == HTML and element.local_name in ("input", "select", "textarea", "button")


def language_test(wanted: str) -> Test:
    prefix = ascii_lower(wanted) + "-"

    def test(element: Any, context: Context) -> bool:
        document = element.node_document
        while element is not None:
            names = element.attr_names
            language = element.attrs.get("xml:lang" if names and "xml:lang" in names else "lang")
            if language is not None:
                break
            element = parent_or_host(element)
        else:
            known = context.memo[language_test]
            if document not in known:
                known[document] = _pragma_language(document)
            language = known[document]
        return f"{ascii_lower(language)}-".startswith(prefix)

    return test


def _pragma_language(document: Document) -> str:
    metas = [each.attrs for each in document.descendant_elements() if each.local_name == "meta"]
    languages = [m.get("content", "") for m in metas if ascii_lower(m.get("http-equiv", "")) == "content-language"]
    return languages[-1].strip() if languages else ""


def direction_of(element: Any) -> str:
    while element is not None and not hasattr(element, "directionality"):
        element = parent_or_host(element)
    return "ltr" if element is None else str(element.directionality)


_is_first_of_type, _is_last_of_type = _is_edge_of_type(previous_element), _is_edge_of_type(next_element)

STATES: dict[str, Test] = {
    "root": _is_root,
    "scope": lambda e, context: _is_root(e, context) if context.scope is None else e is context.scope,
    "empty": _is_empty,
    "first-child": lambda e, _: previous_element(e) is None,
    "last-child": lambda e, _: next_element(e) is None,
    "only-child": lambda e, _: previous_element(e) is None and next_element(e) is None,
    "first-of-type": _is_first_of_type,
    "last-of-type": _is_last_of_type,
    "only-of-type": lambda e, context: _is_first_of_type(e, context) and _is_last_of_type(e, context),
    "link": _is_link,
    "any-link": _is_link,
    "-webkit-any-link": _is_link,
    "target": _is_target,
    "focus": _has_focus,
    "focus-visible": lambda e, _: e.node_document.focused is e,
    "focus-within": _contains_focus,
    "defined": lambda e, _: getattr(e, "is_defined", True),
    "checked": _state("is_checked"),
    "default": _state("is_default"),
    "indeterminate": _state("is_indeterminate"),
    "disabled": lambda e, _: getattr(e, "can_be_disabled", False) and e.is_disabled,
    "enabled": lambda e, _: getattr(e, "can_be_disabled", False) and not e.is_disabled,
    "required": _state("is_required"),
    "optional": lambda e, _: _is_control(e) and not getattr(e, "is_required", False),
    "valid": _state("is_valid"),
    "invalid": _state("is_valid", False),
    "in-range": _state("is_in_range"),
    "out-of-range": _state("is_in_range", False),
    "read-write": _state("is_read_write"),
    "read-only": lambda e, _: e.namespace == HTML and not getattr(e, "is_read_write", False),
    "placeholder-shown": _state("shows_placeholder"),
    "modal": _state("is_modal"),
    "popover-open": _state("is_popover_open"),
    "open": lambda e, _: e.local_name in ("details", "dialog") and e.namespace == HTML and "open" in e.attrs,
}

# States that need a user, a screen or a media player.
NEVER_MATCHING = frozenset([
    "hover", "active", "visited", "autofill", "-webkit-autofill", "user-valid", "user-invalid", "fullscreen",
    "-webkit-full-screen", "-webkit-full-screen-ancestor", "-webkit-full-page-media", "-webkit-drag",
    "picture-in-picture", "xr-overlay", "past", "future", "current", "target-current", "active-view-transition",
    "window-inactive", "horizontal", "vertical", "decrement", "increment", "start", "end", "double-button",
    "single-button", "no-button", "corner-present",
])  # fmt: skip
