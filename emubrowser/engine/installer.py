"""Fill a realm on demand: interfaces when first touched, members when first called, glue when first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from emubrowser.engine import capi
from emubrowser.engine.binder.members import describe, interface_of
from emubrowser.engine.binder.stubs import CALLS, stub_source
from emubrowser.engine.binder.trampolines import trampoline_maker
from emubrowser.engine.capi import js
from hostobjects.idl import UNDEFINED, ScriptObject
from hostobjects.idl.catalog import catalog, interface_named

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm

# Pages detect features on these, and little else misses on them.
_WATCHED_FOR_MISSES = ("Navigator", "Crypto")
_KINDS, _PACKED_HANDLES = 1 << 10, 1 << 21


@cache
def _stubs(cls: type, profile: str) -> tuple[type | None, str]:
    description = describe(cls, profile)
    return description.parent, stub_source(description, profile)


@cache
def _global_names(exposure: str, profile: str) -> str:
    return " ".join(
        name
        for name, (_, exposed, only) in catalog()["globals"].items()
        if exposed in (exposure, "all") and only in (None, profile)
    )


class Installer:
    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self._document, self._objects = getattr(realm.scope, "document", None), realm.bridge.objects
        self.profile = realm.scope.agent.device.profile
        self._kinds: dict[type, int] = {}
        self._glue: dict[str, ScriptObject] = {}

    def expose_host_functions(self) -> None:
        """realm.js takes these from the vault as it starts, so each realm has its own."""
        realm, bridge = self.realm, self.realm.bridge

        def on_the_wire(function: Callable[..., object]) -> Callable[..., object]:
            def call(*arguments: object) -> object:
                try:
                    return bridge.encode(function(*arguments), realm)
                except BaseException as error:
                    return realm.throw(error)

            return call

        functions: dict[str, Callable[..., object]] = {
            "kindOf": self._kind_of,
            "linkMember": self._link,
            "demand": on_the_wire(self._demand),
            "loadGlue": on_the_wire(self.glue),
            "callPython": on_the_wire(lambda index, ticket: bridge.functions[index](*bridge.unstash(ticket, realm))),
            "markFalsy": on_the_wire(self._mark_falsy),
            "makeBuffer": on_the_wire(self._make_buffer),
        }
        for name, function in functions.items():
            realm.runtime.expose(name, function)

    def install_global(self) -> None:
        realm, scope = self.realm, self.realm.scope
        realm.operate(
            "start",
            len(realm.engine.realms) - 1,
            realm.bridge.register(scope),
            _global_names(scope.exposure, self.profile),
        )
        self.kind(type(scope))
        self._kinds[type(scope)] = 0  # a global object is never wrapped
        self.glue("builtins.js")
        self.glue("manners.js")
        if scope.exposure == "window":
            self._add_fallback("Window", "WindowProperties", scope.named_property)

    def _add_fallback(self, interface: str, tag: str, look_up: Callable[[str], object]) -> None:
        realm = self.realm
        fallback = js.JS_NewObjectClass(realm.context, capi.FREE_CLASS_ID)
        realm.engine.fallbacks[fallback.pointer] = look_up
        realm.operate("insertPrototype", interface, realm.receive(fallback), tag)

    def _note_missing(self, interface: str, name: str) -> object:
        self.realm.scope.agent.note_missing(f"{interface}.{name}")
        return UNDEFINED

    def kind(self, cls: type) -> int:
        """Install the interface of `cls`, and give its place in the table of wrapper kinds."""
        if (kind := self._kinds.get(cls)) is not None:
            return kind
        if (interface := interface_of(cls)) is not cls:
            kind = self.kind(interface)
        else:
            parent, source = _stubs(cls, self.profile)
            if parent:
                self.kind(parent)
            realm = self.realm
            stubs = realm.check(realm.engine.run_generated(realm.context, source))
            realm.bridge.box.append(kind := next(realm.engine.kind_numbers))
            realm.check(realm.runtime.call(realm.context, realm.install_end, stubs))
            if (name := cls.__name__) in _WATCHED_FOR_MISSES:
                self._add_fallback(name, "Object", partial(self._note_missing, name))
        self._kinds[cls] = kind
        return kind

    def introduce(self, item: Any) -> int:
        """Give a new host object its handle. A negative result holds its kind too, which saves asking for that."""
        objects = self._objects
        kind, handle = self._kinds.get(type(item), 0), len(objects)
        is_ours = getattr(item, "node_document", self._document) is self._document
        if not (is_ours and 0 < kind < _KINDS and handle < _PACKED_HANDLES):
            return self.realm.bridge.adopt(item)
        item.handle = handle
        objects.append(item)
        return -(handle * _KINDS + kind)

    def glue(self, name: str) -> ScriptObject:
        """The engine's own files are functions of realm.js's kit; those of host objects get nothing."""
        if name not in self._glue:
            value = self.realm.receive(self.realm.engine.run_glue(self.realm.context, name))
            self._glue[name] = value if "/" in name else self.realm.operate("withKit", value)
        return self._glue[name]

    def _demand(self, name: str) -> str:
        known = catalog()["globals"].get(name)
        self.kind(cls := interface_named(known[0] if known else name))
        return cls.__name__

    def _kind_of(self, handle: int) -> int:
        realm = self.realm
        try:
            item = realm.bridge.objects[handle]
            document = getattr(item, "node_document", None)
            if document is None or document.window is realm.scope or document.window is None:
                return self._kinds.get(type(item)) or self.kind(type(item))
            kind: int = document.window.realm.installer.kind(type(item))
            return kind
        except BaseException as error:
            realm.bridge.box.append(realm.throw(error))
            return -1

    def _link(self, number: int) -> bool:
        realm = self.realm
        try:
            realm.runtime.expose("linked", trampoline_maker(CALLS[number])(realm))
        except BaseException as error:
            realm.bridge.box.append(realm.throw(error))
            return False
        return True

    def _mark_falsy(self, wire: Any) -> None:
        value = self.realm.raw(self.realm.bridge.decode(wire, self.realm))
        js.JS_SetIsHTMLDDA(self.realm.context, value)
        self.realm.runtime.free(value)

    def _make_buffer(self, ticket: int) -> None:
        realm, vault = self.realm, self.realm.runtime.vault
        data = realm.bridge.tickets.pop(ticket)
        buffer = realm.check(realm.runtime.enter(js.JS_NewArrayBufferCopy, realm.context, data, len(data)))
        js.JS_DefinePropertyValueStr(vault, realm.engine.vault_global, b"parcel", buffer, capi.ORDINARY_PROPERTY)
