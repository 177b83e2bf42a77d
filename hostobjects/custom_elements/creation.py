"""Making elements that are, or may become, custom."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hostobjects.custom_elements.definition import Definition, definition_for, registry_of
from hostobjects.custom_elements.reactions import Reactions, become_custom, type_error
from hostobjects.dom.element import Element
from hostobjects.dom.factory import element_class, new_element
from hostobjects.dom.namespaces import HTML
from hostobjects.idl import UNDEFINED, DOMException, ScriptObject, Thrown, Undefined
from hostobjects.idl.catalog import interface_named

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.window.window import Window


def create_element(
    document: Document,
    local_name: str,
    namespace: str | None,
    attrs: dict[str, str],
    by_parser: bool = False,
    synchronous: bool = False,
    is_value: str | Undefined | None = UNDEFINED,
) -> Element:
    """`is_value` defaults to the `is` attribute. https://dom.spec.whatwg.org/#concept-create-element

    For the parser, a synchronous creation includes the steps around it: the ban on `document.write`, the microtask
    checkpoint, and the reactions to the attributes.
    """
    if is_value is UNDEFINED:
        is_value = attrs.get("is")
    definition = definition_for(document, namespace, local_name, is_value)
    if definition is None or not synchronous:
        element = new_element(document, local_name, namespace, attrs, by_parser)
        if is_value is not None:
            element.is_value = is_value
        if definition is not None:
            document.world.watcher(Reactions).enqueue_upgrade(element, definition)
        return element

    document.markup_insertion_bans += by_parser
    try:
        if by_parser and document.world.agent is not None:
            document.world.agent.run_microtasks()
        element = _construct(document, definition, by_parser)
        for key, value in attrs.items():
            element.set_attr(key, value)
        if by_parser:
            run_reactions(document)
    finally:
        document.markup_insertion_bans -= by_parser
    return element


def run_reactions(document: Document) -> None:
    """For the parser, after it inserts a custom element: run the callbacks now, not at the end of the task."""
    if registry_of(document) is not None:
        document.world.watcher(Reactions).run()


def _construct(document: Document, definition: Definition, by_parser: bool) -> Element:
    if not definition.is_autonomous:
        element = new_element(document, definition.local_name, HTML, {}, by_parser)
        element.is_value = definition.name
        document.world.watcher(Reactions).upgrade(element, definition)
        return element
    try:
        result = definition.construct()
        if not isinstance(result, Element) or result.namespace != HTML:
            raise type_error(definition, "a custom element's constructor must return an HTML element")
        is_blank = not result.attrs and result.first_child is None and result.parent_node is None
        if not is_blank or result.node_document is not document or result.local_name != definition.local_name:
            message = f"the constructor must return a new <{definition.name}> with no attributes, children or parent"
            raise Thrown(DOMException(message, "NotSupportedError"))
    except Thrown as thrown:
        definition.constructor.realm.scope.report_exception(thrown.value)
        failed: Element = interface_named("HTMLUnknownElement")(document, definition.local_name, HTML, {})
        failed.custom_state = "failed"
        return failed
    return result


def construct_element(window: Window, cls: type[Any], new_target: ScriptObject) -> Element:
    """`new` on an HTML element interface. https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors"""
    document = window.document
    registry = registry_of(document)
    definition = None if registry is None else registry.by_constructor.get(new_target)
    if definition is None or new_target is window.realm.intrinsic(cls.__name__):
        raise TypeError("Illegal constructor")
    if element_class(definition.local_name, HTML) is not cls:
        raise TypeError(f"Illegal constructor: <{definition.local_name}> is not an {cls.__name__}")
    stack = definition.construction_stack
    if not stack:
        element = new_element(document, definition.local_name)
        if not definition.is_autonomous:
            element.is_value = definition.name
        become_custom(element, definition)
        return element
    upgrading, stack[-1] = stack[-1], None
    if upgrading is None:
        raise TypeError("the element being upgraded has already been constructed")
    return upgrading
