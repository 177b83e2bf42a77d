"""https://html.spec.whatwg.org/multipage/canvas.html#imagedata"""

from __future__ import annotations

from typing import Any

from hostobjects.idl import (
    UNDEFINED,
    Current,
    DOMException,
    PlatformObject,
    Readonly,
    UnsignedLong,
    constructor,
    interface,
)
from hostobjects.streams.views import View
from hostobjects.window.scope import GlobalScope


@interface(exposed="all")
class ImageData(PlatformObject):
    data: Readonly[object]
    width: Readonly[int]
    height: Readonly[int]
    color_space: Readonly[str] = "srgb"

    @constructor
    def __init__(
        self, scope: Current[GlobalScope], first: Any, second: UnsignedLong, third: object = UNDEFINED
    ) -> None:
        realm = scope.realm
        if getattr(first, "is_object", False):
            if (view := View.of(realm, first)).kind != "Uint8ClampedArray":
                raise TypeError("the data must be a Uint8ClampedArray")
            if view.length % 4 or not view.length:
                raise DOMException("the data is not a whole number of pixels", "InvalidStateError")
            rows, rest = divmod(view.length // 4, second) if second else (0, 1)
            if rest or (third is not UNDEFINED and realm.convert(third, UnsignedLong) != rows):
                raise DOMException("the size does not match the data", "IndexSizeError")
            self.data, self.width, self.height = first, second, rows
        else:
            self.width, self.height = realm.convert(first, UnsignedLong), second
            if not (self.width and self.height):
                raise DOMException("the width and height must not be 0", "IndexSizeError")
            self.data = realm.intrinsic("Uint8ClampedArray").construct(self.width * self.height * 4)

    def cloned(self, scope: GlobalScope) -> ImageData:
        return ImageData(scope, scope.realm.clone(self.data), self.width)
