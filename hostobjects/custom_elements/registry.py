"""https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api"""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from hostobjects.custom_elements.definition import Definition
from hostobjects.custom_elements.reactions import Reactions, elements_of
from hostobjects.dom.factory import element_class
from hostobjects.dom.names import is_custom_element_name
from hostobjects.dom.namespaces import HTML
from hostobjects.dom.node import Node
from hostobjects.events.target import is_object
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    DOMException,
    Partial,
    PlatformObject,
    Promise,
    ScriptObject,
    interface,
    method,
    replaceable,
    same_object,
)

if TYPE_CHECKING:
    from hostobjects.custom_elements.internals import ElementInternals
    from hostobjects.dom.element import Element
    from hostobjects.window.window import Window

window_members = Partial("Window")
element_members = Partial("HTMLElement")

_CALLBACKS = (
    "connectedCallback",
    "disconnectedCallback",
    "connectedMoveCallback",
    "adoptedCallback",
    "attributeChangedCallback",
)
_FORM_CALLBACKS = "formAssociatedCallback", "formResetCallback", "formDisabledCallback", "formStateRestoreCallback"


class ElementDefinitionOptions(TypedDict, total=False):
    extends: str


@window_members.getter
@replaceable
@same_object
def custom_elements(self: Window) -> CustomElementRegistry:
    return CustomElementRegistry(self)


@element_members.method
def attach_internals(self: Element) -> ElementInternals:
    from hostobjects.custom_elements.internals import attach

    return attach(self)


@interface()
class CustomElementRegistry(PlatformObject):
    _is_defining = False

    def __init__(self, window: Window) -> None:
        self._window = window
        self.definitions: dict[str, Definition] = {}
        self.by_constructor: dict[ScriptObject, Definition] = {}
        self._promises: dict[str, Promise] = {}
        self._candidates_by_name: dict[str, list[Element]] = {}
        self._candidates_version = -1

    @method
    def define(self, name: str, constructor: Callback, options: ElementDefinitionOptions = {}) -> None:  # noqa: B006
        """https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define"""
        if not self._window.realm.glue("hostobjects.custom_elements", "is_constructor.js").call(constructor):
            raise TypeError("a custom element needs a constructor")
        _check_name(name)
        if name in self.definitions or constructor in self.by_constructor:
            raise DOMException(f"the name '{name}' or its constructor is already defined", "NotSupportedError")
        local_name = options.get("extends", name)
        if "extends" in options and ("-" in local_name or element_class(local_name, HTML) is element_class("?", HTML)):
            raise DOMException(f"'{local_name}' is not a built-in element", "NotSupportedError")
        if self._is_defining:
            raise DOMException("another element is being defined", "NotSupportedError")
        definition = Definition(name, local_name, constructor)
        self._is_defining = True
        try:
            self._read_class(definition)
        finally:
            self._is_defining = False
        self.definitions[name] = self.by_constructor[constructor] = definition

        document = self._window.document
        reactions = document.world.watcher(Reactions)
        for element in self._candidates().get(local_name, ()):
            if element.namespace == HTML and (definition.is_autonomous or element.is_value == name):
                reactions.enqueue_upgrade(element, definition)
        if name in self._promises:
            self._promises.pop(name).resolve(constructor)

    def _candidates(self) -> dict[str, list[Element]]:
        """The elements that await a definition, by name. A bundle defines hundreds at once, and one walk serves all."""
        document = self._window.document
        if self._candidates_version != document.world.tree_version:
            self._candidates_version, self._candidates_by_name = document.world.tree_version, {}
            for element in elements_of(document):
                if element.custom_state is None and (element.is_value is not None or "-" in element.local_name):
                    self._candidates_by_name.setdefault(element.local_name, []).append(element)
        return self._candidates_by_name

    def _read_class(self, definition: Definition) -> None:
        realm, constructor = self._window.realm, definition.constructor
        prototype = constructor.get("prototype")
        if not is_object(prototype):
            raise TypeError("the constructor's prototype is not an object")

        def read_callbacks(names: tuple[str, ...]) -> None:
            for name in names:
                if (callback := realm.get_property(prototype, name)) is not UNDEFINED:
                    definition.callbacks[name] = realm.convert(callback, Callback)

        def read_strings(name: str) -> frozenset[str]:
            value = constructor.get(name)
            return frozenset(() if value is UNDEFINED else realm.convert(value, list[str]))

        read_callbacks(_CALLBACKS)
        if "attributeChangedCallback" in definition.callbacks:
            definition.observed_attributes = read_strings("observedAttributes")
        definition.disabled_features = read_strings("disabledFeatures")
        definition.is_form_associated = realm.convert(constructor.get("formAssociated"), bool)
        if definition.is_form_associated:
            read_callbacks(_FORM_CALLBACKS)

    @method
    def get(self, name: str) -> object:
        return self.definitions[name].constructor if name in self.definitions else UNDEFINED

    @method
    def get_name(self, constructor: Callback) -> str | None:
        return self.by_constructor[constructor].name if constructor in self.by_constructor else None

    @method
    def when_defined(self, name: str) -> Promise:
        _check_name(name)
        promise = self._promises.get(name) or self._window.realm.promise()
        if name in self.definitions:
            promise.resolve(self.definitions[name].constructor)
        else:
            self._promises[name] = promise
        return promise

    @method
    def upgrade(self, root: Node) -> None:
        for element in elements_of(root) if self.definitions else ():
            root.node_document.world.watcher(Reactions).try_upgrade(element)


def _check_name(name: str) -> None:
    if not is_custom_element_name(name):
        raise DOMException(f"'{name}' is not a valid custom element name", "SyntaxError")
