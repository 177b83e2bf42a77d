"""Compile and link ES modules. Fetching them is the loader's job."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from emubrowser.engine import capi
from emubrowser.engine.bytecode import Compiled
from emubrowser.engine.capi import FAILED, TAG_EXCEPTION, VOID, js
from hostobjects.idl import Thrown

if TYPE_CHECKING:
    from emubrowser.engine.realm import Realm

_COMPILE = capi.EVAL_MODULE | capi.EVAL_COMPILE_ONLY
_STAND_IN = "stand-in"
"""An empty module. The name is no URL, so no page can import it."""


class ModuleLinker:
    def __init__(self) -> None:
        self._defined: dict[tuple[Realm, str], tuple[Compiled, dict[str, object]]] = {}
        self._imports: list[str] = []
        self._is_reading = False

    def compile(self, realm: Realm, content: object, name: str, source: Callable[[], str]) -> Compiled:
        runtime = realm.runtime

        def compile(text: str, placeholder: str) -> tuple[bytes, list[str]]:
            def in_context(context: int) -> bytes | None:
                code = runtime.evaluate(context, text, placeholder, _COMPILE)
                if code.tag != TAG_EXCEPTION:
                    return runtime.write_bytecode(context, code)
                runtime.free(js.JS_GetException(context))
                return None

            # Compiling registers the module and its imports, which the page's context must not keep.
            self._imports = []
            bytecode = realm.engine.scratch_context(realm, in_context)
            if bytecode is None:  # once more, for an error of the page's own that names the real file
                realm.check(runtime.evaluate(realm.context, text, name, _COMPILE))
                raise runtime.out_of_memory()
            return bytecode, self._imports

        return realm.engine.bytecode.get(content, name, "module", source, compile)

    def define(self, realm: Realm, name: str, compiled: Compiled, meta: dict[str, object]) -> None:
        self._defined[realm, name] = compiled, meta
        if compiled.reads_regexp_statics:
            realm.installer.glue("regexp_statics.js")

    def evaluate(self, realm: Realm, name: str) -> Any:
        """A promise of the namespace. The whole graph must be defined: the engine never tries a failed load again."""
        return realm.run_as_caller(
            lambda: realm.runtime.enter(js.JS_LoadModule, realm.context, b"", name.encode(), VOID)
        )

    def finish_import(self, realm: Realm, token: object, outcome: object) -> None:
        """Settle an `import()` with the promise from `evaluate`, or with an exception."""
        value = realm.raw(outcome)
        try:
            held = realm.raw(token)
        except BaseException:
            realm.runtime.free(value)
            raise
        results = (FAILED, value) if isinstance(outcome, Exception) else (value, VOID)
        realm.runtime.enter(js.JS_FinishDynamicImport, realm.context, held, *results)

    def resolve(self, realm: Realm, referrer: str, specifier: str) -> str:
        """QuickJS's hook. It asks for each import as it reads a module's bytecode, and again before it links.

        The first answer is only a stand-in, or each level of imports would nest Python calls one level deeper.
        """
        return _STAND_IN if self._is_reading else realm.engine.embedder.resolve_import(realm, referrer, specifier)

    def load(self, realm: Realm, context: int, name: str) -> int | None:
        """QuickJS's hook. A context frees its modules whatever their reference count."""
        runtime = realm.runtime
        if is_compiling := context != realm.context:
            self._imports.append(name)
        if is_compiling or self._is_reading:
            stand_in = runtime.evaluate(context, "", name, _COMPILE)
            return None if stand_in.tag == TAG_EXCEPTION else stand_in.pointer
        if (realm, name) not in self._defined:
            raise Thrown(None)
        compiled, meta = self._defined[realm, name]
        self._is_reading = True
        try:
            module = runtime.read_bytecode(context, compiled.bytecode)
        finally:
            self._is_reading = False
        if module.tag == TAG_EXCEPTION:
            return None
        target = realm.receive(js.JS_GetImportMeta(context, module.pointer))
        for key, value in meta.items():
            target.set(key, value)
        pointer: int = module.pointer
        return pointer
