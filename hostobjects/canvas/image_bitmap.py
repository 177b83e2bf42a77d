"""https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#images-2"""

from __future__ import annotations

from hostobjects.canvas.element import HTMLCanvasElement
from hostobjects.canvas.image_data import ImageData
from hostobjects.files.blob import Blob
from hostobjects.html.image import HTMLImageElement
from hostobjects.idl import DOMException, PlatformObject, RangeError, Readonly, interface, method
from hostobjects.window.scope import GlobalScope


@interface(exposed="all")
class ImageBitmap(PlatformObject):
    """Only its size is known."""

    width: Readonly[int]
    height: Readonly[int]

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @method
    def close(self) -> None:
        self.width = self.height = 0

    def cloned(self, scope: GlobalScope) -> ImageBitmap:
        return ImageBitmap(self.width, self.height)

    def transferred(self, scope: GlobalScope) -> ImageBitmap:
        copy = self.cloned(scope)
        self.close()
        return copy


def bitmap_of(scope: GlobalScope, image: object, crop: tuple[object, ...]) -> ImageBitmap:
    if isinstance(image, Blob):
        raise DOMException("no image format can be decoded", "InvalidStateError")
    if not isinstance(image, HTMLCanvasElement | HTMLImageElement | ImageBitmap | ImageData):
        raise TypeError("the source is not an image")
    if not all(own := (image.width, image.height)):
        raise DOMException("the image has no known size", "InvalidStateError")
    width, height = (abs(scope.realm.convert(each, int)) for each in (crop if len(crop) == 2 else own))
    if not (width and height):
        raise RangeError("the width and height must not be 0")
    return ImageBitmap(width, height)
