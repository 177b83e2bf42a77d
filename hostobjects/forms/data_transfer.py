"""A drag data store that a script makes, which is the only way to give files to an input.

https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from hostobjects.files.blob import File, FileList
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    DOMException,
    PlatformObject,
    Readonly,
    Undefined,
    UnsignedLong,
    Writable,
    attribute,
    constructor,
    interface,
    method,
)
from hostobjects.infra import ascii_lower

if TYPE_CHECKING:
    from hostobjects.window.window import Window


def _type_of(format: str) -> str:
    type = ascii_lower(format).strip()
    return {"text": "text/plain", "url": "text/uri-list"}.get(type, type)


@interface()
class DataTransferItem(PlatformObject):
    kind: Readonly[str]
    type: Readonly[str]

    def __init__(self, content: str | File, type: str) -> None:
        self.content, self.type = content, type
        self.kind = "string" if isinstance(content, str) else "file"

    @method
    def get_as_string(self, scope: Current[Window], callback: Callback | None) -> None:
        if callback is not None and self.kind == "string":
            scope.agent.queue_task(scope, lambda: scope.realm.invoke(callback, self.content))

    @method
    def get_as_file(self) -> File | None:
        return None if isinstance(self.content, str) else self.content


@interface()
class DataTransferItemList(PlatformObject):
    def __init__(self) -> None:
        self.entries: list[DataTransferItem] = []
        self.files = FileList()

    def store(self, entries: list[DataTransferItem]) -> None:
        self.entries = entries
        self.files.files = [each.content for each in entries if isinstance(each.content, File)]

    def text_item(self, type: str) -> DataTransferItem | None:
        return next((each for each in self.entries if each.kind == "string" and each.type == type), None)

    @attribute
    def length(self) -> int:
        return len(self.entries)

    def indexed_length(self) -> int:
        return len(self.entries)

    def indexed_item(self, index: int) -> DataTransferItem:
        return self.entries[index]

    @method
    def add(self, content: File | str, type: str | Undefined = UNDEFINED) -> DataTransferItem:
        if isinstance(content, File):
            type = content.type
            self.files.files.append(content)
        elif type is UNDEFINED:
            raise TypeError("text needs a type")
        elif self.text_item(type := ascii_lower(type)) is not None:
            raise DOMException(f"there is already an item of type {type}", "NotSupportedError")
        self.entries.append(DataTransferItem(content, type))
        return self.entries[-1]

    @method
    def remove(self, index: UnsignedLong) -> None:
        self.store(self.entries[:index] + self.entries[index + 1 :])

    @method
    def clear(self) -> None:
        self.store([])


@interface()
class DataTransfer(PlatformObject):
    drop_effect: Writable[str] = "none"
    effect_allowed: Writable[str] = "none"
    items: Readonly[DataTransferItemList]
    files: Readonly[FileList]

    @constructor
    def __init__(self) -> None:
        self.items = DataTransferItemList()
        self.files = self.items.files

    @attribute
    def types(self) -> list[str]:
        return [each.type for each in self.items.entries if each.kind == "string"] + ["Files"] * bool(self.files.files)

    @method
    def get_data(self, format: str) -> str:
        item = self.items.text_item(_type_of(format))
        text = "" if item is None else str(item.content)
        if ascii_lower(format) != "url":
            return text
        return next((line for line in text.splitlines() if line and not line.startswith("#")), "")

    @method
    def set_data(self, format: str, text: str) -> None:
        self.clear_data(format)
        self.items.add(text, _type_of(format))

    @method
    def clear_data(self, format: str | Undefined = UNDEFINED) -> None:
        type = None if format is UNDEFINED else _type_of(format)
        self.items.store([each for each in self.items.entries if each.kind == "file" or type not in (None, each.type)])
