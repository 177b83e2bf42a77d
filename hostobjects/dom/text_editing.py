"""Reading and changing parts of character data, by UTF-16 offsets. https://dom.spec.whatwg.org/#interface-characterdata"""

from __future__ import annotations

from hostobjects.dom import mutation
from hostobjects.dom.character_data import CharacterData, Text
from hostobjects.dom.node import Node
from hostobjects.idl import DOMException, NullToEmpty, Partial, UnsignedLong
from hostobjects.infra import joined, utf16_length, utf16_slice

character_data = Partial("CharacterData")
text = Partial("Text")


def _count_within(node: CharacterData, offset: int, count: int) -> int:
    size = utf16_length(node.data)
    if offset > size:
        raise DOMException(f"the offset {offset} is past the node's length, {size}", "IndexSizeError")
    return min(count, size - offset)


@character_data.getter
def data(self: CharacterData) -> str:
    return self.data


@character_data.setter
def set_data(self: CharacterData, value: NullToEmpty) -> None:
    mutation.set_data(self, value)


@character_data.getter
def length(self: CharacterData) -> int:
    return utf16_length(self.data)


@character_data.method
def substring_data(self: CharacterData, offset: UnsignedLong, count: UnsignedLong) -> str:
    return utf16_slice(self.data, offset, offset + _count_within(self, offset, count))


@character_data.method
def append_data(self: CharacterData, data: str) -> None:
    replace_data(self, utf16_length(self.data), 0, data)


@character_data.method
def insert_data(self: CharacterData, offset: UnsignedLong, data: str) -> None:
    replace_data(self, offset, 0, data)


@character_data.method
def delete_data(self: CharacterData, offset: UnsignedLong, count: UnsignedLong) -> None:
    replace_data(self, offset, count, "")


@character_data.method
def replace_data(self: CharacterData, offset: UnsignedLong, count: UnsignedLong, data: str) -> None:
    """https://dom.spec.whatwg.org/#concept-cd-replace"""
    count = _count_within(self, offset, count)
    joined = utf16_slice(self.data, 0, offset) + data + utf16_slice(self.data, offset + count)
    # Slicing once more joins the halves of a surrogate pair that have met at a seam.
    mutation.set_data(self, utf16_slice(joined, 0), (offset, count, utf16_length(data)))


@text.method
def split_text(self: Text, offset: UnsignedLong) -> Text:
    """https://dom.spec.whatwg.org/#concept-text-split"""
    count = utf16_length(self.data)
    tail = type(self)(self.node_document, substring_data(self, offset, count))
    if self.parent_node is not None:
        mutation.insert(self.parent_node, tail, self.next_sibling)
        for watcher in self.node_document.world.watchers:
            watcher.text_split(self, tail, offset)
    replace_data(self, offset, count, "")
    return tail


@text.getter
def whole_text(self: Text) -> str:
    while isinstance(self.previous_sibling, Text):
        self = self.previous_sibling
    parts = []
    node: Node | None = self
    while isinstance(node, Text):
        parts.append(node.data)
        node = node.next_sibling
    return joined(parts)
