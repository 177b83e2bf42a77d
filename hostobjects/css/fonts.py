"""https://drafts.csswg.org/css-font-loading/

Departure: fonts are never fetched. Like images, they count as loaded when asked for, because pages wait for them. The
set holds only the faces that scripts add.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

from hostobjects.events.handlers import handlers
from hostobjects.events.target import EventTarget
from hostobjects.idl import (
    UNDEFINED,
    Callback,
    Current,
    DOMException,
    PlatformObject,
    Promise,
    Readonly,
    Writable,
    attribute,
    constructor,
    interface,
    method,
    named,
    same_object,
)

if TYPE_CHECKING:
    from hostobjects.window.window import Window


class FontFaceDescriptors(TypedDict, total=False):
    display: str
    stretch: str
    style: str
    unicode_range: str
    weight: str


@interface()
class FontFace(PlatformObject):
    family: Writable[str]
    display: Writable[str] = "auto"
    stretch: Writable[str] = "normal"
    style: Writable[str] = "normal"
    unicode_range: Writable[str] = "U+0-10FFFF"
    weight: Writable[str] = "normal"
    status: Readonly[Literal["unloaded", "loaded"]] = "unloaded"
    loaded: Readonly[Promise]

    @classmethod
    @constructor
    def construct(
        cls, scope: Current[Window], family: str, source: bytes | str, descriptors: FontFaceDescriptors | None = None
    ) -> FontFace:
        face = cls()
        vars(face).update(descriptors or {}, family=family, loaded=scope.realm.promise())
        if isinstance(source, bytes):
            face.load()
        return face

    @method
    def load(self) -> Promise:
        self.status = "loaded"
        self.loaded.resolve(self)
        return self.loaded


@interface(exposed="none")
class FontFaceSet(EventTarget):
    status: Readonly[str] = "loaded"
    event_handlers = handlers("loading", "loadingdone", "loadingerror")

    def __init__(self) -> None:
        self._faces: dict[FontFace, None] = {}

    def _faces_for(self, font: str) -> list[FontFace]:
        from hostobjects.css.shorthands import items_of
        from hostobjects.css.values import parse_value

        if not (longhands := dict(parse_value("font", font))):
            raise DOMException(f"Could not resolve '{font[:200]}' as a font.", "SyntaxError")
        families = {family.strip('"').lower() for family in items_of(longhands["font-family"])}
        return [face for face in self._faces if face.family.strip("\"'").lower() in families]

    @attribute  # type: ignore[misc]
    @same_object
    def ready(self, scope: Current[Window]) -> Promise:
        return scope.realm.resolved(self)

    @method
    def check(self, font: str, text: str = " ") -> bool:
        return all(face.status == "loaded" for face in self._faces_for(font))

    @method
    def load(self, scope: Current[Window], font: str, text: str = " ") -> Promise:
        faces = self._faces_for(font)
        for face in faces:
            face.load()
        return scope.realm.resolved(faces)

    @attribute
    def size(self) -> int:
        return len(self._faces)

    @method
    def add(self, face: FontFace) -> FontFaceSet:
        self._faces[face] = None
        return self

    @method
    def has(self, face: FontFace) -> bool:
        return face in self._faces

    @method
    def delete(self, face: FontFace) -> bool:
        return self._faces.pop(face, UNDEFINED) is None

    @method
    def clear(self) -> None:
        self._faces.clear()

    @method
    def for_each(self, callback: Callback, this: object = UNDEFINED) -> None:
        for face in list(self._faces):
            callback.call(face, face, self, this=this)

    @method
    def values(self, scope: Current[Window]) -> object:
        faces = scope.realm.intrinsic("Set").construct(list(self._faces))
        return scope.realm.convert(scope.realm.get_property(faces, "values"), Callback).call(this=faces)

    @method
    @named("@@iterator")
    def iterator(self, scope: Current[Window]) -> object:
        return self.values(scope)
