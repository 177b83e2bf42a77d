"""https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-definition"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from hostobjects.dom.namespaces import HTML

if TYPE_CHECKING:
    from hostobjects.custom_elements.registry import CustomElementRegistry
    from hostobjects.dom.document import Document
    from hostobjects.dom.element import Element
    from hostobjects.idl import ScriptObject


class Definition:
    observed_attributes: Collection[str] = ()
    disabled_features: Collection[str] = ()
    is_form_associated = False

    def __init__(self, name: str, local_name: str, constructor: ScriptObject) -> None:
        self.name, self.local_name, self.constructor = name, local_name, constructor
        self.callbacks: dict[str, ScriptObject] = {}
        self.construction_stack: list[Element | None] = []
        """The elements being upgraded. None replaces one as `super()` takes it."""

    @property
    def is_autonomous(self) -> bool:
        return self.name == self.local_name

    def construct(self) -> object:
        """As after any callback, microtasks run if no script is running."""
        try:
            return self.constructor.construct()
        finally:
            self.constructor.realm.scope.agent.run_microtasks()


def registry_of(document: Document) -> CustomElementRegistry | None:
    """The window's registry, if a script has asked for it: `same_object` keeps it under this name."""
    return getattr(document.window, "_custom_elements_object", None)


def definition_for(
    document: Document, namespace: str | None, local_name: str, is_value: str | None
) -> Definition | None:
    """https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition"""
    registry = registry_of(document)
    if registry is None or namespace != HTML:
        return None
    for name in local_name, is_value:
        if name in registry.definitions and registry.definitions[name].local_name == local_name:
            return registry.definitions[name]
    return None
