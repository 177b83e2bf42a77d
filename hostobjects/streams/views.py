"""Typed arrays and DataViews, for members that write into a script's buffer or take it over."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple, cast

from hostobjects.idl import Callback, PlatformObject, ScriptObject, UnsignedLong

if TYPE_CHECKING:
    from hostobjects.host import Realm

_ELEMENT_SIZES = {
    "DataView": 1, "Int8Array": 1, "Uint8Array": 1, "Uint8ClampedArray": 1, "Int16Array": 2, "Uint16Array": 2,
    "Float16Array": 2, "Int32Array": 4, "Uint32Array": 4, "Float32Array": 4, "BigInt64Array": 8, "BigUint64Array": 8,
    "Float64Array": 8,
}  # fmt: skip
_DESCRIPTION = re.compile(rf"({'|'.join(_ELEMENT_SIZES)}) ([0-9]{{1,10}}) ([0-9]{{1,10}})")


class View(NamedTuple):
    kind: str
    buffer: ScriptObject
    offset: int
    length: int
    """In bytes."""

    @classmethod
    def of(cls, realm: Realm, value: ScriptObject) -> View:
        description = _DESCRIPTION.fullmatch(str(realm.glue(__package__, "views.js").call(value)))
        if description is None or isinstance(buffer := value.get("buffer"), PlatformObject):
            raise TypeError("the argument is not a typed array or DataView")
        return cls(description[1], realm.convert(buffer, ScriptObject), int(description[2]), int(description[3]))

    @property
    def element_size(self) -> int:
        return _ELEMENT_SIZES[self.kind]

    @property
    def capacity(self) -> int:
        """The size of the whole buffer: 0 once it is detached."""
        return cast("int", self.buffer.realm.convert(self.buffer.get("byteLength"), UnsignedLong))

    def bytes_from(self, start: int) -> View:
        return View("Uint8Array", self.buffer, self.offset + start, self.length - start)

    def transferred(self) -> View:
        """The same bytes in a new buffer. The old one is detached, so the script can no longer change them."""
        realm = self.buffer.realm
        transfer = realm.convert(self.buffer.get("transferToFixedLength"), Callback)
        whole = realm.intrinsic("Uint8Array").construct(transfer.call(this=self.buffer))
        return self._replace(buffer=View.of(realm, cast("ScriptObject", whole)).buffer)

    def for_scripts(self) -> ScriptObject:
        made = self.buffer.realm.intrinsic(self.kind).construct(
            self.buffer, self.offset, self.length // self.element_size
        )
        return cast("ScriptObject", made)

    def read(self) -> bytes:
        return cast("bytes", self.buffer.realm.convert(self.for_scripts(), bytes))

    def write(self, data: bytes) -> None:
        self.buffer.realm.write_bytes(self.for_scripts(), data)


def uint8_array(realm: Realm, data: bytes) -> object:
    return realm.intrinsic("Uint8Array").construct(data)


def array_buffer(realm: Realm, data: bytes) -> object:
    """For an attribute, where plain bytes would become a new ArrayBuffer at every read."""
    return realm.get_property(uint8_array(realm, data), "buffer")


def bytes_of_chunk(realm: Realm, chunk: object) -> bytes:
    """The bytes of a body's chunk, which must be a Uint8Array."""
    view = View.of(realm, realm.convert(chunk, ScriptObject))
    if view.kind != "Uint8Array":
        raise TypeError("a chunk of the body is not a Uint8Array")
    return view.read()
