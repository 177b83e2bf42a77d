"""The script engine of one page: its realms, its microtasks, and the hooks through which QuickJS calls back."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from itertools import count
from typing import Any, Protocol

from emubrowser.engine import capi
from emubrowser.engine.bridge import Bridge
from emubrowser.engine.bytecode import BytecodeCache
from emubrowser.engine.capi import VOID, Value, js
from emubrowser.engine.modules import ModuleLinker
from emubrowser.engine.realm import Realm
from emubrowser.engine.runtime import Runtime
from hostobjects.host import Agent
from hostobjects.idl import UNDEFINED, Terminated, Thrown
from hostobjects.window.scope import GlobalScope

_REALMS: dict[int, Realm] = {}
"""By context. QuickJS's hooks are plain functions, made once for all pages."""
_GENERATED_BYTECODE: dict[str, bytes] = {}


class Embedder(Protocol):
    def import_dynamically(self, realm: Realm, referrer: str, specifier: str, token: object) -> None: ...
    def resolve_import(self, realm: Realm, referrer: str, specifier: str) -> str: ...
    def track_rejection(self, realm: Realm, promise: object, reason: object, handled: bool) -> None: ...
    def microtasks_done(self) -> None: ...


class Engine:
    def __init__(self, agent: Agent, embedder: Embedder, bytecode: BytecodeCache, max_memory: int) -> None:
        self.agent, self.embedder, self.bytecode = agent, embedder, bytecode
        self.runtime = runtime = Runtime(max_memory)
        self.bridge = Bridge(runtime, agent)
        self.modules = ModuleLinker()
        self.realms: list[Realm] = []
        self.running: Realm | None = None
        self.fallbacks: dict[int, Callable[[str], object]] = {}
        """What answers for each object of the named-properties class, by its address."""
        self.kind_numbers = count(1)
        self._in_checkpoint = False
        self._job_context = ctypes.byref(capi.Pointer())
        self.vault_global = runtime.keep(js.JS_GetGlobalObject(runtime.vault))
        runtime.expose("now", agent.now)
        runtime.free(self.run_glue(runtime.vault, "vault.js"))
        js.JS_NewClass(runtime.pointer, capi.FREE_CLASS_ID, ctypes.byref(_NAMED_PROPERTIES))
        js.JS_SetModuleLoaderFunc(runtime.pointer, _normalize_module, _load_module, None)
        js.JS_SetDynamicImportFunc(runtime.pointer, _import_dynamically, None)
        js.JS_SetHostPromiseRejectionTracker(runtime.pointer, _track_rejection, None)

    def new_realm(self, scope: GlobalScope) -> Realm:
        realm = Realm(self, scope)
        _REALMS[realm.context] = realm
        self.realms.append(realm)
        vars(scope)["realm"] = realm  # host objects may ask for it while it starts
        realm.start()
        return realm

    def scratch_context(self, realm: Realm, use: Callable[[int], Any]) -> Any:
        """A context whose hooks lead to `realm`, and that is thrown away after use."""
        _REALMS[context := self.runtime.new_context()] = realm
        try:
            return use(context)
        finally:
            del _REALMS[context]
            self.runtime.discard_context(context)

    def run_glue(self, context: int, name: str) -> Value:
        return self.run_generated(context, _glue_source(name))

    def run_generated(self, context: int, source: str) -> Value:
        """Run code of ours. Without source and debug data its functions print as native and load faster."""
        if source not in _GENERATED_BYTECODE:
            code = self.runtime.evaluate(context, source, "emubrowser", capi.EVAL_COMPILE_ONLY)
            if code.tag == capi.TAG_EXCEPTION:
                return code
            _GENERATED_BYTECODE[source] = self.runtime.write_bytecode(context, code, capi.STRIP_SOURCE_AND_DEBUG)
        return self.runtime.run_bytecode(context, _GENERATED_BYTECODE[source])

    def run_before_return(self) -> None:
        pending = self.agent.before_return
        while pending:
            batch = pending[:]
            pending.clear()
            for steps in batch:
                steps()

    def run_microtasks(self) -> None:
        runtime = self.runtime
        if runtime.depth or self._in_checkpoint:
            return
        self._in_checkpoint = True
        try:
            self.run_before_return()
            while context := js.JS_GetPendingJobContext(runtime.pointer):
                self.running = realm = _REALMS.get(context) or self.realms[0]
                if (
                    runtime.enter(js.JS_ExecutePendingJob, runtime.pointer, self._job_context) < 0
                    or runtime.termination
                ):
                    try:
                        realm.check(capi.FAILED)
                    except Thrown as thrown:
                        realm.scope.report_exception(thrown.value)
                if self.agent.before_return:
                    self.run_before_return()
        finally:
            self.running, self._in_checkpoint = None, False
        self.embedder.microtasks_done()

    def close(self) -> None:
        self.runtime.close()
        for realm in self.realms:
            if _REALMS.get(realm.context) is realm:  # another thread may have been given the address already
                del _REALMS[realm.context]


@cache
def _glue_source(name: str) -> str:
    package, _, file = name.rpartition("/")
    folder = import_module(package).__path__[0] if package else os.path.join(os.path.dirname(__file__), "glue")
    with open(os.path.join(folder, file), encoding="utf-8") as source:
        return source.read()


def _hook(signature: Any, failure: object) -> Callable[[Callable[..., Any]], Any]:
    """A hook must never raise: ctypes would print the error and hand C an undefined result."""

    def make(function: Callable[..., Any]) -> Any:
        @wraps(function)
        def guarded(context: int, *arguments: object) -> Any:
            if (realm := _REALMS.get(context)) is None:
                return failure
            try:
                return function(realm, context, *arguments)
            except Terminated as termination:
                realm.runtime.terminate(termination)
            except Thrown:
                pass
            except Exception as error:
                realm.bridge.note_fault(error)
            return failure

        return signature(guarded)

    return make


@_hook(capi.NormalizeModule, None)
def _normalize_module(realm: Realm, context: int, referrer: bytes, specifier: bytes, _: int) -> Any:
    if context == realm.context and referrer:
        name = specifier.decode(errors="replace")
        specifier = realm.engine.modules.resolve(realm, referrer.decode(), name).encode()
    return js.js_strdup(context, specifier)


@_hook(capi.LoadModule, None)
def _load_module(realm: Realm, context: int, name: bytes, _: int) -> Any:
    return realm.engine.modules.load(realm, context, name.decode(errors="replace"))


@_hook(capi.DynamicImport, None)
def _import_dynamically(realm: Realm, _: int, referrer: bytes, specifier: bytes, token: Value, *rest: object) -> None:
    held = realm.receive(token)
    names = referrer.decode(errors="replace"), specifier.decode(errors="replace")
    realm.engine.embedder.import_dynamically(realm, *names, held)


@_hook(capi.TrackRejection, None)
def _track_rejection(realm: Realm, context: int, promise: Value, reason: Value, handled: bool, _: int) -> None:
    held = [realm.receive(js.JS_DupValue(context, value)) for value in (promise, reason)]
    realm.engine.embedder.track_rejection(realm, held[0], held[1], handled)


@_hook(capi.GetOwnProperty, 0)
def _get_named_property(realm: Realm, context: int, descriptor: Any, target: Value, atom: int) -> int:
    """The end of a prototype chain, asked only after a miss. A Proxy here would swallow every ReferenceError."""
    size = capi.Size()
    address = js.JS_AtomToCStringLen(context, ctypes.byref(size), atom)
    name = ctypes.string_at(address, size.value).decode(errors="replace") if address else ""
    js.JS_FreeCString(context, address)
    if (found := realm.engine.fallbacks[target.pointer](name)) is UNDEFINED:
        return 0
    realm.runtime.free(key := js.JS_AtomToValue(context, atom))
    if key.tag == capi.TAG_SYMBOL:  # its description passed for a name
        return 0
    if descriptor:
        descriptor[0] = capi.PropertyDescriptor(capi.CONFIGURABLE_WRITABLE, realm.raw(found), VOID, VOID)
    return 1


_NAMED_PROPERTIES = capi.ClassDefinition(name=b"Object", exotic=ctypes.pointer(capi.ExoticMethods(_get_named_property)))
