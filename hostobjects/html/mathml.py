"""https://w3c.github.io/mathml-core/#dom-and-javascript"""

from __future__ import annotations

from hostobjects.dom.element import Element
from hostobjects.idl import interface


@interface(tags="*", namespace="mathml")
class MathMLElement(Element):
    pass
