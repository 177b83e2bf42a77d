"""One global object in the engine. Implements `hostobjects.host.Realm`."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from emubrowser.engine import capi
from emubrowser.engine.binder.annotations import idl_type
from emubrowser.engine.binder.conversions import converter
from emubrowser.engine.bytecode import Compiled, reads_regexp_statics
from emubrowser.engine.capi import TAG_EXCEPTION, VOID, Value, js
from emubrowser.engine.installer import Installer
from emubrowser.engine.values import PromiseValue, ScriptValue
from hostobjects.encoding.charsets import decode
from hostobjects.idl import UNDEFINED, DOMException, PlatformObject, RangeError, ScriptObject, Terminated, Thrown
from hostobjects.window.scope import GlobalScope

if TYPE_CHECKING:
    from emubrowser.engine.engine import Engine

# A RecursionError on entering a trampoline could not be caught, so nested calls stop well short of Python's limit.
_SPARE_FRAMES = 120
_SMALLEST_CACHED_SCRIPT = 1024
_MOST_REPAIRS = 50


class Realm:
    def __init__(self, engine: Engine, scope: GlobalScope) -> None:
        self.engine, self.scope = engine, scope
        self.runtime, self.bridge = engine.runtime, engine.bridge
        self.context = self.runtime.new_context()
        self.installer = Installer(self)
        self._last_throw: tuple[object, object] = None, None

    def start(self) -> None:
        runtime = self.runtime
        self.installer.expose_host_functions()
        connect = self.engine.run_glue(self.context, "realm.js")
        ends = runtime.keep(runtime.call(self.context, runtime.keep(connect), js.JS_GetGlobalObject(runtime.vault)))
        if ends.tag == TAG_EXCEPTION:
            raise runtime.termination or runtime.out_of_memory()
        self.install_end, self._produce, self._fetch, self._invoke, self._send = (
            runtime.keep(js.JS_GetPropertyStr(self.context, ends, name))
            for name in (b"install", b"produce", b"fetch", b"invoke", b"send")
        )
        self.installer.install_global()

    def check(self, value: Value) -> Value:
        """Raise what a failed call into the engine left behind."""
        runtime = self.runtime
        if runtime.termination:
            runtime.free(js.JS_GetException(self.context) if value.tag == TAG_EXCEPTION else value)
            raise runtime.termination
        if value.tag == TAG_EXCEPTION:
            error = js.JS_GetException(self.context)
            # With no memory left to make an error, the engine throws null.
            if js.JS_IsUncatchableError(error) or (error.tag == capi.TAG_NULL and runtime.is_full()):
                runtime.free(error)
                raise runtime.out_of_memory()
            thrown, trace = self.receive(error), Value()
            js.js_std_cmd(capi.TAKE_BACKTRACE, capi.Pointer(self.context), ctypes.byref(trace))
            self._last_throw = thrown, self.receive(trace)
            raise Thrown(thrown)
        return value

    def receive(self, value: Value) -> Any:
        """Consume the result of a call into the engine."""
        if self.runtime.call(self.context, self._send, self.check(value)).tag == TAG_EXCEPTION:
            self.runtime.free(js.JS_GetException(self.context))
            raise self.runtime.termination or Thrown(RangeError("Maximum call stack size exceeded"))
        return self.bridge.decode(self.bridge.box.pop(), self)

    def raw(self, value: object) -> Value:
        """An engine value that the caller owns."""
        self.bridge.box.append(self.bridge.encode(value, self))
        return self.check(self.runtime.enter(js.JS_Call, self.context, self._fetch, VOID, 0, None))

    def _cross(self, end: Value, target: int | str, this: object, arguments: Sequence[object]) -> Any:
        runtime, bridge = self.runtime, self.bridge
        if runtime.termination:
            raise runtime.termination
        if runtime.depth > 16 and _near_recursion_limit():
            raise RangeError("Maximum call stack size exceeded")
        wires = [bridge.encode(each, self) for each in arguments]
        wires.reverse()
        wires += len(arguments), None if this is None else bridge.encode(this, self), target
        box = bridge.box
        base = len(box)
        box += wires
        result = runtime.enter(js.JS_Call, self.context, end, VOID, 0, None)
        if result.tag == TAG_EXCEPTION or runtime.termination:
            del box[base:]
            self.check(result)
        return result if end is self._produce else bridge.decode(box.pop(), self)

    def operate(self, operation: int | str, *arguments: object) -> Any:
        """Call one of realm.js's operations, or a held function that is not the page's own."""
        return self._cross(self._invoke, operation, None, arguments)

    def call(self, target: int | str, this: object, arguments: Sequence[object]) -> Any:
        engine = self.engine
        outer, engine.running = engine.running, self
        try:
            return self._cross(self._invoke, target, this, arguments)
        finally:
            engine.running = outer

    def throw(self, error: BaseException) -> str:
        if self.bridge.agent.before_return and not self.runtime.termination:
            try:
                self.engine.run_before_return()
            except Terminated as termination:
                error = termination
        return self.bridge.throw(error, self)

    def invoke(self, callback: ScriptObject, *arguments: object, this: object = UNDEFINED) -> object:
        result: object = UNDEFINED
        if callback.realm.scope.is_closed:
            return result
        try:
            result = callback.call(*arguments, this=this)
        except Thrown as thrown:
            self._report(thrown, muted=False)
        self.engine.run_microtasks()
        return result

    def run_script(self, steps: Callable[[], object], muted: bool = False) -> None:
        try:
            steps()
        except Thrown as thrown:
            self._report(thrown, muted)
        self.engine.run_microtasks()

    def _report(self, thrown: Thrown, muted: bool) -> None:
        self.runtime.depth += 1  # the script counts as running, so no listener is followed by microtasks
        try:
            self.scope.report_exception(thrown.value, muted)
        finally:
            self.runtime.depth -= 1

    def stand_in_for(self, scope: GlobalScope) -> None:
        self.bridge.objects[self.scope.handle] = scope

    def evaluate(self, source: str, url: str, line: int = 1) -> object:
        if len(source) >= _SMALLEST_CACHED_SCRIPT:
            return self._run(self._compile(source, url, lambda: source, line))
        if "RegExp" in source and reads_regexp_statics(source):
            self.installer.glue("regexp_statics.js")
        return self.run_as_caller(
            lambda: self.runtime.enter(js.JS_EvalFunction, self.context, self._parse(source, url, url, line))
        )

    def _parse(self, source: str, name: str, url: str, line: int) -> Value:
        """Compile a classic script under the file name `name`."""
        for _ in range(_MOST_REPAIRS):
            try:
                return self.check(self.runtime.evaluate(self.context, source, name, capi.EVAL_COMPILE_ONLY, line))
            except Thrown as thrown:
                from emubrowser.engine.call_targets import with_throwing_target

                if (repaired := with_throwing_target(source, *self.describe_error(thrown.value), line)) is None:
                    break
                source = repaired
        # Once more, for an error that names the real file.
        return self.check(self.runtime.evaluate(self.context, source, url, capi.EVAL_COMPILE_ONLY, line))

    def _compile(self, content: object, url: str, source: Callable[[], str], line: int = 1) -> Compiled:
        """Compile a classic script, or find it in the cache under `content`."""

        def compile(text: str, name: str) -> tuple[bytes, list[str]]:
            return self.runtime.write_bytecode(self.context, self._parse(text, name, url, line)), []

        return self.engine.bytecode.get(content, url, f"script at line {line}", source, compile)

    def run_file(self, body: bytes, encoding: str, url: str) -> None:
        self._run(self._compile((body, encoding), url, lambda: decode(body, encoding)))

    def _run(self, compiled: Compiled) -> object:
        if compiled.reads_regexp_statics:
            self.installer.glue("regexp_statics.js")
        return self.run_as_caller(lambda: self.runtime.run_bytecode(self.context, compiled.bytecode))

    def run_as_caller(self, enter: Callable[[], Value]) -> Any:
        if self.runtime.depth > 16 and _near_recursion_limit():
            raise Thrown(RangeError("Maximum call stack size exceeded"))
        outer, self.engine.running = self.engine.running, self
        try:
            return self.receive(enter())
        finally:
            self.engine.running = outer

    def compile_function(
        self, name: str, parameters: str, body: str, url: str, scopes: Sequence[object] = ()
    ) -> ScriptObject:
        # The Function constructor refuses a body that would close the function early.
        self.intrinsic("Function").call(parameters, body)
        withs = "".join(f"with (arguments[{index}]) " for index in range(len(scopes)))
        outer: Any = self.evaluate(
            f"(function () {{ {withs}return function {name}({parameters}) {{\n{body}\n}} }})", url, 0
        )
        function: ScriptObject = outer.call(*scopes)
        return function

    def glue(self, package: str, file: str) -> ScriptObject:
        return self.installer.glue(f"{package}/{file}")

    def convert(self, value: object, annotation: Any) -> Any:
        return converter(idl_type(annotation))(self, value)

    def intrinsic(self, name: str) -> ScriptObject:
        found: ScriptObject = self.operate("intrinsic", name)
        return found

    def promise(self) -> PromiseValue:
        promise = PromiseValue(self, self.operate("promise"), "o")
        self.bridge.held[f"\x01o{promise.index}"] = promise
        return promise

    def resolved(self, value: object = UNDEFINED) -> PromiseValue:
        (promise := self.promise()).resolve(value)
        return promise

    def observe(self, promise: object, rejected: Callable[[object], object]) -> None:
        self.operate("then", promise, UNDEFINED, rejected)

    def parse_json(self, text: str) -> object:
        return self.operate("parse", text)

    def _access_bytes(self, source: object, access: Callable[[int, int], bytes]) -> bytes | None:
        if not isinstance(source, ScriptValue) or not source.is_object:
            return None
        view, size = self._cross(self._produce, "byteView", None, (source,)), capi.Size()
        try:
            if view.tag != capi.TAG_OBJECT:
                return b"" if view.tag < 0 else None
            address = self.runtime.enter(js.JS_GetUint8Array, self.context, ctypes.byref(size), view)
            self.check(VOID if address else capi.FAILED)
            return access(address, size.value)
        finally:
            self.runtime.free(view)

    def read_bytes(self, source: object) -> bytes | None:
        """None if `source` is neither an ArrayBuffer nor a view of one."""
        return self._access_bytes(source, ctypes.string_at)

    def write_bytes(self, view: ScriptObject, data: bytes) -> None:
        def write(address: int, size: int) -> bytes:
            ctypes.memmove(address, data, min(size, len(data)))
            return data

        self._access_bytes(view, write)

    def clone(self, value: object, transfer: Sequence[object] = ()) -> object:
        if not transfer and not isinstance(value, ScriptValue | PlatformObject):
            return value

        def refuse(what: str) -> NoReturn:
            raise DOMException(f"{what} could not be cloned.", "DataCloneError")

        def copy_host(item: object, transferred: bool) -> object:
            if isinstance(item, DOMException) and not transferred:
                return DOMException(item.message, item.name)
            copy = getattr(item, "transferred" if transferred else "cloned", None)
            return copy(self.scope) if copy else refuse(f"{type(item).__name__} object")

        return self.installer.glue("clone.js").call(value, list(transfer), copy_host, refuse)

    def get_property(self, target: object, key: object) -> object:
        return self.operate("get", target, key)

    def show_named(
        self, target: PlatformObject, name: str, read: Callable[[], object] | None, read_only: bool = False
    ) -> None:
        self.operate("showNamed", target, name, read, read_only)

    def describe_error(self, thrown: object) -> tuple[str, str]:
        try:
            text, stack = self.bridge.unstash(self.operate("describeError", thrown), self)
        except (Thrown, RangeError):
            return "exception", ""
        last, trace = self._last_throw  # only errors carry their own stack
        return text, stack or (trace if last is thrown and isinstance(trace, str) else "")


def _near_recursion_limit() -> bool:
    try:
        sys._getframe(sys.getrecursionlimit() - _SPARE_FRAMES)
    except ValueError:
        return False
    return True
