"""https://dom.spec.whatwg.org/#interface-documenttype"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.dom.node import DOCTYPE, Node
from hostobjects.idl import Readonly, interface

if TYPE_CHECKING:
    from hostobjects.dom.document import Document


@interface()
class DocumentType(Node):
    node_type = DOCTYPE
    name: Readonly[str]
    public_id: Readonly[str]
    system_id: Readonly[str]

    def __init__(self, document: Document, name: str, public_id: str = "", system_id: str = "") -> None:
        super().__init__(document)
        self.name, self.public_id, self.system_id = name, public_id, system_id
