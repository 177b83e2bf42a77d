"""https://svgwg.org/svg2-draft/types.html#ListInterfaces"""

from __future__ import annotations

from copy import copy
from typing import Any, ClassVar

from hostobjects.dom.element import Element
from hostobjects.idl import DOMException, PlatformObject, UnsignedLong, attribute, method
from hostobjects.svg.animated import Mirror


class AttributeList(Mirror):
    """The items in an attribute. An item that changes calls `commit` on its `holder`."""

    item_class: ClassVar[type[PlatformObject]]

    def __init__(self, element: Element, key: str) -> None:
        super().__init__(element, key)
        self._text = ""
        self._items: list[Any] = []

    def parse(self, text: str) -> list[Any]:
        raise NotImplementedError

    def serialize(self, item: Any) -> str:
        return str(item)

    def items(self) -> list[Any]:
        if (text := self.element.attrs.get(self.key, "")) != self._text:
            self._text, self._items = text, [self._adopt(each) for each in self.parse(text)]
        return self._items

    def commit(self) -> None:
        self._text = " ".join(map(self.serialize, self._items))
        self.element.set_attr(self.key, self._text)

    def _adopt(self, item: Any) -> Any:
        if not isinstance(item, self.item_class):
            raise TypeError(f"the item is not of type {self.item_class.__name__}")
        own: Any = item
        if getattr(own, "holder", None) is not None:
            own = copy(own)
            own.handle = 0
        own.holder = self
        return own

    def _splice(self, start: int, end: int | None, item: object) -> object:
        self.items()[start:end] = [own := self._adopt(item)]
        self.commit()
        return own

    @attribute
    def length(self) -> int:
        return len(self.items())

    number_of_items = length

    def indexed_length(self) -> int:
        return len(self.items())

    def indexed_item(self, index: int) -> object:
        return self.items()[index]

    @method
    def get_item(self, index: UnsignedLong) -> object:
        if index >= self.length:
            raise DOMException(f"the list has {self.length} items, so {index} is out of range", "IndexSizeError")
        return self.items()[index]

    @method
    def clear(self) -> None:
        self.items().clear()
        self.commit()

    @method
    def initialize(self, item: object) -> object:
        return self._splice(0, None, item)

    @method
    def insert_item_before(self, item: object, index: UnsignedLong) -> object:
        return self._splice(index, index, item)

    @method
    def append_item(self, item: object) -> object:
        return self._splice(self.length, None, item)

    @method
    def replace_item(self, item: object, index: UnsignedLong) -> object:
        self.get_item(index)
        return self._splice(index, index + 1, item)

    @method
    def remove_item(self, index: UnsignedLong) -> object:
        self.get_item(index)
        removed = self._items.pop(index)
        removed.holder = None
        self.commit()
        return removed
