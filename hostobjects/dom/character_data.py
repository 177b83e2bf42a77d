"""Text, comments and processing instructions. https://dom.spec.whatwg.org/#interface-characterdata"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom import node
from hostobjects.dom.node import Node
from hostobjects.idl import Current, Readonly, constructor, interface

if TYPE_CHECKING:
    from hostobjects.dom.document import Document
    from hostobjects.window.window import Window


@interface()
class CharacterData(Node):
    """Read `data` freely; change it with `mutation.set_data`."""

    def __init__(self, document: Document, data: str) -> None:
        Node.__init__(self, document)
        self.data = data


@interface()
class Text(CharacterData):
    node_type = node.TEXT

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window], data: str = "") -> Text:
        return cls(scope.document, data)


@interface()
class CDATASection(Text):
    node_type = node.CDATA


@interface()
class Comment(CharacterData):
    node_type = node.COMMENT

    @classmethod
    @constructor
    def construct(cls, scope: Current[Window], data: str = "") -> Comment:
        return cls(scope.document, data)


@interface()
class ProcessingInstruction(CharacterData):
    node_type = node.PROCESSING_INSTRUCTION
    target: Readonly[str]

    def __init__(self, document: Document, target: str, data: str) -> None:
        super().__init__(document, data)
        self.target = target
